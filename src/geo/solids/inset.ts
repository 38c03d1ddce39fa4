import { findContacts } from './contacts.js';
import { insideTest } from '../../mesh/planar/inside.js';
import { after, areaOf, before, type Polygon, type Ring } from '../../mesh/planar/rings.js';

/** A sharp corner moves at most this many times as far as the edges do. */
const LONGEST_MITRE = 2;
/** Each of this many rounds halves the offset of the corners that still collide. Later rounds set it to zero. */
const ROUNDS = 12;

/** For each corner, returns the offset that moves both its edges `distance` to their left. */
function mitresOf(ring: Ring, distance: number): number[] {
  const moves: number[] = [];
  for (let at = 0; at < ring.length; at += 2) {
    const [from, to] = [before(ring, at), after(ring, at)];
    const [ax, ay] = [ring[at] - ring[from], ring[at + 1] - ring[from + 1]];
    const [bx, by] = [ring[to] - ring[at], ring[to + 1] - ring[at + 1]];
    const [a, b] = [Math.hypot(ax, ay), Math.hypot(bx, by)];
    const [x, y] = [-ay / a - by / b, ax / a + bx / b];
    const length = Math.hypot(x, y);
    const scale = length && (distance * Math.min(2 / length, LONGEST_MITRE)) / length;
    moves.push(x * scale, y * scale);
  }
  return moves;
}

/** Returns the edges that now point backwards, or all edges if the ring has turned inside out or left its outline. */
function flippedEdges(original: Ring, moved: Ring, isLost: boolean): number[] {
  const isInsideOut = isLost || areaOf(original) * areaOf(moved) <= 0;
  const flipped: number[] = [];
  for (let at = 0; at < moved.length; at += 2) {
    const to = after(moved, at);
    const along =
      (moved[to] - moved[at]) * (original[to] - original[at]) +
      (moved[to + 1] - moved[at + 1]) * (original[to + 1] - original[at + 1]);
    if (isInsideOut || along <= 0) flipped.push(at);
  }
  return flipped;
}

/** Moves a polygon's edges inwards and keeps every corner. Where the polygon is too narrow, the edges move less. */
export function inset(polygon: Polygon, distance: number): Polygon {
  const moves = polygon.map((ring) => mitresOf(ring, distance));
  for (let round = 0; round < 2 * ROUNDS; round++) {
    const moved = polygon.map((ring, r) => ring.map((value, i) => value + moves[r][i]));
    const isInside = insideTest([moved[0]]);
    const faults = new Map(
      moved.map((ring, r) => {
        const isLost = r > 0 && !isInside(ring[0], ring[1]);
        return [ring, flippedEdges(polygon[r], ring, isLost)];
      }),
    );
    for (const { ring, at } of findContacts(moved).flat()) faults.get(ring)?.push(at);
    if ([...faults.values()].every((edges) => edges.length === 0)) return moved;
    [...faults].forEach(([ring, edges], r) => {
      for (const at of new Set(edges.flatMap((start) => [start, after(ring, start)])))
        for (const i of [at, at + 1]) moves[r][i] *= round < ROUNDS ? 0.5 : 0;
    });
  }
  return polygon;
}
