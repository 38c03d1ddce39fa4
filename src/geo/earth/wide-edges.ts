// Decides which way round the Earth an edge goes when its ends are more than 180 degrees of longitude apart.
// By RFC 7946 every edge is straight in longitude and latitude, so such an edge goes the long way. But many files
// cross the antimeridian with a jump, such as from 179 to -179, and there the short way is meant.
import type { Position } from 'geojson';
import { areaOf } from '../../mesh/planar/rings.js';
import { wrapped } from './extent.js';

/** In degrees. An edge that would be longer than this the short way is not taken for a jump. */
const LONGEST_JUMP = 90;
/** A ring that comes this near to the equator, in degrees, is not taken to go round a pole. */
const TROPICS = 20;
/** A box that would be this many times as tall as it is wide the short way is meant to go the long way. */
const TALLEST_BOX = 3;

type Line = readonly Position[];

const pointAt = (ring: Line, i: number) => ring[(i + 2 * ring.length) % ring.length];
const stepAt = (ring: Line, i: number) => ring[i + 1 < ring.length ? i + 1 : 0][0] - ring[i][0];
const planarArea = (ring: Line) => areaOf(ring.flatMap(([x, y]) => [x, y]));

/** Returns the index of the start of each wide edge. */
function wideEdges(ring: Line): number[] {
  const starts: number[] = [];
  for (let i = 0; i < ring.length; i++) if (Math.abs(stepAt(ring, i)) > 180) starts.push(i);
  return starts;
}

/** Whether an edge joins the two sides of a band that goes all round the world, as from -180 to 180. */
function spansBand(ring: Line, i: number): boolean {
  const isWholeTurn = Math.abs(wrapped(stepAt(ring, i))) < 0.01;
  // The neighbours skip the repeated point that closes a ring.
  const differs = (from: Position) => (point: Position) => point[0] !== from[0] || point[1] !== from[1];
  const [from, to] = [ring[i], pointAt(ring, i + 1)];
  const before = [pointAt(ring, i - 1), pointAt(ring, i - 2)].find(differs(from)) ?? from;
  const after = [pointAt(ring, i + 2), pointAt(ring, i + 3)].find(differs(to)) ?? to;
  return (
    isWholeTurn &&
    before[0] === from[0] &&
    after[0] === to[0] &&
    (before[1] - from[1]) * (after[1] - to[1]) > 0
  );
}

/** Whether the ring is a box that runs counter-clockwise, as RFC 7946 asks, only if its edges go the long way. */
function isWoundTheLongWay(ring: Line): boolean {
  return ring.length <= 5 && wideEdges(ring).length === 2 && planarArea(ring) > 0;
}

function goesTheLongWay(ring: Line, starts: readonly number[]): boolean {
  if (planarArea(ring) === 0) return false;
  const shortSteps = starts.map((i) => Math.abs(wrapped(stepAt(ring, i))));
  if (shortSteps.some((step) => step > LONGEST_JUMP) || starts.some((i) => spansBand(ring, i))) return true;
  // A ring with an odd number of jumps goes round a pole.
  if (starts.length % 2 === 1)
    return ring.some((point) => point[1] < TROPICS) && ring.some((point) => point[1] > -TROPICS);
  if (!isWoundTheLongWay(ring)) return false;
  const latitudes = ring.map((point) => point[1]);
  return Math.max(...latitudes) - Math.min(...latitudes) > TALLEST_BOX * shortSteps[0];
}

/** Whether a box is drawn across the antimeridian although its winding suggests the long way round. */
export function isAmbiguousBox(ring: Line): boolean {
  return isWoundTheLongWay(ring) && !goesTheLongWay(ring, wideEdges(ring));
}

/** Adds points along the edges that go the long way, so that every edge of the result goes the short way. */
export function splitWideEdges(ring: Line): Line {
  const starts = wideEdges(ring);
  if (starts.length === 0 || !goesTheLongWay(ring, starts)) return ring;
  return ring.flatMap((from, i) => {
    if (Math.abs(stepAt(ring, i)) <= 180) return [from];
    const to = pointAt(ring, i + 1);
    // This form gives a shared border exactly the same points from either side.
    const quarter = (n: number) => [0, 1].map((axis) => (from[axis] * (4 - n) + to[axis] * n) / 4);
    return [from, quarter(1), quarter(2), quarter(3)];
  });
}
