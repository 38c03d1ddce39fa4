import { Point, type PointLike } from '../math/index.js';
import { toRadians } from '../math/scalars.js';

/** A point of a 2D line that is swept into a surface. A sharp corner appears twice, with a normal for each side. */
export interface ProfilePoint {
  readonly x: number;
  readonly y: number;
  /** The normal points to the right of the line's direction. */
  readonly normalX: number;
  readonly normalY: number;
  /** How far along the line it is, from 0 to 1. */
  readonly along: number;
}

/** Surfaces that bend by more than this many degrees get a sharp edge, unless the caller gives another angle. */
export const DEFAULT_CREASE_ANGLE = 30;

/**
 * The points without consecutive duplicates. In a closed line, a last point that repeats the first is dropped too.
 */
export function distinctPoints(line: Iterable<PointLike>, closed: boolean): Point[] {
  const points = Array.from(line, (point) => Point.from(point)).filter(
    (point, i, all) => !point.equals(all[i - 1]),
  );
  if (closed && points.length > 1 && points[0].equals(points.at(-1))) points.pop();
  return points;
}

/** A ring's area, which is positive if the ring runs counter-clockwise with y up. */
export function signedArea(ring: readonly Point[]): number {
  let doubled = 0;
  for (let i = 2; i < ring.length; i++) {
    const [a, b] = [ring[i - 1].subtract(ring[0]), ring[i].subtract(ring[0])];
    doubled += a.x * b.y - a.y * b.x;
  }
  return doubled / 2;
}

/** Gives a line its normals, which are smooth at each point where the line bends by at most `creaseAngle` degrees. */
export function profileOf(points: readonly Point[], closed: boolean, creaseAngle: number): ProfilePoint[] {
  if (points.length < 2) return [];
  const line = closed ? [...points, points[0]] : points;
  const steps = line.slice(1).map((point, i) => point.subtract(line[i]));
  const normals = steps.map(({ x, y, length }) => ({ normalX: y / length, normalY: -x / length }));
  const total = steps.reduce((sum, step) => sum + step.length, 0);
  // A regular polygon that turns by exactly the crease angle must not be half smooth.
  const leastCosine = Math.cos(toRadians(creaseAngle)) - 1e-9;
  let travelled = 0;
  return line.flatMap(({ x, y }, i) => {
    const before = normals.at(i > 0 || closed ? i - 1 : 0) ?? normals[0];
    const after = normals.at(i) ?? (closed ? normals[0] : before);
    const place = { x, y, along: Math.min(travelled / total, 1) };
    travelled += steps.at(i)?.length ?? 0;
    if (before.normalX * after.normalX + before.normalY * after.normalY >= leastCosine) {
      return [{ ...place, normalX: before.normalX + after.normalX, normalY: before.normalY + after.normalY }];
    }
    return [...(i > 0 ? [before] : []), ...(i < steps.length ? [after] : [])].map((normal) => ({
      ...place,
      ...normal,
    }));
  });
}
