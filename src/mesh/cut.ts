import { drawnIndices, type MeshGeometry3D } from './mesh-geometry.js';
import { drawnNormals } from './normals.js';
import { NumberList } from './number-list.js';
import { gather, meshOver } from './vertex-arrays.js';

/** The points at which ax + by + cz + d is 0 or more. */
export type HalfSpace = readonly [a: number, b: number, c: number, d: number];

/** For each position, ax + by + cz + d. */
export function heightsIn([a, b, c, d]: HalfSpace, positions: Float64Array): Float64Array {
  return new Float64Array(positions.length / 3).map(
    (_, i) => a * positions[3 * i] + b * positions[3 * i + 1] + c * positions[3 * i + 2] + d,
  );
}

/**
 * The corners of the part of a triangle where the height is 0 or more. `addCrossing` makes the vertex at a fraction of
 * the way along an edge. It always starts from the kept end, so both triangles at an edge get exactly the same point.
 */
export function clipTriangle(
  corners: ArrayLike<number>,
  heights: Float64Array,
  addCrossing: (kept: number, lost: number, share: number) => number,
): number[] {
  const polygon: number[] = [];
  for (let i = 0; i < 3; i++) {
    const from = corners[i];
    const to = corners[(i + 1) % 3];
    const start = heights[from];
    const end = heights[to];
    if (start >= 0) polygon.push(from);
    if (start > 0 && end < 0) polygon.push(addCrossing(from, to, start / (start - end)));
    else if (start < 0 && end > 0) polygon.push(addCrossing(to, from, end / (end - start)));
  }
  return polygon;
}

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
export function cut(mesh: MeshGeometry3D, halfSpace: HalfSpace): MeshGeometry3D | undefined {
  const positions = mesh.positions.numbers;
  const heights = heightsIn(halfSpace, positions);
  if (heights.every((height) => height >= 0)) return mesh;
  const vertices = new InterpolatedVertices();
  for (let vertex = 0; vertex < heights.length; vertex++) vertices.add(vertex, vertex, 0);
  const addCrossing = vertices.add.bind(vertices);
  const given = drawnIndices(mesh);
  const indices = new NumberList();
  for (let face = 0; face < given.length; face += 3) {
    const polygon = clipTriangle([given[face], given[face + 1], given[face + 2]], heights, addCrossing);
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
