import {
  prependAxisAngle,
  prependMatrix,
  prependScale,
  prependTranslation,
} from '../math/matrix-elements.js';
import type { DependencyObject } from '../properties/index.js';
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
const CENTER = ['centerX', 'centerY', 'centerZ'];
const NONE = -1;

/**
 * Transforms that have live numbers in them, written as lists of steps in one flat array, so that following
 * their animations visits no objects. A program holds until its transform's `touchedAt` moves on.
 */
export class TransformPrograms {
  private readonly starts: Int32Array;
  private readonly rooms: Int32Array;
  private readonly isUsed: Uint8Array;
  private code = new Float64Array(0);
  private codeSize = 0;
  private readonly banks: Float64Array[] = [];
  private readonly bankIndices = new Map<Float64Array, number>();
  private readonly called: Transform3D[][] = [];

  /** Programs are numbered from 0 to `count` - 1. */
  constructor(count: number) {
    this.starts = new Int32Array(count).fill(NONE);
    this.rooms = new Int32Array(count);
    this.isUsed = new Uint8Array(count);
  }

  has(program: number): boolean {
    return this.isUsed[program] !== 0;
  }

  /** Makes the program for a transform, or drops it if the transform has no live numbers. */
  set(program: number, transform: Transform3D | null): void {
    this.isUsed[program] = transform?.pulse ? 1 : 0;
    if (!transform?.pulse) return;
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
    if (transform instanceof TranslateTransform3D) {
      steps.push(TRANSLATE, ...this.operands(transform, ['offsetX', 'offsetY', 'offsetZ']));
    } else if (transform instanceof ScaleTransform3D) {
      steps.push(
        ...this.aboutCenter(transform, [SCALE, ...this.operands(transform, ['scaleX', 'scaleY', 'scaleZ'])]),
      );
    } else if (transform instanceof RotateTransform3D && transform.rotation instanceof AxisAngleRotation3D) {
      const axis = transform.rotation.axis.toArray().flatMap((part) => [CONSTANT, part]);
      steps.push(
        ...this.aboutCenter(transform, [ROTATE, ...axis, ...this.operands(transform.rotation, ['angle'])]),
      );
    } else if (transform.pulse) return false;
    else steps.push(MATRIX, ...transform.value.elements);
    return true;
  }

  private aboutCenter(transform: Transform3D, step: number[]): number[] {
    const center = this.operands(transform, CENTER);
    const isOrigin = center.every((number, i) => number === (i % 2 === 0 ? CONSTANT : 0));
    return isOrigin ? step : [TRANSLATE, ...center, ...step, TRANSLATE_BACK, ...center];
  }

  private operands(object: DependencyObject, names: readonly string[]): number[] {
    return names.flatMap((name) => {
      const property = object.propertyNamed(name);
      const value = object.values[property.slot];
      if (!(value instanceof LiveNumber)) return [CONSTANT, object.getValue(property) as number];
      const bank = this.bankIndices.get(value.numbers) ?? this.banks.push(value.numbers) - 1;
      this.bankIndices.set(value.numbers, bank);
      return [bank, value.at];
    });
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
