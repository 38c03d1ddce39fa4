import { Arc, Quaternion } from '../math/quaternion.js';
import type { Tuple } from '../math/tuple.js';
import { snapshotVersion, type Versions } from '../properties/change-tracking.js';
import { cached } from '../properties/changeable.js';
import { QuaternionRotation3D, Rotation3D } from '../scene/rotations.js';

export type Interpolate<Value> = (from: Value, to: Value, progress: number) => Value;

/** The operations that animation needs on a type whose values can be interpolated. */
export interface Arithmetic<Value = unknown> {
  readonly zero: Value;
  add(first: Value, second: Value): Value;
  subtract(first: Value, second: Value): Value;
  scale(value: Value, factor: number): Value;
  /**
   * Makes the interpolation function for one animation. The function may cache terms, and may reuse its result object.
   */
  interpolator(useShortestPath: boolean): Interpolate<Value>;
  /** The distance between two values, by which paced key frames are timed. */
  distance(from: Value, to: Value): number;
  /** False for a value that cannot be an end of an animation, such as NaN. */
  isUsable(value: Value): boolean;
}

type Operation = (first: number, second: number, amount: number) => number;
const sum: Operation = (first, second) => first + second;
const difference: Operation = (first, second) => first - second;
const product: Operation = (first, _, factor) => first * factor;
const between: Operation = (from, to, progress) => from + (to - from) * progress;

export const doubles: Arithmetic<number> = {
  zero: 0,
  add: (first, second) => first + second,
  subtract: (first, second) => first - second,
  scale: (value, factor) => value * factor,
  interpolator: () => between,
  distance: (from, to) => Math.abs(to - from),
  isUsable: Number.isFinite,
};

export const integers: Arithmetic<number> = {
  ...doubles,
  interpolator: () => (from, to, progress) => {
    const change = (to - from) * progress;
    return from + Math.sign(change) * Math.round(Math.abs(change));
  },
};

function isFiniteTuple(value: Tuple | null): boolean {
  return value !== null && value.toArray().every(Number.isFinite);
}

/** The arithmetic of a value whose numbers are animated separately. `combine` applies an operation to each number. */
export function byParts<Value extends Tuple>(
  zero: Value,
  combine: (first: Value, second: Value, operation: Operation, amount: number) => Value,
  lengthOf: (...parts: number[]) => number = Math.hypot,
): Arithmetic<Value> {
  const interpolate: Interpolate<Value> = (from, to, progress) => combine(from, to, between, progress);
  return {
    zero,
    add: (first, second) => combine(first, second, sum, 0),
    subtract: (first, second) => combine(first, second, difference, 0),
    scale: (value, factor) => combine(value, value, product, factor),
    interpolator: () => interpolate,
    distance(from, to) {
      const ends = to.toArray();
      return lengthOf(...from.toArray().map((start, i) => Math.abs(ends[i] - start)));
    },
    isUsable: isFiniteTuple,
  };
}

/** Adding two rotations means multiplying their quaternions. */
export const quaternions: Arithmetic<Quaternion> = {
  zero: Quaternion.identity,
  add: (first, second) => first.multiply(second),
  subtract: (first, second) => first.multiply(second.invert()),
  scale: (value, factor) => new Quaternion(value.axis, value.angle * factor),
  interpolator(useShortestPath) {
    let arc: Arc | undefined;
    return (from, to, progress) => {
      if (arc?.from !== from || arc.to !== to) arc = new Arc(from, to, useShortestPath);
      return arc.at(progress);
    };
  },
  distance: (from, to) => quaternions.subtract(to, from).angle,
  isUsable: isFiniteTuple,
};

const frozenCopyOf = cached((rotation: Rotation3D) => rotation.getCurrentValueAsFrozen());

/** A snapshot of a value. Rotation3D is the only interpolated type that can change later, so only it is copied. */
export function snapshotOf(value: unknown): unknown {
  return value instanceof Rotation3D && !value.isFrozen ? frozenCopyOf(value) : value;
}

/** The quaternion of the rotation that was last asked for, kept until that rotation changes. */
class QuaternionCache {
  private source: Versions | undefined = undefined;
  private madeAt = 0;
  private quaternion = Quaternion.identity;

  of(rotation: Rotation3D): Quaternion {
    if (rotation.versions !== this.source || this.source.latest > this.madeAt) {
      this.source = rotation.versions;
      this.madeAt = snapshotVersion();
      this.quaternion = rotation.toQuaternion();
    }
    return this.quaternion;
  }
}

export const rotations: Arithmetic<Rotation3D> = {
  zero: Rotation3D.identity,
  add: (first, second) =>
    new QuaternionRotation3D(quaternions.add(first.toQuaternion(), second.toQuaternion())),
  subtract: (first, second) =>
    new QuaternionRotation3D(quaternions.subtract(first.toQuaternion(), second.toQuaternion())),
  scale: (value, factor) => new QuaternionRotation3D(quaternions.scale(value.toQuaternion(), factor)),
  interpolator() {
    const result = new QuaternionRotation3D();
    const slerp = quaternions.interpolator(true);
    const [start, end] = [new QuaternionCache(), new QuaternionCache()];
    return (from, to, progress) => {
      result.quaternion = slerp(start.of(from), end.of(to), progress);
      return result;
    };
  },
  distance: (from, to) => quaternions.distance(from.toQuaternion(), to.toQuaternion()),
  isUsable: (value: Rotation3D | null) => isFiniteTuple(value?.toQuaternion() ?? null),
};
