import { type Contact, type Edge, sideOf } from './contacts.js';
import { after, before, type Ring } from './rings.js';

/** The share of its two edges by which a corner draws back from what it touches. */
const RETREAT = 1e-8;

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
