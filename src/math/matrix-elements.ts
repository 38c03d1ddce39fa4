// Operations on 4x4 matrices that are stored as 16 numbers, row by row, at an offset in an array. They allocate
// nothing, because they run for every moving model on every frame. Matrix3D wraps them for all other uses.
import { NEARLY_ZERO, toRadians } from './scalars.js';

export const IDENTITY_ELEMENTS = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

export function copyMatrix(from: Float64Array, fromAt: number, to: Float64Array, toAt: number): void {
  for (let i = 0; i < 16; i += 4) {
    to[toAt + i] = from[fromAt + i];
    to[toAt + i + 1] = from[fromAt + i + 1];
    to[toAt + i + 2] = from[fromAt + i + 2];
    to[toAt + i + 3] = from[fromAt + i + 3];
  }
}

export function isAffine(m: Float64Array, at: number): boolean {
  return m[at + 3] === 0 && m[at + 7] === 0 && m[at + 11] === 0 && m[at + 15] === 1;
}

/** m = first · m. */
export function prependMatrix(first: ArrayLike<number>, m: Float64Array, at: number, firstAt = 0): void {
  for (let column = at; column < at + 4; column++) {
    const a = m[column];
    const b = m[column + 4];
    const c = m[column + 8];
    const d = m[column + 12];
    for (let row = 0, f = firstAt; row < 16; row += 4, f += 4)
      m[column + row] = first[f] * a + first[f + 1] * b + first[f + 2] * c + first[f + 3] * d;
  }
}

export function prependTranslation(x: number, y: number, z: number, m: Float64Array, at: number): void {
  if (x === 0 && y === 0 && z === 0) return;
  m[at + 12] += x * m[at] + y * m[at + 4] + z * m[at + 8];
  m[at + 13] += x * m[at + 1] + y * m[at + 5] + z * m[at + 9];
  m[at + 14] += x * m[at + 2] + y * m[at + 6] + z * m[at + 10];
  m[at + 15] += x * m[at + 3] + y * m[at + 7] + z * m[at + 11];
}

export function prependScale(x: number, y: number, z: number, m: Float64Array, at: number): void {
  for (let column = at; column < at + 4; column++) {
    m[column] *= x;
    m[column + 4] *= y;
    m[column + 8] *= z;
  }
}

/** Prepends the rotation by the quaternion x, y, z, w. As in WPF, the quaternion is not normalised. */
export function prependRotation(
  x: number,
  y: number,
  z: number,
  w: number,
  m: Float64Array,
  at: number,
): void {
  const m11 = 1 - 2 * (y * y + z * z);
  const m12 = 2 * (x * y + w * z);
  const m13 = 2 * (x * z - w * y);
  const m21 = 2 * (x * y - w * z);
  const m22 = 1 - 2 * (x * x + z * z);
  const m23 = 2 * (y * z + w * x);
  const m31 = 2 * (x * z + w * y);
  const m32 = 2 * (y * z - w * x);
  const m33 = 1 - 2 * (x * x + y * y);
  for (let column = at; column < at + 4; column++) {
    const a = m[column];
    const b = m[column + 4];
    const c = m[column + 8];
    m[column] = m11 * a + m12 * b + m13 * c;
    m[column + 4] = m21 * a + m22 * b + m23 * c;
    m[column + 8] = m31 * a + m32 * b + m33 * c;
  }
}

/** Prepends a rotation in degrees about an axis of any length. A zero axis means no rotation. */
export function prependAxisAngle(
  x: number,
  y: number,
  z: number,
  angle: number,
  m: Float64Array,
  at: number,
): void {
  const length = Math.sqrt(x * x + y * y + z * z);
  if (!(length > NEARLY_ZERO)) return;
  const half = toRadians(angle) / 2;
  const sine = Math.sin(half) / length;
  prependRotation(x * sine, y * sine, z * sine, Math.cos(half), m, at);
}

/** A quicker `prependAxisAngle` for the X, Y or Z axis, given as 0, 1 or 2. Only the other two rows, at u and v, change. */
// prettier-ignore
export function prependRotationAbout(axis: number, angle: number, m: Float64Array, at: number): void {
  const half = toRadians(angle) / 2;
  const halfSine = Math.sin(half);
  const cosine = 1 - 2 * (halfSine * halfSine);
  const sine = 2 * (Math.cos(half) * halfSine);
  const u = at + (axis === 0 ? 4 : axis === 1 ? 8 : 0);
  const v = at + (axis === 0 ? 8 : axis === 1 ? 0 : 4);
  const u0 = m[u], u1 = m[u + 1], u2 = m[u + 2], u3 = m[u + 3];
  const v0 = m[v], v1 = m[v + 1], v2 = m[v + 2], v3 = m[v + 3];
  m[u] = cosine * u0 + sine * v0; m[v] = cosine * v0 - sine * u0;
  m[u + 1] = cosine * u1 + sine * v1; m[v + 1] = cosine * v1 - sine * u1;
  m[u + 2] = cosine * u2 + sine * v2; m[v + 2] = cosine * v2 - sine * u2;
  m[u + 3] = cosine * u3 + sine * v3; m[v + 3] = cosine * v3 - sine * u3;
}

/** The signed determinant of the matrix without one row and one column. */
export function cofactor(m: Float64Array, at: number, row: number, column: number): number {
  const top = at + (row > 0 ? 0 : 4);
  const middle = at + (row > 1 ? 4 : 8);
  const bottom = at + (row > 2 ? 8 : 12);
  const left = column > 0 ? 0 : 1;
  const centre = column > 1 ? 1 : 2;
  const right = column > 2 ? 2 : 3;
  const minor =
    m[top + left] * (m[middle + centre] * m[bottom + right] - m[middle + right] * m[bottom + centre]) -
    m[top + centre] * (m[middle + left] * m[bottom + right] - m[middle + right] * m[bottom + left]) +
    m[top + right] * (m[middle + left] * m[bottom + centre] - m[middle + centre] * m[bottom + left]);
  return (row + column) & 1 ? 0 - minor : minor;
}

export function determinant(m: Float64Array, at: number): number {
  if (isAffine(m, at)) return cofactor(m, at, 3, 3);
  let sum = 0;
  for (let row = 0; row < 4; row++) sum += m[at + 4 * row + 3] * cofactor(m, at, row, 3);
  return sum;
}
