import type { Skin } from '@gltf-transform/core';
import { Matrix3D } from '../../../math/index.js';

const jointMatrices = new WeakMap<Skin, Float64Array>();

/** The matrices that move each joint's vertices, one after another. */
function matricesOf(joints: Skin): Float64Array {
  const binds = new Float64Array(joints.getInverseBindMatrices()?.getArray() ?? []);
  const matrices = joints.listJoints().flatMap((joint, i) =>
    Matrix3D.from(joint.getWorldMatrix())
      .prepend(binds.length ? binds.subarray(16 * i, 16 * i + 16) : Matrix3D.identity)
      .toArray(),
  );
  return new Float64Array(matrices);
}

/** Moves a position, and turns its normal by the matrix's cofactors, which keep it perpendicular to the surface. */
function moveVertex(m: Float64Array, positions: Float64Array, normals: Float64Array, at: number): void {
  const x = positions[at];
  const y = positions[at + 1];
  const z = positions[at + 2];
  for (let axis = 0; axis < 3; axis++)
    positions[at + axis] = (x * m[axis] + y * m[4 + axis] + z * m[8 + axis] + m[12 + axis]) / m[15];
  if (normals.length === 0) return;
  const nx = normals[at];
  const ny = normals[at + 1];
  const nz = normals[at + 2];
  let determinant = 0;
  for (let axis = 0, u = 1, v = 2; axis < 3; axis++, u = v, v = axis - 1) {
    const first = m[4 + u] * m[8 + v] - m[4 + v] * m[8 + u];
    determinant += m[axis] * first;
    normals[at + axis] =
      nx * first + ny * (m[8 + u] * m[v] - m[8 + v] * m[u]) + nz * (m[u] * m[4 + v] - m[v] * m[4 + u]);
  }
  const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2) || 1;
  for (let axis = 0; axis < 3; axis++) normals[at + axis] /= determinant < 0 ? -length : length;
}

/** Linear blend skinning: moves the vertices, in place, to where the joints hold them in the scene's space. */
export function skin(
  joints: Skin,
  attribute: (name: string) => Float64Array,
  positions: Float64Array,
  normals: Float64Array,
): void {
  const matrices = jointMatrices.get(joints) ?? matricesOf(joints);
  jointMatrices.set(joints, matrices);
  const sets = [0, 1].map((set) => ({
    numbers: attribute(`JOINTS_${set}`),
    weights: attribute(`WEIGHTS_${set}`),
  }));
  const sum = new Float64Array(16);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    sum.fill(0);
    for (const { numbers, weights } of sets) {
      for (let i = 4 * vertex; i < Math.min(4 * vertex + 4, weights.length); i++) {
        const start = 16 * numbers[i];
        if (weights[i] > 0 && start >= 0 && start < matrices.length)
          for (let j = 0; j < 16; j++) sum[j] += weights[i] * matrices[start + j];
      }
    }
    if (sum[15] !== 0) moveVertex(sum, positions, normals, 3 * vertex);
  }
}
