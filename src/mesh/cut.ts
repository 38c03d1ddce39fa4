import { drawnIndices, type MeshGeometry3D } from './mesh-geometry.js';
import { drawnNormals } from './normals.js';
import { NumberList } from './number-list.js';
import { nextCorner } from './topology.js';
import { gather, meshOver } from './vertex-arrays.js';

/** The points at which ax + by + cz + d is 0 or more. */
export type HalfSpace = readonly [a: number, b: number, c: number, d: number];

/** New vertices, each defined as a fraction of the way from one old vertex to another. */
class InterpolatedVertices {
  readonly froms = new NumberList();
  readonly tos = new NumberList();
  readonly shares = new NumberList();

  add(from: number, to: number, share: number): number {
    this.froms.push(from);
    this.tos.push(to);
    this.shares.push(share);
    return this.shares.length - 1;
  }

  interpolate(items: ArrayLike<number>, width: number, absent = 0): Float64Array {
    const [values, ends] = [this.froms, this.tos].map(({ numbers }) => gather(items, width, numbers, absent));
    for (let at = 0; at < values.length; at++)
      values[at] += this.shares.get(Math.floor(at / width)) * (ends[at] - values[at]);
    return values;
  }
}

/**
 * The part of a mesh that lies in a half-space, with the cut left open. Returns the mesh itself if nothing is cut
 * away, and undefined if everything is. Vertices that are cut away stay in the arrays, so that a brush fills the
 * same box.
 */
export function cut(mesh: MeshGeometry3D, [a, b, c, d]: HalfSpace): MeshGeometry3D | undefined {
  const positions = mesh.positions.numbers;
  const heights = new Float64Array(mesh.positions.count).map(
    (_, i) => a * positions[3 * i] + b * positions[3 * i + 1] + c * positions[3 * i + 2] + d,
  );
  if (heights.every((height) => height >= 0)) return mesh;
  const vertices = new InterpolatedVertices();
  for (let vertex = 0; vertex < heights.length; vertex++) vertices.add(vertex, vertex, 0);
  // Interpolating always from the kept end gives both triangles at an edge exactly the same point.
  const crossing = (kept: number, lost: number): number =>
    vertices.add(kept, lost, heights[kept] / (heights[kept] - heights[lost]));
  const given = drawnIndices(mesh);
  const indices = new NumberList();
  for (let face = 0; face < given.length; face += 3) {
    const polygon: number[] = [];
    for (let corner = face; corner < face + 3; corner++) {
      const from = given[corner];
      const to = given[nextCorner(corner)];
      if (heights[from] >= 0) polygon.push(from);
      if (heights[from] > 0 && heights[to] < 0) polygon.push(crossing(from, to));
      else if (heights[from] < 0 && heights[to] > 0) polygon.push(crossing(to, from));
    }
    for (let i = 2; i < polygon.length; i++)
      for (const corner of [0, i - 1, i]) indices.push(polygon[corner]);
  }
  if (indices.length === 0) return undefined;
  const arrays = {
    positions: vertices.interpolate(positions, 3),
    normals: vertices.interpolate(drawnNormals(mesh), 3),
    textureCoordinates: vertices.interpolate(mesh.textureCoordinates.numbers, 2),
    colors: vertices.interpolate(mesh.colors.numbers, 4, 1),
  };
  return meshOver(arrays, new Uint32Array(indices.numbers));
}
