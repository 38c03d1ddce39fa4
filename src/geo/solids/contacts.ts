// Finds where rings cross or touch. Edges are grouped into monotone chains, and only chains whose bounding boxes
// overlap are compared edge by edge.
import { forEachOverlap } from '../../mesh/planar/overlaps.js';
import { after, before, type Ring, orient2d } from '../../mesh/planar/rings.js';

/** An edge of a ring. `at` is the index of the x of its first corner. */
export interface Edge {
  readonly ring: Ring;
  readonly at: number;
}

/** Two edges that cross or touch. */
export type Contact = readonly [Edge, Edge];

/** Consecutive edges that are monotone in x and in y, and so cannot meet each other. */
interface Chain extends Edge {
  readonly end: number;
}

const LONGEST_CHAIN = 16;
/** In a ring with at most this many edges, trying every pair is quickest. */
const FEW_EDGES = 24;

function quadrantOf(ring: Ring, at: number): number {
  const next = after(ring, at);
  return (ring[next] > ring[at] ? 1 : 0) + (ring[next + 1] > ring[at + 1] ? 2 : 0);
}

/** Returns the pairs of edges that cross or touch, other than neighbours in a ring. */
export function findContacts(rings: readonly Ring[]): Contact[] {
  const contacts: Contact[] = [];
  if (rings.length === 1 && rings[0].length <= 2 * FEW_EDGES) {
    const whole = { ring: rings[0], at: 0, end: rings[0].length };
    compareChains(whole, whole, contacts);
    return contacts;
  }
  const chains: Chain[] = [];
  const boxes: number[] = [];
  for (const ring of rings) {
    for (let at = 0, end = 2; at < ring.length; at = end, end += 2) {
      const way = quadrantOf(ring, at);
      while (end < ring.length && end - at < 2 * LONGEST_CHAIN && quadrantOf(ring, end) === way) end += 2;
      const last = end < ring.length ? end : 0;
      chains.push({ ring, at, end });
      boxes.push(
        Math.min(ring[at], ring[last]),
        Math.min(ring[at + 1], ring[last + 1]),
        Math.max(ring[at], ring[last]),
        Math.max(ring[at + 1], ring[last + 1]),
      );
    }
  }
  forEachOverlap(boxes, (i, j) => compareChains(chains[i], chains[j], contacts));
  return contacts;
}

function compareChains(first: Chain, second: Chain, contacts: Contact[]): void {
  const p = first.ring;
  const q = second.ring;
  for (let a = first.at; a < first.end; a += 2) {
    const b = after(p, a);
    const left = Math.min(p[a], p[b]);
    const right = Math.max(p[a], p[b]);
    const bottom = Math.min(p[a + 1], p[b + 1]);
    const top = Math.max(p[a + 1], p[b + 1]);
    for (let c = first === second ? a + 4 : second.at; c < second.end; c += 2) {
      const d = after(q, c);
      // One branch, which nearly always goes the same way, is quicker than four that do not.
      const gapX = Math.max(left - Math.max(q[c], q[d]), Math.min(q[c], q[d]) - right);
      const gapY = Math.max(bottom - Math.max(q[c + 1], q[d + 1]), Math.min(q[c + 1], q[d + 1]) - top);
      if (Math.max(gapX, gapY) > 0) continue;
      if (p === q && (b === c || d === a)) continue;
      if (sideOf(p, a, b, q, c) * sideOf(p, a, b, q, d) > 0) continue;
      if (sideOf(q, c, d, p, a) * sideOf(q, c, d, p, b) > 0) continue;
      contacts.push([
        { ring: p, at: a },
        { ring: q, at: c },
      ]);
    }
  }
}

/** Returns a positive number if a corner of `other` is left of the line between two corners of `ring`. */
function sideOf(ring: Ring, from: number, to: number, other: Ring, at: number): number {
  return orient2d(ring[from], ring[from + 1], ring[to], ring[to + 1], other[at], other[at + 1]);
}

/** Whether the two edges share a segment, and not just a point. */
export function shareSegment([first, second]: Contact): boolean {
  const { ring, at } = first;
  const end = after(ring, at);
  const ends = [second.at, after(second.ring, second.at)];
  if (ends.some((each) => sideOf(ring, at, end, second.ring, each) !== 0)) return false;
  const axis = ring[at] === ring[end] ? 1 : 0;
  const [ours, theirs] = [[ring[at + axis], ring[end + axis]], ends.map((each) => second.ring[each + axis])];
  return Math.min(Math.max(...ours), Math.max(...theirs)) > Math.max(Math.min(...ours), Math.min(...theirs));
}

/** A corner that touches something moves by this fraction of its two edges. */
const RETREAT = 1e-8;

/** Returns the vectors from a corner to its two neighbours, as x, y, x, y. */
function edgeVectors({ ring, at }: Edge): number[] {
  return [before(ring, at), after(ring, at)].flatMap((to) => [
    ring[to] - ring[at],
    ring[to + 1] - ring[at + 1],
  ]);
}

function sharpnessOf(corner: Edge): number {
  const [ax, ay, bx, by] = edgeVectors(corner);
  return (ax * bx + ay * by) / (Math.hypot(ax, ay) * Math.hypot(bx, by));
}

function isAt({ ring, at }: Edge, other: Ring, place: number): boolean {
  return ring[at] === other[place] && ring[at + 1] === other[place + 1];
}

function startsOn(edge: Edge, { ring, at }: Edge): boolean {
  const end = after(ring, at);
  return sideOf(ring, at, end, edge.ring, edge.at) === 0 && !isAt(edge, ring, end);
}

/**
 * Copies the rings, and moves each corner that touches something very slightly into its own angle. The solid is then
 * manifold. Where two corners touch, the sharper corner moves, because its angle cannot contain the other corner.
 */
export function separateContacts(rings: readonly Ring[], contacts: readonly Contact[]): Ring[] {
  const copies = new Map(rings.map((ring) => [ring, ring.slice()]));
  for (const [first, second] of contacts) {
    const corners = isAt(first, second.ring, second.at)
      ? [sharpnessOf(first) > sharpnessOf(second) ? first : second]
      : [first, second].filter((edge) => startsOn(edge, edge === first ? second : first));
    for (const corner of corners) {
      const { ring, at } = corner;
      const [ax, ay, bx, by] = edgeVectors(corner);
      copies.get(ring)?.splice(at, 2, ring[at] + RETREAT * (ax + bx), ring[at + 1] + RETREAT * (ay + by));
    }
  }
  return [...copies.values()];
}
