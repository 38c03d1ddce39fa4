import { forEachOverlap } from './overlaps.js';
import { after, type Ring, turnOf } from './rings.js';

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

/** Positive if a corner of `other` is left of the way between two of `ring`. */
export function sideOf(ring: Ring, from: number, to: number, other: Ring, at: number): number {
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
