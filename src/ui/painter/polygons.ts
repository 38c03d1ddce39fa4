import type { Outline } from '../../brushes/drawing/outline.js';
import { Point } from '../../math/index.js';
import { toFixedPoint } from './pixel-box.js';

/** A curve whose control points bend by no more than this many pixels is drawn as a line. */
const FLAT_ENOUGH = 0.25;
const MOST_HALVINGS = 10;

type Curve = readonly [Point, Point, Point, Point];

const snapped = ({ x, y }: Point) => new Point(toFixedPoint(x), toFixedPoint(y));
const middle = (a: Point, b: Point) => new Point((a.x + b.x) / 2, (a.y + b.y) / 2);
const bend = (a: Point, b: Point, c: Point) =>
  Math.max(Math.abs(a.x - 2 * b.x + c.x), Math.abs(a.y - 2 * b.y + c.y));

/** The corners after its start. */
function flatten([a, b, c, d]: Curve, halvings = 0): Point[] {
  if (halvings === MOST_HALVINGS || !(Math.max(bend(a, b, c), bend(b, c, d)) > FLAT_ENOUGH))
    return [snapped(d)];
  const [ab, bc, cd] = [middle(a, b), middle(b, c), middle(c, d)];
  const [abc, bcd] = [middle(ab, bc), middle(bc, cd)];
  const centre = middle(abc, bcd);
  return [...flatten([a, ab, abc, centre], halvings + 1), ...flatten([centre, bcd, cd, d], halvings + 1)];
}

/** The polygons that WPF's rasteriser makes of an outline in device pixels. */
export function polygonsOf({ figures }: Outline): Point[][] {
  return figures
    .filter(({ isHollow }) => !isHollow)
    .map(({ start, segments }) => {
      const pointAt = (numbers: readonly number[], at: number) =>
        snapped(new Point(numbers[at], numbers[at + 1]));
      const corners = [pointAt(start, 0)];
      for (const { points: p } of segments) {
        if (p.length === 2) corners.push(pointAt(p, 0));
        else
          corners.push(
            ...flatten([corners[corners.length - 1], pointAt(p, 0), pointAt(p, 2), pointAt(p, 4)]),
          );
      }
      return corners;
    });
}
