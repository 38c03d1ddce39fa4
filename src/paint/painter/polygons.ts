import type { Outline } from '../drawing/outline.js';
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

/** The pieces that are each drawn as a line. */
function split(curve: Curve, halvings = 0): Curve[] {
  const [a, b, c, d] = curve;
  if (halvings === MOST_HALVINGS || !(Math.max(bend(a, b, c), bend(b, c, d)) > FLAT_ENOUGH)) return [curve];
  const [ab, bc, cd] = [middle(a, b), middle(b, c), middle(c, d)];
  const [abc, bcd] = [middle(ab, bc), middle(bc, cd)];
  const centre = middle(abc, bcd);
  return [...split([a, ab, abc, centre], halvings + 1), ...split([centre, bcd, cd, d], halvings + 1)];
}

/** An outline in device pixels, with its curves cut into those pieces. */
export function inPieces(outline: Outline): Outline {
  const figures = outline.figures.map((figure) => {
    const segments = figure.segments.flatMap((segment, index, all) => {
      if (segment.points.length === 2) return [segment];
      const numbers = [...(index ? all[index - 1].points.slice(-2) : figure.start), ...segment.points];
      const [a, b, c, d] = [0, 2, 4, 6].map((at) => new Point(numbers[at], numbers[at + 1]));
      return split([a, b, c, d]).map((piece, i, pieces) => ({
        ...segment,
        points: piece.slice(1).flatMap(({ x, y }) => [x, y]),
        isSmoothJoin: i < pieces.length - 1 || segment.isSmoothJoin,
      }));
    });
    return { ...figure, segments };
  });
  return { ...outline, figures };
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
            ...split([corners[corners.length - 1], pointAt(p, 0), pointAt(p, 2), pointAt(p, 4)]).map(
              ([, , , end]) => snapped(end),
            ),
          );
      }
      return corners;
    });
}
