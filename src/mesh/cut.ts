import type { Matrix3D } from '../math/index.js';
import { GivenNumbers } from '../properties/number-collections.js';
import { drawnIndices, type Geometry3D, type MeshGeometry3D, textureBounds } from './mesh-geometry.js';
import { drawnNormals } from './normals.js';
import { NumberList } from './number-list.js';
import { gather, meshOver } from './vertex-arrays.js';

/** The points at which ax + by + cz + d is 0 or more. */
export type HalfSpace = readonly [a: number, b: number, c: number, d: number];

/** The same half-space in the coordinates from which `matrix` leads to the half-space's own. */
export function pullBack([a, b, c, d]: HalfSpace, { elements: m }: Matrix3D): HalfSpace {
  const part = (at: number): number => m[at] * a + m[at + 1] * b + m[at + 2] * c + m[at + 3] * d;
  return [part(0), part(4), part(8), part(12)];
}

/** The other side of the same plane. */
export function opposite([a, b, c, d]: HalfSpace): HalfSpace {
  return [-a, -b, -c, -d];
}

/**
 * The height that stands for "on the plane", with the sign of the side to which such a vertex is counted. An edge is
 * cut exactly at such a vertex, and a face in the plane belongs to one side only.
 */
export const ON_PLANE = 1e-300;

/** For each position, ax + by + cz + d. Heights within `tolerance` of 0 become `onPlane`. */
export function heightsIn(
  [a, b, c, d]: HalfSpace,
  positions: ArrayLike<number>,
  tolerance = 0,
  onPlane = 0,
): Float64Array {
  const heights = new Float64Array(positions.length / 3);
  for (let i = 0; i < heights.length; i++) {
    const height = a * positions[3 * i] + b * positions[3 * i + 1] + c * positions[3 * i + 2] + d;
    heights[i] = Math.abs(height) <= tolerance ? onPlane : height;
  }
  return heights;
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

/** The vertices of a cut geometry. Each lies a fraction of the way from one of the old vertices to another. */
export class CutVertices {
  private readonly froms = new NumberList();
  private readonly tos = new NumberList();
  private readonly shares = new NumberList();
  /** For each old vertex, its new number plus one. */
  private readonly kept: Uint32Array;
  private readonly crossings = new Map<number, number>();

  /** With `keepsAll`, the old vertices keep their numbers, whether or not they are still used. */
  constructor(
    private readonly heights: Float64Array,
    readonly keepsAll = false,
  ) {
    this.kept = new Uint32Array(heights.length);
    for (let vertex = 0; keepsAll && vertex < heights.length; vertex++) this.keep(vertex);
  }

  /** The new number of an old vertex. */
  keep(vertex: number): number {
    return (this.kept[vertex] ||= this.add(vertex, vertex, 0) + 1) - 1;
  }

  /** The new number of the point where the plane crosses the edge from a vertex that stays to a vertex that goes. */
  crossing(kept: number, lost: number): number {
    const { heights, crossings } = this;
    if (heights[kept] === ON_PLANE) return this.keep(kept);
    if (heights[lost] === -ON_PLANE) return this.keep(lost);
    const edge = kept * heights.length + lost;
    const number =
      crossings.get(edge) ?? this.add(kept, lost, heights[kept] / (heights[kept] - heights[lost]));
    crossings.set(edge, number);
    return number;
  }

  /** Adds a copy of the first new vertex. */
  repeatFirst(): void {
    this.add(this.froms.get(0), this.tos.get(0), this.shares.get(0));
  }

  private add(from: number, to: number, share: number): number {
    this.froms.push(from);
    this.tos.push(to);
    this.shares.push(share);
    return this.shares.length - 1;
  }

  /** An attribute of the new vertices, from the old vertices' `items` of `width` numbers each. */
  interpolate(items: ArrayLike<number>, width: number, absent = 0): Float64Array {
    const values = gather(items, width, this.froms.numbers, absent);
    const shares = this.shares.numbers;
    for (let vertex = 0; width * vertex < values.length; vertex++) {
      if (shares[vertex] === 0) continue;
      for (let at = width * vertex, to = width * this.tos.get(vertex); at < width * (vertex + 1); at++, to++)
        values[at] += shares[vertex] * ((to < items.length ? items[to] : absent) - values[at]);
    }
    return values;
  }

  /** The attributes that every kind of geometry has. */
  positionsAndColors({ positions, colors }: Geometry3D): { positions: Float64Array; colors: Float64Array } {
    return {
      positions: this.interpolate(positions.stored, 3),
      colors: this.interpolate(colors.stored, 4, 1),
    };
  }
}

/** What is left of a mesh on one side of a plane. */
export interface ClippedMesh {
  readonly mesh: MeshGeometry3D;
  /** For each triangle, the number of the old triangle that it is part of. */
  readonly sources: Uint32Array;
  /** The edges that the plane leaves open: a start vertex, an end vertex and the old triangle's number for each. */
  readonly openEdges: readonly number[];
}

/** The part of a mesh where the heights are 0 or more, or undefined if there is no such part. */
export function clipMesh(
  given: MeshGeometry3D,
  heights: Float64Array,
  vertices = new CutVertices(heights),
): ClippedMesh | undefined {
  const corners = drawnIndices(given);
  // A plane makes at most two triangles of one. The pages of the arrays that are never written cost no memory.
  const [indices, sources] = [new Uint32Array(2 * corners.length), new Uint32Array((2 * corners.length) / 3)];
  const openEdges: number[] = [];
  let count = 0;
  const addTriangle = (a: number, b: number, c: number, source: number): void => {
    if (a === b || b === c || c === a) return;
    indices[3 * count] = a;
    indices[3 * count + 1] = b;
    indices[3 * count + 2] = c;
    sources[count++] = source;
  };
  for (let at = 0; at < corners.length; at += 3) {
    const a = corners[at];
    const b = corners[at + 1];
    const c = corners[at + 2];
    if (heights[a] >= 0 && heights[b] >= 0 && heights[c] >= 0)
      addTriangle(vertices.keep(a), vertices.keep(b), vertices.keep(c), at / 3);
    else if (heights[a] > 0 || heights[b] > 0 || heights[c] > 0) {
      // Crossings are marked as negative numbers, to tell them from the old vertices.
      const marked = clipTriangle([a, b, c], heights, (kept, lost) => ~vertices.crossing(kept, lost));
      const polygon = marked.map((corner) => (corner < 0 ? ~corner : vertices.keep(corner)));
      for (let i = 0; i < polygon.length; i++) {
        const next = (i + 1) % polygon.length;
        if (i > 1) addTriangle(polygon[0], polygon[i - 1], polygon[i], at / 3);
        if (marked[i] < 0 && marked[next] < 0) openEdges.push(polygon[i], polygon[next], at / 3);
      }
    }
  }
  if (count === 0) return undefined;
  return {
    mesh: meshOf(given, vertices, indices.slice(0, 3 * count)),
    sources: sources.subarray(0, count),
    openEdges,
  };
}

function meshOf(given: MeshGeometry3D, vertices: CutVertices, indices: Uint32Array): MeshGeometry3D {
  // A brush fills the box around the texture coordinates. Two spare vertices keep the corners of the old box.
  const box = given.textureCoordinates.count > 0 && !vertices.keepsAll ? textureBounds(given) : undefined;
  if (box) for (let spare = 0; spare < 2; spare++) vertices.repeatFirst();
  const textureCoordinates = vertices.interpolate(given.textureCoordinates.stored, 2);
  if (box) textureCoordinates.set([box.x, box.y, box.right, box.bottom], textureCoordinates.length - 4);
  const normals = vertices.interpolate(drawnNormals(given), 3);
  const mesh = meshOver({ ...vertices.positionsAndColors(given), normals, textureCoordinates }, indices);
  for (const [name, width] of [
    ['secondTextureCoordinates', 2],
    ['tangents', 4],
  ] as const)
    if (given[name].count > 0)
      Object.assign(mesh, { [name]: new GivenNumbers(vertices.interpolate(given[name].stored, width)) });
  return mesh;
}

/**
 * The part of a mesh that lies in a half-space, with the cut left open. Returns the mesh itself if nothing is cut
 * away, and undefined if everything is. As in Helix, the vertices that are cut away stay in the arrays.
 */
export function cut(given: MeshGeometry3D, halfSpace: HalfSpace): MeshGeometry3D | undefined {
  const heights = heightsIn(halfSpace, given.positions.stored);
  if (heights.every((height) => height >= 0)) return given;
  return clipMesh(given, heights, new CutVertices(heights, true))?.mesh;
}
