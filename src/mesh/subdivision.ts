import type { MeshData } from './mesh-data.js';
import { checkDivisions } from './parameters.js';
import { edgeNeighbours, nextCorner } from './topology.js';

/**
 * Splits each triangle at the middles of its edges: into four, or into six around its centre. A new vertex belongs to
 * one of the old triangles, and takes the normal of that triangle's first corner, as in Helix.
 */
export function subdivideLinear(data: MeshData, aroundCenter: boolean): void {
  const { positions, normals, textureCoordinates } = data;
  const corners = data.indices.numbers.slice();
  checkDivisions({ 'the subdivision': [2 * Math.floor(corners.length / 3), 0] });
  data.indices.clear();
  for (let face = 0; face + 3 <= corners.length; face += 3) {
    const triangle = [...corners.subarray(face, face + 3)];
    const addMean = (vertices: readonly number[]): number => {
      const mean = (numbers: Float64Array, width: number, part: number): number =>
        vertices.reduce((sum, vertex) => sum + numbers[width * vertex + part], 0) / vertices.length;
      const [xyz, uv] = [positions.numbers, textureCoordinates?.numbers];
      const position = [mean(xyz, 3, 0), mean(xyz, 3, 1), mean(xyz, 3, 2)];
      return data.addVertex(
        position,
        normals?.get(triangle[0]).toArray() ?? [],
        uv ? mean(uv, 2, 0) : 0,
        uv ? mean(uv, 2, 1) : 0,
      );
    };
    const center = aroundCenter ? addMean(triangle) : -1;
    const [a, b, c] = triangle;
    const [ab, bc, ca] = [addMean([a, b]), addMean([b, c]), addMean([c, a])];
    if (aroundCenter) data.addFan([center, a, ab, b, bc, c, ca, a]);
    else for (const index of [a, ab, ca, ab, b, bc, bc, c, ca, ab, bc, ca]) data.indices.addNumbers(index);
  }
}

/**
 * One step of Loop subdivision. Each edge gets a new vertex, which leans towards the far corners of the edge's two
 * triangles. Each old vertex moves towards its neighbours, by `neighbourWeight(count)` for each of them. Open edges
 * are smoothed as curves, without regard to the surface.
 */
export function subdivideLoop(
  positions: Float64Array,
  corners: Uint32Array,
  neighbourWeight: (count: number) => number,
): { positions: Float64Array; indices: Uint32Array } {
  checkDivisions({ 'the subdivision': [(2 * corners.length) / 3, 0] });
  const vertexCount = positions.length / 3;
  const twins = edgeNeighbours(corners, vertexCount);
  const edges = [...corners.keys()].filter((edge) => twins[edge] < 0 || twins[edge] > edge);
  const result = new Float64Array(3 * (vertexCount + edges.length));
  const blend = (target: number, weight: number, ...sources: number[]): void => {
    for (const source of sources)
      for (let i = 0; i < 3; i++) result[3 * target + i] += weight * positions[3 * source + i];
  };
  const neighbours = Array.from({ length: vertexCount }, () => ({
    all: [] as number[],
    open: [] as number[],
  }));
  const middles = new Uint32Array(corners.length);
  for (const [i, edge] of edges.entries()) {
    const [from, to, twin, middle] = [corners[edge], corners[nextCorner(edge)], twins[edge], vertexCount + i];
    middles[edge] = middle;
    for (const kind of twin < 0 ? (['all', 'open'] as const) : (['all'] as const)) {
      neighbours[from][kind].push(to);
      neighbours[to][kind].push(from);
    }
    blend(middle, twin < 0 ? 1 / 2 : 3 / 8, from, to);
    if (twin < 0) continue;
    middles[twin] = middle;
    blend(middle, 1 / 8, corners[nextCorner(nextCorner(edge))], corners[nextCorner(nextCorner(twin))]);
  }
  for (const [vertex, { all, open }] of neighbours.entries()) {
    const [ring, weight] =
      open.length === 2 ? [open, 1 / 8] : [all, all.length && neighbourWeight(all.length)];
    blend(vertex, 1 - ring.length * weight, vertex);
    for (const neighbour of ring) blend(vertex, weight, neighbour);
  }
  const indices = new Uint32Array(4 * corners.length);
  for (let face = 0; face < corners.length; face += 3) {
    const [[a, b, c], [ab, bc, ca]] = [corners, middles].map((list) => list.subarray(face, face + 3));
    indices.set([a, ab, ca, ab, b, bc, ca, bc, c, ca, ab, bc], 4 * face);
  }
  return { positions: result, indices };
}
