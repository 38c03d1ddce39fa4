import { Vector3D } from '../../math/index.js';
import { cofactor, determinant } from '../../math/matrix-elements.js';
import { MATRIX_SIZE, NORMAL_MATRIX_SIZE } from './layout.js';

const { abs, fround } = Math;

/** a * b - c * d, rounded at each step as 32-bit arithmetic is. */
const minor = (a: number, b: number, c: number, d: number): number => fround(fround(a * b) - fround(c * d));

/**
 * Writes into `n` the normal matrix for matrix `index` of `m`. A normal matrix is usually the inverse transpose. The
 * cofactors, signed as the determinant, give the same directions and also exist for a flattened model. They are
 * scaled to about 1, so that the squared normals of very small and very large models stay in range.
 */
export function writeNormalMatrix(m: Float32Array, index: number, n: Float32Array): void {
  const at = MATRIX_SIZE * index;
  const to = NORMAL_MATRIX_SIZE * index;
  let volume: number;
  if (m[at + 3] === 0 && m[at + 7] === 0 && m[at + 11] === 0 && m[at + 15] === 1) {
    writeCrossProduct(m, at + 4, at + 8, n, to);
    writeCrossProduct(m, at + 8, at, n, to + 4);
    writeCrossProduct(m, at, at + 4, n, to + 8);
    volume = m[at] * n[to] + m[at + 1] * n[to + 1] + m[at + 2] * n[to + 2];
  } else {
    const whole = Float64Array.from(m.subarray(at, at + MATRIX_SIZE));
    for (let row = 0; row < 3; row++)
      for (let column = 0; column < 3; column++) n[to + 4 * row + column] = cofactor(whole, 0, row, column);
    volume = determinant(whole, 0);
  }
  let size = 0;
  for (let i = to; i < to + 3; i++)
    size = fround(size + fround(abs(n[i]) + fround(abs(n[i + 4]) + abs(n[i + 8]))));
  const scale = size > 0 ? fround((volume < 0 ? -1 : 1) / size) : 0;
  for (let i = to; i < to + NORMAL_MATRIX_SIZE; i++) n[i] *= scale;
}

function writeCrossProduct(m: Float32Array, a: number, b: number, product: Float32Array, to: number): void {
  product[to] = minor(m[a + 1], m[b + 2], m[a + 2], m[b + 1]);
  product[to + 1] = minor(m[a + 2], m[b], m[a], m[b + 2]);
  product[to + 2] = minor(m[a], m[b + 1], m[a + 1], m[b]);
}

/** The normal matrix for each of a list of model-to-view matrices. */
export function normalMatricesOf(matrices: Float32Array): Float32Array {
  const count = matrices.length / MATRIX_SIZE;
  const normalMatrices = new Float32Array(NORMAL_MATRIX_SIZE * count);
  for (let index = 0; index < count; index++) writeNormalMatrix(matrices, index, normalMatrices);
  return normalMatrices;
}

/** A model's normal in view space, as the back ends light it. The result has unit length, or is zero. */
export function viewNormal(viewFromModel: Float32Array, { x, y, z }: Vector3D): Vector3D {
  const n = normalMatricesOf(viewFromModel);
  const normal = new Vector3D(...[0, 1, 2].map((axis) => x * n[axis] + y * n[4 + axis] + z * n[8 + axis]));
  return normal.divide(normal.length || 1);
}
