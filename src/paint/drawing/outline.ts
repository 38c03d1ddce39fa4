import { type Matrix, type Point, Rect } from '../../math/index.js';

export type FillRule = 'EvenOdd' | 'Nonzero';

/** A straight line (x, y) or a cubic Bézier curve (three times x, y) from where the last one ended. */
export interface Segment {
  readonly points: readonly number[];
  /** The segment is not stroked. */
  readonly isGap?: boolean;
  /** The corner at the segment's end is rounded, whatever the pen's join. */
  readonly isSmoothJoin?: boolean;
}

/** Connected segments. */
export interface Figure {
  readonly start: readonly number[];
  readonly segments: readonly Segment[];
  readonly isClosed: boolean;
  /** The figure is stroked but not filled. */
  readonly isHollow?: boolean;
}

/** A geometry as immutable data: figures of lines and cubic curves. */
export interface Outline {
  readonly figures: readonly Figure[];
  readonly fillRule: FillRule;
}

/** An outline with no figures. */
export const EMPTY_OUTLINE: Outline = { figures: [], fillRule: 'EvenOdd' };

/** Splits flat x, y numbers into segments of `length` numbers each. Leftovers are dropped. */
export function segmentsOf(numbers: ArrayLike<number>, length: 2 | 6, from = 0): Segment[] {
  return Array.from({ length: Math.floor((numbers.length - from) / length) }, (_, segment) => ({
    points: Array.from({ length }, (_, i) => numbers[from + segment * length + i]),
  }));
}

/** A figure of straight lines through flat x, y numbers. */
export function polylineFigure(numbers: ArrayLike<number>, isClosed: boolean): Figure {
  return { start: [numbers[0], numbers[1]], segments: segmentsOf(numbers, 2, 2), isClosed };
}

/** Straight lines through flat x, y numbers. */
export function polylineOutline(
  numbers: ArrayLike<number>,
  isClosed: boolean,
  fillRule: FillRule = 'EvenOdd',
): Outline {
  return { figures: numbers.length < 2 ? [] : [polylineFigure(numbers, isClosed)], fillRule };
}

/** How far from a corner the control points of a quarter ellipse lie, in radii. */
const CORNER_INSET = 1 - (4 / 3) * (Math.SQRT2 - 1);

/**
 * A rectangle with round corners. `radii` is either one x, y pair for all corners, which is limited to half of
 * each side, or a pair for each corner, clockwise from the top left.
 */
export function rectangleOutline(rect: Rect, radii: readonly number[] = [0, 0]): Outline {
  if (rect.isEmpty) return EMPTY_OUTLINE;
  const { x: left, y: top, right, bottom } = rect;
  if (radii.length === 2) {
    if (!radii[0] || !radii[1])
      return polylineOutline([left, top, right, top, right, bottom, left, bottom], true);
    const both = [rect.width, rect.height].map((side, i) => Math.min(Math.abs(radii[i]), side / 2));
    return rectangleOutline(rect, [...both, ...both, ...both, ...both]);
  }
  const [ax, ay, bx, by, cx, cy, dx, dy] = radii;
  const k = CORNER_INSET;
  const pieces = [
    [left, top + k * ay, left + k * ax, top, left + ax, top],
    [right - bx, top],
    [right - k * bx, top, right, top + k * by, right, top + by],
    [right, bottom - cy],
    [right, bottom - k * cy, right - k * cx, bottom, right - cx, bottom],
    [left + dx, bottom],
    [left + k * dx, bottom, left, bottom - k * dy, left, bottom - dy],
  ];
  const segments = pieces.map((points) => ({ points }));
  return { figures: [{ start: [left, top + ay], segments, isClosed: true }], fillRule: 'EvenOdd' };
}

/** The ellipse that fits a box, clockwise from its right end. */
export function ellipseOutline(rect: Rect): Outline {
  if (rect.isEmpty) return EMPTY_OUTLINE;
  const { x: left, y: top, right, bottom } = rect;
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const [dx, dy] = [rect.width, rect.height].map((side) => (CORNER_INSET * side) / 2);
  const segments = [
    [right, bottom - dy, right - dx, bottom, x, bottom],
    [left + dx, bottom, left, bottom - dy, left, y],
    [left, top + dy, left + dx, top, x, top],
    [right - dx, top, right, top + dy, right, y],
  ].map((points) => ({ points, isSmoothJoin: true }));
  return { figures: [{ start: [right, y], segments, isClosed: true }], fillRule: 'EvenOdd' };
}

/** The rectangle that the outline fills, if the outline is a single axis-aligned rectangle. */
export function rectangleOf(outline: Outline): Rect | undefined {
  if (outline.figures.length !== 1) return undefined;
  const [{ start, segments, isHollow }] = outline.figures;
  if (isHollow || segments.length > 4 || segments.some(({ points }) => points.length > 2)) return undefined;
  const [a, b, c, d = start, end = start] = [start, ...segments.map(({ points }) => points)];
  if (segments.length < 3 || end[0] !== a[0] || end[1] !== a[1]) return undefined;
  const turnsSquare = (i: number) =>
    a[i] === b[i] && b[1 - i] === c[1 - i] && c[i] === d[i] && d[1 - i] === a[1 - i];
  return turnsSquare(0) || turnsSquare(1) ? outlineBounds(outline) : undefined;
}

/** The outline with all of its points transformed. */
export function transformOutline(outline: Outline, matrix: Matrix): Outline {
  if (matrix.isIdentity) return outline;
  const { m11, m12, m21, m22, offsetX, offsetY } = matrix;
  const move = (points: readonly number[]) =>
    points.map((value, i) =>
      i % 2 ? points[i - 1] * m12 + value * m22 + offsetY : value * m11 + points[i + 1] * m21 + offsetX,
    );
  const figures = outline.figures.map((figure) => ({
    ...figure,
    start: move(figure.start),
    segments: figure.segments.map((segment) => ({ ...segment, points: move(segment.points) })),
  }));
  return { ...outline, figures };
}

/** One coordinate of a cubic Bézier curve at parameter `t`. */
export function bezierAt(a: number, b: number, c: number, d: number, t: number): number {
  const s = 1 - t;
  return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/** The local minima and maxima of one coordinate of a cubic curve. */
function extremaOf(p0: number, p1: number, p2: number, p3: number): number[] {
  const [a, b, c] = [p3 - p0 + 3 * (p1 - p2), 2 * (p0 - 2 * p1 + p2), p1 - p0];
  // This form of the quadratic formula also holds as `a` goes to zero.
  const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(b * b - 4 * a * c)) / 2;
  return [q / a, c / q].filter((t) => t > 0 && t < 1).map((t) => bezierAt(p0, p1, p2, p3, t));
}

/** The exact box around the curves themselves. Empty if a coordinate is not a number. */
export function outlineBounds({ figures }: Outline): Rect {
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (const axis of [0, 1]) {
    const include = (value: number) => {
      low[axis] = Math.min(low[axis], value);
      high[axis] = Math.max(high[axis], value);
    };
    for (const { start, segments } of figures) {
      let last = start[axis];
      include(last);
      for (const { points } of segments) {
        if (points.length === 6)
          extremaOf(last, points[axis], points[axis + 2], points[axis + 4]).forEach(include);
        include((last = points[points.length - 2 + axis]));
      }
    }
  }
  return Rect.fromEdges(low[0], low[1], high[0], high[1]);
}

/** A distance too small to matter in an outline of this size. */
export function fineTolerance(outline: Outline): number {
  const { width, height } = outlineBounds(outline);
  return Math.max(width, height) * 1e-6 || 1e-9;
}

const MAX_STEPS = 1024;

/** Flattens a segment that starts at (x, y) to lines within `tolerance`. Returns the x, y of each line's end. */
export function flattenSegment(
  x: number,
  y: number,
  { points }: Segment,
  tolerance: number,
): readonly number[] {
  if (points.length === 2) return points;
  const [x1, y1, x2, y2, x3, y3] = points;
  const bend = Math.max(
    Math.hypot(x - 2 * x1 + x2, y - 2 * y1 + y2),
    Math.hypot(x1 - 2 * x2 + x3, y1 - 2 * y2 + y3),
  );
  const steps = Math.min(Math.ceil(Math.sqrt((0.75 * bend) / tolerance)), MAX_STEPS) || 1;
  const flat: number[] = [];
  for (let step = 1; step <= steps; step++)
    flat.push(bezierAt(x, x1, x2, x3, step / steps), bezierAt(y, y1, y2, y3, step / steps));
  return flat;
}

/** The filled figures as polygons of flat x, y numbers. */
export function filledPolygons({ figures }: Outline, tolerance: number): number[][] {
  return figures
    .filter(({ isHollow }) => !isHollow)
    .map(({ start, segments }) => {
      const flat = [...start];
      for (const segment of segments)
        flat.push(...flattenSegment(flat[flat.length - 2], flat[flat.length - 1], segment, tolerance));
      return flat;
    });
}

/** Whether filling the outline covers the point. Its edge counts as inside. */
export function outlineContains(outline: Outline, { x, y }: Point): boolean {
  let winding = 0;
  for (const flat of filledPolygons(outline, fineTolerance(outline))) {
    for (let to = 0, from = flat.length - 2; to < flat.length; from = to, to += 2) {
      const [ax, ay, bx, by] = [flat[from] - x, flat[from + 1] - y, flat[to] - x, flat[to + 1] - y];
      const side = ax * by - ay * bx;
      if (side === 0 && ax * bx + ay * by <= 0) return true;
      if (ay <= 0 && by > 0 && side > 0) winding++;
      else if (ay > 0 && by <= 0 && side < 0) winding--;
    }
  }
  return outline.fillRule === 'Nonzero' ? winding !== 0 : winding % 2 !== 0;
}
