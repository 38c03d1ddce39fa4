// The exact share of each pixel that a glyph covers. A canvas only estimates it, and each kind in its own way.
import { type Matrix, Point } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { boxAroundAll } from '../painter/pixel-box.js';
import type { Coverage } from '../painter/steps.js';
import type { ContourPoint } from './fitted-outlines.js';

/** An arc is halved until it bends by no more pixels than this. */
const MOST_BEND = 1 / 4;

const between = (a: Point, b: Point, share: number) =>
  new Point(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share);

/** Both its ends are included. */
function alongArc(from: Point, control: Point, to: Point): Point[] {
  const bend = Math.max(Math.abs(from.x + to.x - 2 * control.x), Math.abs(from.y + to.y - 2 * control.y));
  let steps = 1;
  while (bend / steps ** 2 > MOST_BEND) steps *= 2;
  return Array.from({ length: steps + 1 }, (_, i) =>
    between(between(from, control, i / steps), between(control, to, i / steps), i / steps),
  );
}

/** `matrix` takes the contour to pixels. */
export function polygonOf(contour: readonly ContourPoint[], matrix: Matrix): Point[] {
  const toFixedPoint = (coordinate: number) => Math.round(coordinate * 64) / 64;
  const points = contour
    .map(({ x, y }) => matrix.transform(new Point(x, y)))
    .map(({ x, y }) => new Point(toFixedPoint(x), toFixedPoint(y)));
  return points.flatMap((point, i) => {
    if (contour[i].isOnCurve) return point;
    // Between two points off the curve, it passes through the middle.
    const endAt = (j: number) => between(points[j], point, contour[j].isOnCurve ? 0 : 0.5);
    return alongArc(endAt((i || points.length) - 1), point, endAt((i + 1) % points.length));
  });
}

/** The area to the left of `x` and under a ramp that rises from 0 at `low` to 1 at `high`. */
function areaUnderRamp(x: number, low: number, high: number): number {
  if (x <= low) return 0;
  return x >= high ? x - (low + high) / 2 : (x - low) ** 2 / (2 * (high - low));
}

/** Adds to `changes` by how much an edge makes each pixel more covered than the one before it. */
function addEdge(changes: Float64Array, stride: number, from: Point, to: Point): void {
  if (from.y === to.y) return;
  const xAt = (y: number) => from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
  for (let row = Math.floor(Math.min(from.y, to.y)); row < Math.max(from.y, to.y); row++) {
    const [enters, leaves] = [clamp(from.y, row, row + 1), clamp(to.y, row, row + 1)];
    const [low, high] = [Math.min(xAt(enters), xAt(leaves)), Math.max(xAt(enters), xAt(leaves))];
    for (let x = Math.max(0, Math.floor(low)), reached = 0; x < Math.min(high + 1, stride); x++) {
      const covered = areaUnderRamp(x + 1, low, high) - areaUnderRamp(x, low, high);
      changes[row * stride + x] += (leaves - enters) * (covered - reached);
      reached = covered;
    }
  }
}

export function coverageOf(polygons: readonly (readonly Point[])[]): Coverage {
  const box = boxAroundAll(
    polygons.flat().map(({ x, y }) => ({
      box: { left: Math.floor(x), top: Math.floor(y), right: Math.ceil(x), bottom: Math.ceil(y) },
    })),
  );
  const [width, height] = [Math.max(0, box.right - box.left), Math.max(0, box.bottom - box.top)];
  const changes = new Float64Array(width * height);
  for (const polygon of polygons) {
    const corners = polygon.map(({ x, y }) => new Point(x - box.left, y - box.top));
    for (const [i, to] of corners.entries()) addEdge(changes, width, corners[(i || corners.length) - 1], to);
  }
  const data = new Uint8Array(changes.length);
  for (let at = 0, covered = 0; at < data.length; at++) {
    covered = (at % width ? covered : 0) + changes[at];
    data[at] = Math.min(255, Math.abs(covered) * 256 + 1e-6);
  }
  return { box, data };
}
