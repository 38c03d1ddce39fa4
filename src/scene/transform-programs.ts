import { isAffine } from '../math/matrix-elements.js';
import { runSteps } from './run-steps.js';
import { CENTER, type Operand, operandsOf, Step, stepOf } from './transform-steps.js';
import { type Transform3D, Transform3DGroup, TranslateTransform3D } from './transforms.js';

const NONE = -1;
/** Shared groups can double at every level, so a program spells out only so much. */
const [DEEPEST_GROUP, LONGEST_PROGRAM] = [2, 256];

/** A program is written only once its transform has gone a frame untouched. */
const State = { unused: 0, touched: 1, settled: 2, written: 3, unwritable: 4 } as const;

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

  /** Puts the transform before the matrix at `from`, at `to`. False if the transform itself must be asked. */
  run(program: number, m: Float64Array, from: number, to: number): boolean {
    const { states } = this;
    if (states[program] === State.touched) states[program] = State.settled;
    else if (states[program] === State.settled)
      states[program] = this.write(program) ? State.written : State.unwritable;
    if (states[program] !== State.written || !isAffine(m, from)) return false;
    runSteps(this.code, this.starts[program], this.banks, m, from, to);
    return true;
  }

  private write(program: number): boolean {
    const steps: number[] = [];
    if (!this.describe(this.transforms[program], steps)) return false;
    steps.push(Step.end);
    if (steps.length > this.rooms[program]) this.makeRoom(program, steps.length);
    this.code.set(steps, this.starts[program]);
    return true;
  }

  /** False if the steps cannot say what it does. */
  private describe(transform: Transform3D, steps: number[], depth = 0): boolean {
    if (!transform.pulse && !(transform instanceof TranslateTransform3D)) {
      const { elements: m, isAffine } = transform.value;
      steps.push(Step.translate, m[12], m[13], m[14]);
      steps.push(Step.linear, m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]);
      return isAffine;
    }
    if (transform instanceof Transform3DGroup) {
      const parts = transform.children.items.toReversed();
      return (
        depth < DEEPEST_GROUP &&
        parts.every((part) => this.describe(part, steps, depth + 1) && steps.length < LONGEST_PROGRAM)
      );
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
