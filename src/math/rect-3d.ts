import { isKeyword, numbersOf } from './number-list.js';
import { Point3D, type Point3DLike, Vector3D, type Vector3DLike } from './point-3d.js';
import { checkSides } from './rect.js';
import { Tuple } from './tuple.js';

export type Size3DLike = Size3D | readonly number[] | string;
export type Rect3DLike = Rect3D | readonly number[] | string;
/** Arguments that are either one value or its three numbers. */
type Three<Value> = [value: Value] | [x: number, y: number, z: number];

/** The three sides of a box. */
export class Size3D extends Tuple {
  static readonly typeName = 'Size3D';
  static readonly parts = ['x', 'y', 'z'] as const;
  static readonly empty = new Size3D(-Infinity, -Infinity, -Infinity);

  constructor(
    readonly x = 0,
    readonly y = 0,
    readonly z = 0,
  ) {
    super();
    checkSides(Size3D.typeName, x, y, z);
    this.seal(x + y + z);
  }

  static from(input: Size3DLike): Size3D {
    if (input instanceof Size3D) return input;
    if (isKeyword(input, 'Empty')) return Size3D.empty;
    return new Size3D(...Array.from(numbersOf(input, Size3D.typeName, Size3D.parts)));
  }

  get isEmpty(): boolean {
    return this.x < 0;
  }

  toVector3D(): Vector3D {
    return new Vector3D(this.x, this.y, this.z);
  }

  toPoint3D(): Point3D {
    return new Point3D(this.x, this.y, this.z);
  }

  toArray(): [number, number, number] {
    return [this.x, this.y, this.z];
  }

  override toString(): string {
    return this.isEmpty ? 'Empty' : super.toString();
  }
}

/** A box aligned with the axes. */
export class Rect3D extends Tuple {
  static readonly typeName = 'Rect3D';
  static readonly parts = ['x', 'y', 'z', 'sizeX', 'sizeY', 'sizeZ'] as const;
  static readonly empty = new Rect3D(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);

  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly sizeX: number;
  readonly sizeY: number;
  readonly sizeZ: number;

  constructor(x?: number, y?: number, z?: number, sizeX?: number, sizeY?: number, sizeZ?: number);
  constructor(location: Point3DLike, size: Size3DLike);
  constructor(
    x: number | Point3DLike = 0,
    y: number | Size3DLike = 0,
    z = 0,
    sizeX = 0,
    sizeY = 0,
    sizeZ = 0,
  ) {
    super();
    if (typeof x !== 'number' || typeof y !== 'number') {
      ({ x: sizeX, y: sizeY, z: sizeZ } = Size3D.from(y as Size3DLike));
      ({ x, y, z } = sizeX < 0 ? Rect3D.empty : Point3D.from(x as Point3DLike));
    }
    this.x = x;
    this.y = y;
    this.z = z;
    this.sizeX = sizeX;
    this.sizeY = sizeY;
    this.sizeZ = sizeZ;
    checkSides(Rect3D.typeName, sizeX, sizeY, sizeZ);
    this.seal(x + y + z + sizeX + sizeY + sizeZ);
  }

  static from(input: Rect3DLike): Rect3D {
    if (input instanceof Rect3D) return input;
    if (isKeyword(input, 'Empty')) return Rect3D.empty;
    return new Rect3D(...Array.from(numbersOf(input, Rect3D.typeName, Rect3D.parts)));
  }

  static intersect(first: Rect3DLike, second: Rect3DLike): Rect3D {
    return Rect3D.from(first).intersect(second);
  }

  static union(box: Rect3DLike, item: Rect3D | Point3DLike): Rect3D {
    return Rect3D.from(box).union(item);
  }

  static offset(box: Rect3DLike, ...by: Three<Vector3DLike>): Rect3D {
    return Rect3D.from(box).offset(...by);
  }

  /** The box around x, y, z triples, leaving out points that are not finite. */
  static around(coordinates: ArrayLike<number>): Rect3D {
    // Destructured variables would be boxed at each step of the loop.
    let lowX = Infinity,
      lowY = Infinity,
      lowZ = Infinity;
    let highX = -Infinity,
      highY = -Infinity,
      highZ = -Infinity;
    for (let i = 0; i + 2 < coordinates.length; i += 3) {
      const x = coordinates[i];
      const y = coordinates[i + 1];
      const z = coordinates[i + 2];
      if (!Number.isFinite(x + y + z)) continue;
      if (x < lowX) lowX = x;
      if (x > highX) highX = x;
      if (y < lowY) lowY = y;
      if (y > highY) highY = y;
      if (z < lowZ) lowZ = z;
      if (z > highZ) highZ = z;
    }
    return new Rect3D(lowX, lowY, lowZ, highX - lowX, highY - lowY, highZ - lowZ);
  }

  get isEmpty(): boolean {
    return this.sizeX < 0;
  }

  get location(): Point3D {
    return new Point3D(this.x, this.y, this.z);
  }

  get size(): Size3D {
    return new Size3D(this.sizeX, this.sizeY, this.sizeZ);
  }

  get center(): Point3D {
    return this.location.offset(this.sizeX / 2, this.sizeY / 2, this.sizeZ / 2);
  }

  /** The eight corners, or none if the box is empty. */
  get corners(): Point3D[] {
    return Array.from({ length: this.isEmpty ? 0 : 8 }, (_, i) =>
      this.location.offset(i & 1 ? this.sizeX : 0, i & 2 ? this.sizeY : 0, i & 4 ? this.sizeZ : 0),
    );
  }

  contains(...given: Three<Rect3D | Point3DLike>): boolean {
    const item = given.length === 1 ? given[0] : given;
    const [low, high] = extremes(this);
    const [itemLow, itemHigh] = extremes(item);
    return low.every((least, axis) => itemLow[axis] >= least && itemHigh[axis] <= high[axis]);
  }

  intersectsWith(other: Rect3DLike): boolean {
    return !this.intersect(other).isEmpty;
  }

  intersect(other: Rect3DLike): Rect3D {
    const [[ourLow, ourHigh], [theirLow, theirHigh]] = [extremes(this), extremes(Rect3D.from(other))];
    const low = ourLow.map((least, axis) => Math.max(least, theirLow[axis]));
    const sides = ourHigh.map((most, axis) => Math.min(most, theirHigh[axis]) - low[axis]);
    return sides.every((side) => side >= 0) ? new Rect3D(...low, ...sides) : Rect3D.empty;
  }

  union(item: Rect3D | Point3DLike): Rect3D {
    const box = item instanceof Rect3D ? item : new Rect3D(...Point3D.from(item).toArray());
    if (this.isEmpty || box.isEmpty) return this.isEmpty ? box : this;
    const [x, y, z] = [Math.min(this.x, box.x), Math.min(this.y, box.y), Math.min(this.z, box.z)];
    return new Rect3D(
      x,
      y,
      z,
      Math.max(this.x + this.sizeX, box.x + box.sizeX) - x,
      Math.max(this.y + this.sizeY, box.y + box.sizeY) - y,
      Math.max(this.z + this.sizeZ, box.z + box.sizeZ) - z,
    );
  }

  /** An empty box stays empty, where WPF throws. */
  offset(...by: Three<Vector3DLike>): Rect3D {
    const { x, y, z } = Vector3D.from(by.length === 1 ? by[0] : by);
    return new Rect3D(this.x + x, this.y + y, this.z + z, this.sizeX, this.sizeY, this.sizeZ);
  }

  toArray(): [number, number, number, number, number, number] {
    return [this.x, this.y, this.z, this.sizeX, this.sizeY, this.sizeZ];
  }

  override toString(): string {
    return this.isEmpty ? 'Empty' : super.toString();
  }
}

/** The minimum and maximum corners. An empty box's maximum is NaN, so every comparison with it is false. */
function extremes(item: Rect3D | Point3DLike): [number[], number[]] {
  if (!(item instanceof Rect3D)) return [Point3D.from(item).toArray(), Point3D.from(item).toArray()];
  return [
    [item.x, item.y, item.z],
    [item.x + item.sizeX, item.y + item.sizeY, item.z + item.sizeZ],
  ];
}
