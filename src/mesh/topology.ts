import { hashOf, TripleSet } from './triple-set.js';

/** For each x, y, z triple, the first one that is no more than `tolerance` from it on any axis. */
export function firstAlike(triples: Float64Array, tolerance = 0): Uint32Array {
  const firsts = new Uint32Array(triples.length / 3);
  const mask = 2 ** Math.ceil(Math.log2(2 * firsts.length + 1)) - 1;
  /** Open addressing; an entry is a triple's number plus one. */
  const table = new Uint32Array(mask + 1);
  // Cells are twice the tolerance wide, so a match is in this cell or the nearer neighbour on each axis.
  const cellOf = (part: number, beside: number): number => {
    if (tolerance === 0) return part;
    const place = part / (2 * tolerance);
    return Math.floor(place) + (beside ? (place - Math.floor(place) < 0.5 ? -1 : 1) : 0);
  };
  for (let i = 0; i < firsts.length; i++) {
    const x = triples[3 * i];
    const y = triples[3 * i + 1];
    const z = triples[3 * i + 2];
    let first = i;
    let slot = 0;
    if (!Number.isFinite(x + y + z)) {
      firsts[i] = i;
      continue;
    }
    // The triple's own cell comes last, to leave `slot` at the place for it.
    for (let cell = tolerance === 0 ? 0 : 7; cell >= 0 && first === i; cell--) {
      slot = hashOf(cellOf(x, cell & 1), cellOf(y, cell & 2), cellOf(z, cell & 4)) & mask;
      for (; table[slot] !== 0 && first === i; slot = (slot + 1) & mask) {
        const at = 3 * (table[slot] - 1);
        if (
          Math.max(Math.abs(triples[at] - x), Math.abs(triples[at + 1] - y), Math.abs(triples[at + 2] - z)) <=
          tolerance
        )
          first = at / 3;
      }
    }
    if (first === i) table[slot] = i + 1;
    firsts[i] = first;
  }
  return firsts;
}

/** The different positions, and each corner's number among them. */
export function placesOf(
  given: Float64Array,
  indices: Uint32Array,
): { positions: Float64Array; places: Uint32Array } {
  const numbers = new Uint32Array(given.length / 3);
  const distinct = new TripleSet(Math.min(numbers.length, indices.length / 5));
  for (let i = 0; i < numbers.length; i++)
    numbers[i] = distinct.add(given[3 * i], given[3 * i + 1], given[3 * i + 2]);
  return { positions: distinct.triples, places: renumbered(indices, numbers) };
}

function renumbered(indices: Uint32Array, numbers: Uint32Array): Uint32Array {
  const result = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) result[i] = numbers[indices[i]];
  return result;
}

/** Numbers grouped by a key: those with key k are `members` from `starts[k]` up to `starts[k + 1]`. */
export function groupBy(keys: Uint32Array, keyCount: number): { starts: Uint32Array; members: Uint32Array } {
  const starts = new Uint32Array(keyCount + 2);
  for (let i = 0; i < keys.length; i++) starts[keys[i] + 2]++;
  for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
  const members = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) members[starts[keys[i] + 1]++] = i;
  return { starts, members };
}

export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/**
 * An edge runs from a corner to the next, and has that corner's number. For each, this gives another
 * triangle's edge between the same two vertices, or -1. Where more than two meet, they pair off in order.
 */
export function edgeNeighbours(corners: Uint32Array, vertexCount: number): Int32Array {
  // Until an edge is reached, its entry leads to the next edge with the same lower end.
  const neighbours = new Int32Array(corners.length);
  const firsts = chainByLowerEnd(corners, vertexCount, neighbours);
  /** By higher end: the edge that waits for a partner, and one more than that edge's lower end. */
  const waiting = new Int32Array(2 * vertexCount);
  for (let lower = 0; lower < vertexCount; lower++)
    if (firsts[lower] >= 0) pairChain(firsts[lower], lower, corners, neighbours, waiting);
  return neighbours;
}

function chainByLowerEnd(corners: Uint32Array, vertexCount: number, nexts: Int32Array): Int32Array {
  const firsts = new Int32Array(vertexCount).fill(-1);
  for (let edge = corners.length - 1; edge >= 0; edge--) {
    const lower = Math.min(corners[edge], corners[nextCorner(edge)]);
    nexts[edge] = firsts[lower];
    firsts[lower] = edge;
  }
  return firsts;
}

function pairChain(
  first: number,
  lower: number,
  corners: Uint32Array,
  neighbours: Int32Array,
  waiting: Int32Array,
): void {
  for (let edge = first, next; edge >= 0; edge = next) {
    next = neighbours[edge];
    const at = 2 * (corners[edge] + corners[nextCorner(edge)] - lower);
    const other = waiting[at + 1] === lower + 1 ? waiting[at] : -1;
    neighbours[edge] = other;
    if (other >= 0) neighbours[other] = edge;
    waiting[at] = other < 0 ? edge : -1;
    waiting[at + 1] = lower + 1;
  }
}
