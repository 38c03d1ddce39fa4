import { InputError } from '../diagnostics/input-error.js';
import * as elements from './matrix-elements.js';
import { isKeyword, numbersOf } from './number-list.js';
import { Point3D, type Point3DLike, Point4D, Vector3D, type Vector3DLike } from './point-3d.js';
import { Quaternion, type QuaternionLike } from './quaternion.js';
import { Rect3D } from './rect-3d.js';
import { NEARLY_ZERO } from './scalars.js';
import { Tuple } from './tuple.js';

export type Matrix3DLike = Matrix3D | readonly number[] | Float32Array | Float64Array | string;

// prettier-ignore
const PARTS = [
  'm11', 'm12', 'm13', 'm14',
  'm21', 'm22', 'm23', 'm24',
  'm31', 'm32', 'm33', 'm34',
  'offsetX', 'offsetY', 'offsetZ', 'm44',
] as const;

abstract class NamedElements extends Tuple {
  /** The 16 numbers, row by row. */
  abstract readonly elements: readonly number[];
}
for (const [i, part] of PARTS.entries()) {
  Object.defineProperty(NamedElements.prototype, part, {
    get(this: NamedElements) {
      return this.elements[i];
    },
  });
}

/** A 4x4 matrix for row vectors: `a.append(b)` applies a first. Operations return a new matrix. */
export class Matrix3D extends (NamedElements as unknown as Pick<typeof Tuple, 'parse' | 'equals'> &
  (abstract new () => NamedElements & Readonly<Record<(typeof PARTS)[number], number>>)) {
  static readonly typeName = 'Matrix3D';
  static readonly parts = PARTS;
  static readonly identity = new Matrix3D();

  readonly elements: readonly number[];

  /** Takes all 16 numbers, row by row, or none for the identity. */
  constructor(...numbers: number[]) {
    super();
    if (numbers.length !== 0 && numbers.length !== 16) throw new InputError('a Matrix3D takes 16 numbers');
    this.elements = numbers.length ? numbers : Array.from(elements.IDENTITY_ELEMENTS);
  }

  static from(input: Matrix3DLike): Matrix3D {
    if (input instanceof Matrix3D) return input;
    if (isKeyword(input, 'Identity')) return Matrix3D.identity;
    return matrixAt(numbersOf(input, Matrix3D.typeName, PARTS));
  }

  static multiply(first: Matrix3DLike, second: Matrix3DLike): Matrix3D {
    return edited(Matrix3D.from(second), (m) => elements.prependMatrix(Matrix3D.from(first).elements, m, 0));
  }

  get isIdentity(): boolean {
    return this.equals(Matrix3D.identity);
  }

  get isAffine(): boolean {
    return elements.isAffine(flat(this), 0);
  }

  get determinant(): number {
    return elements.determinant(flat(this), 0);
  }

  /**
   * Whether WPF would invert the matrix. Its bound on the determinant is absolute, so even a uniform scale of 1e-5
   * fails.
   */
  get hasInverse(): boolean {
    return Math.abs(this.determinant) >= NEARLY_ZERO;
  }

  /** The inverse, however small the determinant is. It is undefined if the matrix is singular. */
  get inverse(): Matrix3D | undefined {
    const m = flat(this);
    const determinant = elements.determinant(m, 0);
    if (!Number.isFinite(1 / determinant)) return undefined;
    return new Matrix3D(...PARTS.map((_, i) => elements.cofactor(m, 0, i & 3, i >> 2) / determinant));
  }

  /** Returns the inverse, and throws unless `hasInverse` is true. */
  invert(): Matrix3D {
    const inverse = this.hasInverse && this.inverse;
    if (!inverse) throw new InputError('this matrix has no inverse', { wayOut: 'Check hasInverse first.' });
    return inverse;
  }

  append(next: Matrix3DLike): Matrix3D {
    return Matrix3D.multiply(this, next);
  }

  /** The same as `append`. */
  multiply(next: Matrix3DLike): Matrix3D {
    return this.append(next);
  }

  prepend(first: Matrix3DLike): Matrix3D {
    return Matrix3D.multiply(first, this);
  }

  translate(offset: Vector3DLike): Matrix3D {
    return this.append(Matrix3D.identity.translatePrepend(offset));
  }

  translatePrepend(offset: Vector3DLike): Matrix3D {
    return edited(this, (m) => elements.prependTranslation(...Vector3D.from(offset).toArray(), m, 0));
  }

  scale(factors: Vector3DLike): Matrix3D {
    return this.append(Matrix3D.identity.scalePrepend(factors));
  }

  scalePrepend(factors: Vector3DLike): Matrix3D {
    return edited(this, (m) => elements.prependScale(...Vector3D.from(factors).toArray(), m, 0));
  }

  scaleAt(factors: Vector3DLike, center: Point3DLike): Matrix3D {
    return this.append(Matrix3D.identity.scaleAtPrepend(factors, center));
  }

  scaleAtPrepend(factors: Vector3DLike, center: Point3DLike): Matrix3D {
    const offset = Point3D.from(center).toVector3D();
    return this.translatePrepend(offset).scalePrepend(factors).translatePrepend(offset.negate());
  }

  rotate(quaternion: QuaternionLike): Matrix3D {
    return this.append(Matrix3D.identity.rotatePrepend(quaternion));
  }

  rotatePrepend(quaternion: QuaternionLike): Matrix3D {
    return edited(this, (m) => elements.prependRotation(...Quaternion.from(quaternion).toArray(), m, 0));
  }

  rotateAt(quaternion: QuaternionLike, center: Point3DLike): Matrix3D {
    return this.append(Matrix3D.identity.rotateAtPrepend(quaternion, center));
  }

  rotateAtPrepend(quaternion: QuaternionLike, center: Point3DLike): Matrix3D {
    const offset = Point3D.from(center).toVector3D();
    return this.translatePrepend(offset).rotatePrepend(quaternion).translatePrepend(offset.negate());
  }

  /** A point is divided by w; a vector ignores translation. Tuples and strings count as points. */
  transform(value: Vector3D): Vector3D;
  transform(value: Point4D): Point4D;
  transform(value: Point3DLike): Point3D;
  /** Replaces each item of the array. */
  transform(values: Point3D[] | Vector3D[] | Point4D[]): void;
  transform(value: Vector3D | Point4D | Point3DLike | Tuple[]): Vector3D | Point4D | Point3D | undefined {
    if (isListOfTuples(value)) {
      for (const [i, item] of value.entries()) value[i] = this.transform(item as Point3D);
      return undefined;
    }
    const given = value instanceof Vector3D || value instanceof Point4D ? value : Point3D.from(value);
    const w = given instanceof Point4D ? given.w : given instanceof Point3D ? 1 : 0;
    const m = this.elements;
    const column = (i: number): number =>
      given.x * m[i] + given.y * m[i + 4] + given.z * m[i + 8] + w * m[i + 12];
    if (given instanceof Vector3D) return new Vector3D(column(0), column(1), column(2));
    if (given instanceof Point4D) return new Point4D(column(0), column(1), column(2), column(3));
    const divisor = column(3);
    return new Point3D(column(0) / divisor, column(1) / divisor, column(2) / divisor);
  }

  /**
   * Transforms a surface normal and normalises it. The result is right under non-uniform, mirroring and flattening
   * scales. It is zero if the surface collapses.
   */
  transformNormal({ x, y, z }: Vector3D): Vector3D {
    const m = flat(this);
    m[3] = m[7] = m[11] = 0;
    m[15] = 1;
    const part = (column: number): number =>
      x * elements.cofactor(m, 0, 0, column) +
      y * elements.cofactor(m, 0, 1, column) +
      z * elements.cofactor(m, 0, 2, column);
    const normal = new Vector3D(part(0), part(1), part(2));
    return normal.divide((elements.determinant(m, 0) < 0 ? -1 : 1) * (normal.length || 1));
  }

  /** The box around the transformed box. */
  transformBounds(box: Rect3D): Rect3D {
    if (box.isEmpty || this === Matrix3D.identity) return box;
    if (!this.isAffine)
      return Rect3D.around(box.corners.flatMap((corner) => this.transform(corner).toArray()));
    const m = this.elements;
    const parts = [0, 0, 0, 0, 0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const [x, y, z] = [box.sizeX * m[axis], box.sizeY * m[axis + 4], box.sizeZ * m[axis + 8]];
      const corner = box.x * m[axis] + box.y * m[axis + 4] + box.z * m[axis + 8] + m[axis + 12];
      parts[axis] = corner + Math.min(x, 0) + Math.min(y, 0) + Math.min(z, 0);
      parts[axis + 3] = Math.abs(x) + Math.abs(y) + Math.abs(z);
    }
    return parts.every(Number.isFinite) ? new Rect3D(...parts) : Rect3D.empty;
  }

  toArray(): number[] {
    return [...this.elements];
  }
}

function isListOfTuples(value: unknown): value is Tuple[] {
  return Array.isArray(value) && value.every((item) => item instanceof Tuple);
}

const scratch = new Float64Array(16);

/** Copies a matrix into a scratch array, which the next call overwrites. */
function flat(matrix: Matrix3D): Float64Array {
  scratch.set(matrix.elements);
  return scratch;
}

function edited(matrix: Matrix3D, edit: (elements: Float64Array) => void): Matrix3D {
  const m = flat(matrix);
  edit(m);
  return matrixAt(m);
}

/** The matrix whose 16 numbers start at index `at`. Unlike `Matrix3D.from`, this checks nothing. */
export function matrixAt(m: ArrayLike<number>, at = 0): Matrix3D {
  // prettier-ignore
  return new Matrix3D(
    m[at], m[at + 1], m[at + 2], m[at + 3],
    m[at + 4], m[at + 5], m[at + 6], m[at + 7],
    m[at + 8], m[at + 9], m[at + 10], m[at + 11],
    m[at + 12], m[at + 13], m[at + 14], m[at + 15],
  );
}
