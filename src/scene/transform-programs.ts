import {
  prependAxisAngle,
  prependMatrix,
  prependScale,
  prependTranslation,
} from '../math/matrix-elements.js';
import type { DependencyObject, Property } from '../properties/index.js';
import { LiveNumber } from '../properties/live-number.js';
import { AxisAngleRotation3D } from './rotations.js';
import {
  RotateTransform3D,
  ScaleTransform3D,
  type Transform3D,
  Transform3DGroup,
  TranslateTransform3D,
} from './transforms.js';

const END = 0;
const TRANSLATE = 1;
const TRANSLATE_BACK = 2;
const SCALE = 3;
const ROTATE = 4;
const MATRIX = 5;
/** Asks the transform itself. */
const CALL = 6;

/** An operand is two numbers: a bank and a place in it, or this and a constant. */
const CONSTANT = -1;
const { offsetX, offsetY, offsetZ } = TranslateTransform3D.properties;
const { centerX, centerY, centerZ, scaleX, scaleY, scaleZ } = ScaleTransform3D.properties;
const OFFSET = [offsetX, offsetY, offsetZ];
const CENTER = [centerX, centerY, centerZ];
const FACTORS = [scaleX, scaleY, scaleZ];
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
    for (const part of parts) if (!this.describe(part, steps)) steps.push(CALL, called.push(part) - 1);
    steps.push(END);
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
    const { code } = this;
    for (let next = this.starts[program]; ;) {
      const step = code[next++] | 0;
      if (step === END) return;
      if (step === CALL) {
        this.called[program][code[next++]].prependTo(m, at);
      } else if (step === MATRIX) {
        prependMatrix(code, m, at, next);
        next += 16;
      } else {
        const x = this.operand(next);
        const y = this.operand(next + 2);
        const z = this.operand(next + 4);
        next += 6;
        if (step === ROTATE) {
          prependAxisAngle(x, y, z, this.operand(next), m, at);
          next += 2;
        } else if (step === SCALE) prependScale(x, y, z, m, at);
        else {
          const sign = step === TRANSLATE ? 1 : -1;
          prependTranslation(sign * x, sign * y, sign * z, m, at);
        }
      }
    }
  }

  private operand(at: number): number {
    const { code } = this;
    const bank = code[at] | 0;
    return bank === CONSTANT ? code[at + 1] : this.banks[bank][code[at + 1] | 0];
  }

  /** False if the steps cannot say what it does. */
  private describe(transform: Transform3D, steps: number[]): boolean {
    const isScale = transform instanceof ScaleTransform3D;
    const rotation = transform instanceof RotateTransform3D && transform.rotation;
    if (transform instanceof TranslateTransform3D) this.addStep(steps, TRANSLATE, transform, OFFSET);
    else if (isScale || rotation instanceof AxisAngleRotation3D) {
      const hasCenter = CENTER.some(({ slot }) => transform.values[slot]);
      if (hasCenter) this.addStep(steps, TRANSLATE, transform, CENTER);
      if (rotation instanceof AxisAngleRotation3D) {
        const { x, y, z } = rotation.axis;
        steps.push(ROTATE, CONSTANT, x, CONSTANT, y, CONSTANT, z);
        this.addOperand(steps, rotation, AxisAngleRotation3D.properties.angle);
      } else this.addStep(steps, SCALE, transform, FACTORS);
      if (hasCenter) this.addStep(steps, TRANSLATE_BACK, transform, CENTER);
    } else if (transform.pulse) return false;
    else steps.push(MATRIX, ...transform.value.elements);
    return true;
  }

  private addStep(
    steps: number[],
    step: number,
    object: DependencyObject,
    operands: readonly Property<number>[],
  ): void {
    steps.push(step);
    for (const property of operands) this.addOperand(steps, object, property);
  }

  private addOperand(steps: number[], object: DependencyObject, property: Property<number>): void {
    const value = object.values[property.slot];
    if (value instanceof LiveNumber) {
      const bank = this.bankIndices.get(value.numbers) ?? this.banks.push(value.numbers) - 1;
      this.bankIndices.set(value.numbers, bank);
      steps.push(bank, value.at);
    } else steps.push(CONSTANT, object.getValue(property));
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
