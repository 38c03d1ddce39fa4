// Morphing and linear blend skinning, as glTF defines them.
import { cofactor } from '../math/matrix-elements.js';

/** The vertex attributes that deformation changes. An absent attribute is an empty array. */
export interface Pose {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Four numbers for each vertex, but three in a morph target. */
  readonly tangents: Float32Array;
}

/** A mesh before it is deformed. */
export interface RestMesh extends Pose {
  /** Each target holds displacements. */
  readonly targets: readonly Pose[];
  /** The same number of joints for each vertex, with weights that add up to 1. Both are empty without a skin. */
  readonly joints: Uint16Array;
  readonly jointWeights: Float32Array;
}

/** Adds weighted displacements to an attribute. With nothing to add, the result is `rest` itself. */
function morphed(rest: RestMesh, name: keyof Pose, weights: readonly number[]): Float32Array {
  const stride = name === 'tangents' ? 4 : 3;
  let result = rest[name];
  for (const [index, { [name]: steps }] of rest.targets.entries()) {
    const weight = weights[index];
    if (!weight || steps.length === 0) continue;
    if (result === rest[name]) result = result.slice();
    for (let at = 0, from = 0; at < result.length; at += stride, from += 3) {
      result[at] += weight * steps[from];
      result[at + 1] += weight * steps[from + 1];
      result[at + 2] += weight * steps[from + 2];
    }
  }
  return result;
}

/**
 * For each joint, the matrix that keeps a normal perpendicular to a stretched surface: the cofactors, scaled so that
 * a joint's size does not add to its weight. The matrices have the same layout as those of the joints.
 */
function normalMatricesOf(matrices: Float64Array): Float64Array {
  const result = new Float64Array(matrices.length);
  for (let at = 0; at < matrices.length; at += 16) {
    const determinant = cofactor(matrices, at, 3, 3);
    const scale = determinant ? Math.cbrt(determinant) / determinant : 1;
    const sign = determinant < 0 ? -1 : 1;
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++)
        result[at + 4 * row + column] = sign * scale * cofactor(matrices, at, row, column);
    }
  }
  return result;
}

/**
 * Transforms each vector by each of its joints, and adds up the weighted results. `stride` is the count of numbers for
 * a vertex, and `w` is 1 for points and 0 for directions.
 */
function blended(
  given: Float32Array,
  stride: number,
  w: number,
  { joints, jointWeights }: RestMesh,
  matrices: Float64Array,
): Float32Array {
  const result = given.slice();
  const influences = (stride * joints.length) / given.length;
  for (let at = 0, influence = 0; at < given.length; at += stride) {
    const x = given[at];
    const y = given[at + 1];
    const z = given[at + 2];
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    for (const end = influence + influences; influence < end; influence++) {
      const weight = jointWeights[influence];
      if (weight === 0) continue;
      const m = 16 * joints[influence];
      sumX += weight * (x * matrices[m] + y * matrices[m + 4] + z * matrices[m + 8] + w * matrices[m + 12]);
      sumY +=
        weight * (x * matrices[m + 1] + y * matrices[m + 5] + z * matrices[m + 9] + w * matrices[m + 13]);
      sumZ +=
        weight * (x * matrices[m + 2] + y * matrices[m + 6] + z * matrices[m + 10] + w * matrices[m + 14]);
    }
    result[at] = sumX;
    result[at + 1] = sumY;
    result[at + 2] = sumZ;
  }
  return result;
}

function skinned({ positions, normals, tangents }: Pose, rest: RestMesh, matrices: Float64Array): Pose {
  return {
    positions: blended(positions, 3, 1, rest, matrices),
    normals: blended(normals, 3, 0, rest, normalMatricesOf(matrices)),
    tangents: blended(tangents, 4, 0, rest, matrices),
  };
}

/** Morphs a mesh and then skins it, if there are joint matrices. The normals and tangents are not normalised. */
export function deform(rest: RestMesh, weights: readonly number[], jointMatrices?: Float64Array): Pose {
  const pose = {
    positions: morphed(rest, 'positions', weights),
    normals: morphed(rest, 'normals', weights),
    tangents: morphed(rest, 'tangents', weights),
  };
  return jointMatrices && rest.joints.length > 0 ? skinned(pose, rest, jointMatrices) : pose;
}
