// How a mesh's triangles are connected. A corner is a position in the list of indices, so triangle t has corners 3t
// to 3t + 2. Throughout this folder, `welded` is a list of indices in which equal positions have the same index.
import { connectivityKernel, inRanges } from './connectivity/kernel.js';
import { TripleSet } from './triple-set.js';

/**
 * For each x, y, z triple, the index of an earlier triple that is within `tolerance` on every axis and is itself the
 * first of its kind; or else the triple's own index. Space is cut into cells twice the tolerance wide, so a match lies in
 * the triple's cell or in the nearer neighbour on each axis.
 */
export function firstAlike(triples: Float64Array, tolerance = 0): Uint32Array {
  const firsts = new Uint32Array(triples.length / 3);
  const cells = new TripleSet(firsts.length / 4);
  // Each cell has a linked list of the triples in it that matched no earlier triple.
  const heads = new Int32Array(firsts.length).fill(-1);
  const nexts = new Int32Array(firsts.length);
  const cellOf = (part: number, neighbour = 0): number => {
    if (tolerance === 0) return part;
    const scaled = part / (2 * tolerance);
    return Math.floor(scaled) + (neighbour ? (scaled - Math.floor(scaled) < 0.5 ? -1 : 1) : 0);
  };
  const isNear = (at: number, part: number): boolean => Math.abs(triples[at] - part) <= tolerance;
  for (let i = 0; i < firsts.length; i++) {
    const x = triples[3 * i];
    const y = triples[3 * i + 1];
    const z = triples[3 * i + 2];
    firsts[i] = i;
    if (!Number.isFinite(x + y + z)) continue;
    for (let side = tolerance === 0 ? 0 : 7; side >= 0 && firsts[i] === i; side--) {
      const cell = cells.indexOf(cellOf(x, side & 1), cellOf(y, side & 2), cellOf(z, side & 4));
      for (let other = cell < 0 ? -1 : heads[cell]; other >= 0; other = nexts[other])
        if (isNear(3 * other, x) && isNear(3 * other + 1, y) && isNear(3 * other + 2, z)) firsts[i] = other;
    }
    if (firsts[i] !== i) continue;
    const cell = cells.add(cellOf(x), cellOf(y), cellOf(z));
    nexts[i] = heads[cell];
    heads[cell] = i;
  }
  return firsts;
}

/** The distinct positions, and the indices renumbered to refer to them. */
export function weldPositions(
  given: Float64Array,
  indices: Uint32Array,
): { positions: Float64Array; welded: Uint32Array } {
  const numbers = new Uint32Array(given.length / 3);
  const distinct = new TripleSet(Math.min(numbers.length, indices.length / 5));
  for (let i = 0; i < numbers.length; i++)
    numbers[i] = distinct.add(given[3 * i], given[3 * i + 1], given[3 * i + 2]);
  return { positions: distinct.triples, welded: renumbered(indices, numbers) };
}

function renumbered(indices: Uint32Array, numbers: Uint32Array): Uint32Array {
  const result = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) result[i] = numbers[indices[i]];
  return result;
}

/** A counting sort. The indices whose key is k are in `members`, from `starts[k]` up to `starts[k + 1]`. */
export function groupBy(keys: Uint32Array, keyCount: number): { starts: Uint32Array; members: Uint32Array } {
  const starts = new Uint32Array(keyCount + 2);
  for (let i = 0; i < keys.length; i++) starts[keys[i] + 2]++;
  for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
  const members = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) members[starts[keys[i] + 1]++] = i;
  return { starts, members };
}

/** The next corner of the same triangle. */
export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/**
 * An edge runs from a corner to the next corner, and has the first corner's number. For each edge, this gives
 * another triangle's edge between the same two vertices, or -1. Where more than two edges meet, they are paired in
 * order. Every index must be less than `vertexCount`.
 */
export function edgeNeighbours(corners: Uint32Array, vertexCount: number): Int32Array {
  const count = corners.length;
  return connectivityKernel.run((kernel, memory) => {
    const [given, neighbours] = [memory.copy(Uint32Array, corners), memory.allocate(4 * count)];
    const [firsts, waiting] = [memory.zeros(4 * vertexCount), memory.zeros(8 * vertexCount)];
    inRanges(count, (start, end) => kernel.chainEdges(start, end, count, given, firsts, neighbours));
    inRanges(vertexCount, (start, end) => kernel.pairEdges(start, end, given, firsts, neighbours, waiting));
    return memory.view(Int32Array, neighbours, count).slice();
  });
}
