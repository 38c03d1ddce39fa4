import { drawnIndices, type MeshGeometry3D } from './mesh-geometry.js';
import { drawnNormals } from './normals.js';
import { Creases } from './creases.js';
import { DEFAULT_CREASE_ANGLE } from './profile.js';
import { shadedMesh } from './shaded-mesh.js';
import { nextCorner, weldPositions } from './topology.js';
import { verticesOf } from './vertex-arrays.js';

/** A copy with WPF's own normals written out: averaged over the triangles that share a vertex's index. */
export function withDefaultNormals(mesh: MeshGeometry3D): MeshGeometry3D {
  const copy = mesh.clone();
  copy.normals.clear();
  copy.normals = drawnNormals(copy);
  return copy;
}

/** A copy in which every triangle is lit evenly. */
export function withFlatNormals(mesh: MeshGeometry3D): MeshGeometry3D {
  return withCreaseNormals(mesh, 0);
}

/** A copy that is smooth across every edge, whether or not its triangles share vertices. */
export function withSmoothNormals(mesh: MeshGeometry3D): MeshGeometry3D {
  return withCreaseNormals(mesh, 180);
}

/**
 * A copy that is smooth across edges where the surface bends by at most `creaseAngle` degrees, and sharp across the
 * rest. Triangles are weighted by their angle at the vertex, so the result does not depend on how a face is
 * triangulated.
 */
export function withCreaseNormals(mesh: MeshGeometry3D, creaseAngle = DEFAULT_CREASE_ANGLE): MeshGeometry3D {
  return shadedMesh(verticesOf(mesh), drawnIndices(mesh), { creaseAngle });
}

/**
 * Edges as pairs of vertex indices, each edge once. With `creaseAngle`, these are the open edges and the edges
 * where the surface bends by more than that many degrees. Without it, they are all the edges, for a wireframe.
 */
export function findEdges(mesh: MeshGeometry3D, creaseAngle?: number): Uint32Array {
  const indices = drawnIndices(mesh);
  const { positions, welded } = weldPositions(mesh.positions.numbers, indices);
  const creases = new Creases(positions, welded, { creaseAngle: creaseAngle ?? 0 });
  const { neighbours } = creases;
  const ends: number[] = [];
  for (let edge = 0; edge < indices.length; edge++) {
    if (neighbours[edge] < edge && (creaseAngle === undefined || !creases.isSmooth(edge)))
      ends.push(indices[edge], indices[nextCorner(edge)]);
  }
  return Uint32Array.from(ends);
}

/**
 * Whether fewer than 1% of the normals are zero or NaN. Exporters write such values when they have no normals, and
 * on a few degenerate triangles.
 */
export function areUsable(normals: ArrayLike<number>): boolean {
  let useless = 0;
  for (let i = 0; i < normals.length; i += 3)
    if (!(Math.abs(normals[i]) + Math.abs(normals[i + 1]) + Math.abs(normals[i + 2]) > 0)) useless += 3;
  return useless < normals.length / 100;
}
