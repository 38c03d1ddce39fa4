import { drawnIndices, type MeshGeometry3D } from './mesh-geometry.js';
import { drawnNormals } from './normals.js';
import { NumberList } from './number-list.js';
import { nextCorner } from './topology.js';
import { gather, meshOver } from './vertex-arrays.js';

/** The points at which ax + by + cz + d is 0 or more. */
export type HalfSpace = readonly [a: number, b: number, c: number, d: number];

/** New vertices: for each, two old ones and the share of the way from the first to the second. */
class Blends {
  readonly froms = new NumberList();
  readonly tos = new NumberList();
  readonly shares = new NumberList();

  add(from: number, to: number, share: number): number {
    this.froms.push(from);
    this.tos.push(to);
    this.shares.push(share);
    return this.shares.length - 1;
  }

  of(items: ArrayLike<number>, width: number, absent = 0): Float64Array {
    const [blended, ends] = [this.froms, this.tos].map(({ numbers }) =>
      gather(items, width, numbers, absent),
    );
    for (let at = 0; at < blended.length; at++)
      blended[at] += this.shares.get(Math.floor(at / width)) * (ends[at] - blended[at]);
    return blended;
  }
}

/**
 * The part of a mesh in a half-space, left open: the mesh itself if that is all of it, and undefined if none.
 * Vertices that are cut away stay in the lists, so that a brush fills the same box.
 */
export function cut(mesh: MeshGeometry3D, [a, b, c, d]: HalfSpace): MeshGeometry3D | undefined {
  const positions = mesh.positions.numbers;
  const heights = new Float64Array(mesh.positions.count).map(
    (_, i) => a * positions[3 * i] + b * positions[3 * i + 1] + c * positions[3 * i + 2] + d,
  );
  if (heights.every((height) => height >= 0)) return mesh;
  const blends = new Blends();
  for (let vertex = 0; vertex < heights.length; vertex++) blends.add(vertex, vertex, 0);
  // Always from the kept end, so that both triangles at an edge get exactly one point.
  const crossing = (kept: number, lost: number): number =>
    blends.add(kept, lost, heights[kept] / (heights[kept] - heights[lost]));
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
  const vertices = {
    positions: blends.of(positions, 3),
    normals: blends.of(drawnNormals(mesh), 3),
    textureCoordinates: blends.of(mesh.textureCoordinates.numbers, 2),
    colors: blends.of(mesh.colors.numbers, 4, 1),
  };
  return meshOver(vertices, new Uint32Array(indices.numbers));
}
