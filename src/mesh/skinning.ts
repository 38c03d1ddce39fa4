// Morphing and linear blend skinning, as glTF defines them.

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
 * Moves each vertex by the weighted sum of its joints' matrices. A normal turns by that matrix's cofactors, which
 * keep it perpendicular to a stretched surface. The sum is held in variables, because this loop runs on every frame.
 */
function skinned(given: Pose, { joints, jointWeights }: RestMesh, matrices: Float64Array): Pose {
  const [positions, normals, tangents] = [given.positions, given.normals, given.tangents].map((each) =>
    each.slice(),
  );
  const influences = (3 * joints.length) / positions.length;
  for (let at = 0, influence = 0, tangent = 0; at < positions.length; at += 3, tangent += 4) {
    // prettier-ignore
    let xx = 0, xy = 0, xz = 0, yx = 0, yy = 0, yz = 0, zx = 0, zy = 0, zz = 0, tx = 0, ty = 0, tz = 0;
    for (const end = influence + influences; influence < end; influence++) {
      const weight = jointWeights[influence];
      if (weight === 0) continue;
      const m = 16 * joints[influence];
      xx += weight * matrices[m];
      xy += weight * matrices[m + 1];
      xz += weight * matrices[m + 2];
      yx += weight * matrices[m + 4];
      yy += weight * matrices[m + 5];
      yz += weight * matrices[m + 6];
      zx += weight * matrices[m + 8];
      zy += weight * matrices[m + 9];
      zz += weight * matrices[m + 10];
      tx += weight * matrices[m + 12];
      ty += weight * matrices[m + 13];
      tz += weight * matrices[m + 14];
    }
    let x = positions[at];
    let y = positions[at + 1];
    let z = positions[at + 2];
    positions[at] = x * xx + y * yx + z * zx + tx;
    positions[at + 1] = x * xy + y * yy + z * zy + ty;
    positions[at + 2] = x * xz + y * yz + z * zz + tz;
    if (normals.length === 0) continue;
    const ax = yy * zz - yz * zy;
    const ay = yz * zx - yx * zz;
    const az = yx * zy - yy * zx;
    const sign = xx * ax + xy * ay + xz * az < 0 ? -1 : 1;
    x = sign * normals[at];
    y = sign * normals[at + 1];
    z = sign * normals[at + 2];
    normals[at] = x * ax + y * (zy * xz - zz * xy) + z * (xy * yz - xz * yy);
    normals[at + 1] = x * ay + y * (zz * xx - zx * xz) + z * (xz * yx - xx * yz);
    normals[at + 2] = x * az + y * (zx * xy - zy * xx) + z * (xx * yy - xy * yx);
    if (tangents.length === 0) continue;
    x = tangents[tangent];
    y = tangents[tangent + 1];
    z = tangents[tangent + 2];
    tangents[tangent] = x * xx + y * yx + z * zx;
    tangents[tangent + 1] = x * xy + y * yy + z * zy;
    tangents[tangent + 2] = x * xz + y * yz + z * zz;
  }
  return { positions, normals, tangents };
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
