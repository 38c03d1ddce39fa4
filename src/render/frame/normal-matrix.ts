import { Vector3D } from '../../math/index.js';
import { cofactor, determinant } from '../../math/matrix-elements.js';
import { MATRIX_SIZE, NORMAL_MATRIX_SIZE } from './layout.js';

const { abs, fround } = Math;

/** a * b - c * d, rounded at each step as 32-bit arithmetic is. */
const minor = (a: number, b: number, c: number, d: number): number => fround(fround(a * b) - fround(c * d));

const sizeOf = (a: number, b: number, c: number): number => fround(fround(abs(a) + abs(b)) + abs(c));
const scaleFor = (volume: number, size: number): number =>
  size > 0 ? fround((volume < 0 ? -1 : 1) / size) : 0;

/**
 * Writes into `n` the normal matrix for matrix `index` of `m`. A normal matrix is usually the inverse transpose. The
 * cofactors, signed as the determinant, give the same directions and also exist for a flattened model. They are
 * scaled to about 1, so that the squared normals of very small and very large models stay in range.
 */
// prettier-ignore
export function writeNormalMatrix(m: Float32Array, index: number, n: Float32Array): void {
  const at = MATRIX_SIZE * index;
  const to = NORMAL_MATRIX_SIZE * index;
  if (m[at + 3] !== 0 || m[at + 7] !== 0 || m[at + 11] !== 0 || m[at + 15] !== 1) {
    writeProjective(Float64Array.from(m.subarray(at, at + MATRIX_SIZE)), n, to);
    return;
  }
  // This runs for every moving model, so it is written out in local variables.
  const a = m[at], b = m[at + 1], c = m[at + 2];
  const d = m[at + 4], e = m[at + 5], f = m[at + 6];
  const g = m[at + 8], h = m[at + 9], i = m[at + 10];
  const n11 = minor(e, i, f, h), n12 = minor(f, g, d, i), n13 = minor(d, h, e, g);
  const n21 = minor(h, c, i, b), n22 = minor(i, a, g, c), n23 = minor(g, b, h, a);
  const n31 = minor(b, f, c, e), n32 = minor(c, d, a, f), n33 = minor(a, e, b, d);
  const size = sizeOf(sizeOf(n31, n21, n11), sizeOf(n32, n22, n12), sizeOf(n33, n23, n13));
  const scale = scaleFor(a * n11 + b * n12 + c * n13, size);
  n[to] = n11 * scale; n[to + 1] = n12 * scale; n[to + 2] = n13 * scale;
  n[to + 4] = n21 * scale; n[to + 5] = n22 * scale; n[to + 6] = n23 * scale;
  n[to + 8] = n31 * scale; n[to + 9] = n32 * scale; n[to + 10] = n33 * scale;
}

/** A projective matrix needs the cofactors of the whole 4x4 matrix. */
function writeProjective(m: Float64Array, n: Float32Array, to: number): void {
  const cofactors = [0, 1, 2].map((row) => [0, 1, 2].map((column) => cofactor(m, 0, row, column)));
  const scale = scaleFor(
    determinant(m, 0),
    cofactors.flat().reduce((sum, value) => sum + abs(value), 0),
  );
  cofactors.forEach((row, index) =>
    n.set(
      row.map((value) => value * scale),
      to + 4 * index,
    ),
  );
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
