import { prependMatrix } from '../math/matrix-elements.js';
import {
  CENTER,
  type Operand,
  operandsOf,
  scale,
  Step,
  stepOf,
  translate,
  turn,
  turnAboutAxis,
} from './transform-steps.js';
import { type Transform3D, Transform3DGroup, TranslateTransform3D } from './transforms.js';

const NONE = -1;

/** A program is written only once its transform has gone a frame untouched; until then the transform is asked. */
const State = { unused: 0, touched: 1, settled: 2, written: 3 } as const;

/**
 * Transforms that have live numbers in them, written as lists of steps in one flat array, so that following
 * their animations visits no objects. A program holds until its transform's `touchedAt` moves on.
 */
export class TransformPrograms {
  private readonly starts: Int32Array;
  private readonly rooms: Int32Array;
  private readonly states: Uint8Array;
  private readonly transforms: Transform3D[];
  private code = new Float64Array(0);
  private codeSize = 0;
  private readonly banks: Float64Array[] = [];
  private readonly bankIndices = new Map<Float64Array, number>();
  private readonly called: Transform3D[][] = [];

  /** Programs are numbered from 0 to `count` - 1. */
  constructor(count: number) {
    this.starts = new Int32Array(count).fill(NONE);
    this.transforms = new Array<Transform3D>(count);
    this.rooms = new Int32Array(count);
    this.states = new Uint8Array(count);
  }

  has(program: number): boolean {
    return this.states[program] !== State.unused;
  }

  /** Makes the program for a transform, or drops it if the transform has no live numbers. */
  set(program: number, transform: Transform3D | null): void {
    this.states[program] = transform?.pulse ? State.touched : State.unused;
    if (transform?.pulse) this.transforms[program] = transform;
  }

  private write(program: number): void {
    const transform = this.transforms[program];
    const steps: number[] = [];
    const called: Transform3D[] = [];
    const parts = transform instanceof Transform3DGroup ? transform.children.items.toReversed() : [transform];
    for (const part of parts) if (!this.describe(part, steps)) steps.push(Step.call, called.push(part) - 1);
    steps.push(Step.end);
    if (called.length > 0) this.called[program] = called;
    if (steps.length > this.rooms[program]) this.makeRoom(program, steps.length);
    this.code.set(steps, this.starts[program]);
  }

  /** Does what the transform's `prependTo` would. */
  run(program: number, m: Float64Array, at: number): void {
    if (this.states[program] !== State.written) {
      if (this.states[program]++ === State.touched) {
        this.transforms[program].prependTo(m, at);
        return;
      }
      this.write(program);
    }
    const { code, banks } = this;
    for (let next = this.starts[program]; ;) {
      // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the steps share an array with their operands.
      const step: Step = code[next++] | 0;
      if (step === Step.end) return;
      if (step === Step.load) {
        code[next + 2 + (code[next + 2] | 0)] = banks[code[next] | 0][code[next + 1] | 0];
        next += 3;
      } else if (step === Step.call) this.called[program][code[next++]].prependTo(m, at);
      else if (step === Step.translate) next = translate(1, code, next, m, at);
      else if (step === Step.axisAngle) next = turnAboutAxis(code, next, m, at);
      else if (step === Step.quaternion) next = turn(code, next, m, at);
      else if (step === Step.scale) next = scale(code, next, m, at);
      else if (step === Step.translateBack) next = translate(-1, code, next, m, at);
      else {
        prependMatrix(code, m, at, next);
        next += 16;
      }
    }
  }

  /** False if the steps cannot say what it does. */
  private describe(transform: Transform3D, steps: number[]): boolean {
    if (!transform.pulse && !(transform instanceof TranslateTransform3D)) {
      steps.push(Step.matrix, ...transform.value.elements);
      return true;
    }
    const main = stepOf(transform);
    if (!main) return false;
    const hasCenter = main[0] !== Step.translate && CENTER.some(({ slot }) => transform.values[slot]);
    if (hasCenter) this.addStep(steps, Step.translate, operandsOf(transform, CENTER));
    this.addStep(steps, ...main);
    if (hasCenter) this.addStep(steps, Step.translateBack, operandsOf(transform, CENTER));
    return true;
  }

  private addStep(steps: number[], step: Step, operands: readonly Operand[]): void {
    const loads: [distanceAt: number, operand: number][] = [];
    for (const [i, operand] of operands.entries()) {
      if (typeof operand === 'number') continue;
      const bank = this.bankIndices.get(operand.numbers) ?? this.banks.push(operand.numbers) - 1;
      this.bankIndices.set(operand.numbers, bank);
      loads.push([steps.push(Step.load, bank, operand.at, 0) - 1, i]);
    }
    const first = steps.push(step);
    for (const operand of operands) steps.push(typeof operand === 'number' ? operand : 0);
    for (const [distanceAt, operand] of loads) steps[distanceAt] = first + operand - distanceAt;
  }

  private makeRoom(program: number, size: number): void {
    // A program that grows gets room to spare, which bounds what its old places waste.
    const room = this.starts[program] === NONE ? size : 2 * size;
    this.starts[program] = this.codeSize;
    this.rooms[program] = room;
    this.codeSize += room;
    if (this.codeSize <= this.code.length) return;
    const larger = new Float64Array(2 * this.codeSize);
    larger.set(this.code);
    this.code = larger;
  }
}
