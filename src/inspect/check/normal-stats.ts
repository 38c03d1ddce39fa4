import { Vector3D } from '../../math/index.js';
import { toDegrees, toRadians } from '../../math/scalars.js';
import { drawnIndices } from '../../mesh/mesh-geometry.js';
import { drawnNormals, faceNormals } from '../../mesh/normals.js';
import { cached } from '../../properties/changeable.js';
import type { MeshGeometry3D } from '../../scene/index.js';

/** How a mesh's normals compare with its faces. Each share is a fraction of the triangles that have any area. */
export interface NormalStats {
  /** The share whose given normals are all zero or NaN. */
  readonly zero: number;
  /** The share whose given normals point out of their backs. */
  readonly against: number;
  /** The share with an averaged normal that leans far from the triangle's own. */
  readonly rounded: number;
  /** The share whose averaged normals are all zero, as when two opposite triangles share their vertices. */
  readonly cancelled: number;
  /** The most that an averaged normal leans, in degrees. */
  readonly lean: number;
  /** The mean of the triangles' normals: of length 1 for a flat mesh, and near 0 for a closed one. */
  readonly facing: Vector3D;
}

/** An evenly spaced sample of a large mesh gives nearly the same shares as the whole mesh. */
const MAX_SAMPLED = 4000;
/** The normals of a six-sided tube, which is meant to look round, lean 30 degrees. A dodecahedron's lean 37. */
const SHARP_LEAN = Math.cos(toRadians(33));

/** The statistics of a mesh, cached until it changes. */
export const normalStatsOf = cached((mesh: MeshGeometry3D): NormalStats => {
  const all = drawnIndices(mesh);
  const count = Math.min(all.length / 3, MAX_SAMPLED);
  const indices = new Uint32Array(3 * count).map(
    (_, at) => all[3 * Math.floor((Math.floor(at / 3) * all.length) / 3 / count) + (at % 3)],
  );
  const faces = faceNormals(mesh.positions.numbers, indices);
  const [normals, given] = [drawnNormals(mesh), mesh.normals.count];
  const facing = [0, 0, 0];
  let [real, zero, against, rounded, cancelled, leastCosine] = [0, 0, 0, 0, 0, 1];
  for (let at = 0; at < indices.length; at += 3) {
    if (!(faces[at] || faces[at + 1] || faces[at + 2])) continue;
    let [givenSum, givenZeros, least, zeros] = [0, 0, 1, 0];
    for (let corner = 0; corner < 3; corner++) {
      const vertex = indices[at + corner];
      const cosine =
        faces[at] * normals[3 * vertex] +
        faces[at + 1] * normals[3 * vertex + 1] +
        faces[at + 2] * normals[3 * vertex + 2];
      if (vertex < given && !(normals[3 * vertex] || normals[3 * vertex + 1] || normals[3 * vertex + 2]))
        givenZeros++;
      else if (vertex < given) givenSum += cosine;
      else least = Math.min(least, cosine);
      if (vertex >= given && cosine === 0) zeros++;
      facing[corner] += faces[at + corner];
    }
    real++;
    if (givenZeros === 3) zero++;
    if (zeros === 3) cancelled++;
    if (givenSum < -1) against++;
    if (least < SHARP_LEAN) rounded++;
    leastCosine = Math.min(leastCosine, least);
  }
  real ||= 1;
  return {
    zero: zero / real,
    against: against / real,
    rounded: rounded / real,
    cancelled: cancelled / real,
    lean: toDegrees(Math.acos(Math.max(leastCosine, -1))),
    facing: new Vector3D(...facing).divide(real),
  };
});
