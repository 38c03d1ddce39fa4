import { forEachOverlap } from './overlaps.js';
import { type Ring, turnOf } from './rings.js';

/** An edge, by its ring and where the x of its start is in that ring. */
export interface Edge {
  readonly ring: Ring;
  readonly at: number;
}

export type Contact = readonly [Edge, Edge];

/** Edges that only go one way along each axis, and so cannot meet each other. */
interface Run extends Edge {
  readonly end: number;
}

const LONGEST_RUN = 16;
/** In a ring of so few, trying every pair of edges is quickest. */
const FEW_EDGES = 24;
/** The share of its two edges by which a corner draws back from what it touches. */
const RETREAT = 1e-8;

export const after = (ring: Ring, at: number): number => (at + 2 < ring.length ? at + 2 : 0);
export const before = (ring: Ring, at: number): number => (at || ring.length) - 2;

function heading(ring: Ring, at: number): number {
  const next = after(ring, at);
  return (ring[next] > ring[at] ? 1 : 0) + (ring[next + 1] > ring[at + 1] ? 2 : 0);
}

/** The pairs of edges that cross or touch, other than neighbours in a ring. */
export function findContacts(rings: readonly Ring[]): Contact[] {
  const contacts: Contact[] = [];
  if (rings.length === 1 && rings[0].length <= 2 * FEW_EDGES) {
    const whole = { ring: rings[0], at: 0, end: rings[0].length };
    compareRuns(whole, whole, contacts);
    return contacts;
  }
  const runs: Run[] = [];
  const boxes: number[] = [];
  for (const ring of rings) {
    for (let at = 0, end = 2; at < ring.length; at = end, end += 2) {
      const way = heading(ring, at);
      while (end < ring.length && end - at < 2 * LONGEST_RUN && heading(ring, end) === way) end += 2;
      const last = end < ring.length ? end : 0;
      runs.push({ ring, at, end });
      boxes.push(
        Math.min(ring[at], ring[last]),
        Math.min(ring[at + 1], ring[last + 1]),
        Math.max(ring[at], ring[last]),
        Math.max(ring[at + 1], ring[last + 1]),
      );
    }
  }
  forEachOverlap(boxes, (i, j) => compareRuns(runs[i], runs[j], contacts));
  return contacts;
}

function compareRuns(first: Run, second: Run, contacts: Contact[]): void {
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

function sideOf(ring: Ring, from: number, to: number, other: Ring, at: number): number {
  return turnOf(ring[from], ring[from + 1], ring[to], ring[to + 1], other[at], other[at + 1]);
}

/** Whether the two edges have a stretch in common, and not just a point. */
export function runTogether([first, second]: Contact): boolean {
  const { ring, at } = first;
  const end = after(ring, at);
  const ends = [second.at, after(second.ring, second.at)];
  if (ends.some((each) => sideOf(ring, at, end, second.ring, each) !== 0)) return false;
  const axis = ring[at] === ring[end] ? 1 : 0;
  const [ours, theirs] = [[ring[at + axis], ring[end + axis]], ends.map((each) => second.ring[each + axis])];
  return Math.min(Math.max(...ours), Math.max(...theirs)) > Math.max(Math.min(...ours), Math.min(...theirs));
}

/** From a corner to each of its neighbours. */
function armsOf({ ring, at }: Edge): number[] {
  return [before(ring, at), after(ring, at)].flatMap((to) => [
    ring[to] - ring[at],
    ring[to + 1] - ring[at + 1],
  ]);
}

function sharpnessOf(corner: Edge): number {
  const [ax, ay, bx, by] = armsOf(corner);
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
 * Copies of the rings in which each corner that touches something has drawn back by a hair. Triangles then
 * meet edge to edge, and no wall is pinched. Of two corners, the sharper one always has room behind it.
 */
export function parted(rings: readonly Ring[], contacts: readonly Contact[]): Ring[] {
  const copies = new Map(rings.map((ring) => [ring, ring.slice()]));
  for (const [first, second] of contacts) {
    const corners = isAt(first, second.ring, second.at)
      ? [sharpnessOf(first) > sharpnessOf(second) ? first : second]
      : [first, second].filter((edge) => startsOn(edge, edge === first ? second : first));
    for (const corner of corners) {
      const { ring, at } = corner;
      const [ax, ay, bx, by] = armsOf(corner);
      copies.get(ring)?.splice(at, 2, ring[at] + RETREAT * (ax + bx), ring[at + 1] + RETREAT * (ay + by));
    }
  }
  return [...copies.values()];
}
