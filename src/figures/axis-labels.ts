// Places the ticks, labels and titles of the three axes in the picture. They are flat text, so they stay crisp and upright.
// Each axis is labelled along an edge of the box's outline and outside it, where no datum can be.
import { type Matrix3D, Point, Point3D, Rect, Vector } from '../math/index.js';
import type { Brush } from '../paint/brushes/brush.js';
import type { DrawingContext } from '../paint/painter/drawing-context.js';
import { fillWith } from '../paint/painter/fill.js';
import { CANVAS_SIZE, canvasText, type Typeface, useTypeface } from '../paint/text/fonts.js';
import { widthOf } from '../paint/text/measure.js';
import { LabelSpace } from '../scales/label-space.js';
import type { Tick } from './axis.js';

/** What one axis shows. The axis runs from `-half` to `half`. */
export interface AxisMarks {
  readonly half: number;
  readonly title: string;
  readonly ticks: readonly Tick[];
}

/** The fonts of the tick labels and of the titles. */
export interface AxisFonts {
  readonly size: number;
  readonly label: Typeface;
  readonly title: Typeface;
}

/** A line of text around its centre. */
export interface PlacedText {
  readonly text: string;
  readonly typeface: Typeface;
  readonly size: number;
  readonly center: Point;
  /** The unit vector along which the text reads. */
  readonly direction: Vector;
  /** Upright rectangles that cover the text. */
  readonly boxes: readonly Rect[];
}

/** One axis in the picture. */
export interface PlacedAxis {
  /** The axis's own line, and then its tick marks. */
  readonly lines: readonly (readonly [Point, Point])[];
  readonly texts: readonly PlacedText[];
}

/** An edge of the box's outline in the picture. */
interface Edge {
  readonly pointAt: (position: number) => Point;
  /** The unit vector in which the grid line at a position leaves the box. */
  readonly outwardAt: (position: number) => Vector;
  /** The unit vector at right angles to the edge, away from the box. */
  readonly normal: Vector;
}

// These lengths are in ems.
const [TICK_LENGTH, LABEL_GAP, TITLE_GAP, LINE_WIDTH, TITLE_SIZE] = [0.36, 0.36, 0.85, 0.07, 1.08];
/** Digits are about this high, and the middle of that height is put at a text's centre. */
const CAP_HEIGHT = 0.72;
/** An axis that is shorter than this points at the viewer, and is not labelled. */
const SHORTEST_EDGE = 1.5;
const LEVEL = new Vector(1, 0);
const dot = (first: Vector, second: Vector): number => Vector.dotProduct(first, second);

function project(toPicture: Matrix3D, point: readonly number[]): Point {
  const { x, y, z } = toPicture.transform(new Point3D(...point));
  return z >= 0 && z <= 1 ? new Point(x, y) : new Point(NaN, NaN);
}

/** The corners of the box in the picture. A corner behind the camera is NaN. */
export function cornersOf(axes: readonly AxisMarks[], toPicture: Matrix3D): Point[] {
  return Array.from({ length: 8 }, (_, corner) =>
    project(
      toPicture,
      axes.map(({ half }, axis) => (corner & (1 << axis) ? half : -half)),
    ),
  );
}

/** Of an axis's four edges, the lowest on the outline, or for z and other upright edges the leftmost. */
function edgeOf(
  axes: readonly AxisMarks[],
  axis: number,
  toPicture: Matrix3D,
  shortest: number,
): Edge | undefined {
  const corners = cornersOf(axes, toPicture);
  const edges = corners.flatMap((start, corner): Edge[] => {
    const along = corners[corner | (1 << axis)].subtract(start);
    if (!(along.length > shortest)) return [];
    const normal = [1, -1]
      .map((sign) => new Vector(-along.y, along.x).normalize().multiply(sign))
      .find((each) => corners.every((other) => dot(other.subtract(start), each) < 0.01));
    if (!normal) return [];
    const pointAt = (position: number, inward = -1): Point =>
      project(
        toPicture,
        axes.map(({ half }, i) =>
          i === axis ? position : (corner & (1 << i) ? half : -half) * (i === inward ? 0.5 : 1),
        ),
      );
    const outwardAt = (position: number): Vector => {
      const outward =
        axis === 2
          ? normal
          : pointAt(position)
              .subtract(pointAt(position, 1 - axis))
              .normalize();
      return dot(outward, normal) > 0.5 ? outward : normal;
    };
    return [{ pointAt, outwardAt, normal }];
  });
  const scoreOf = ({ normal }: Edge) =>
    axis === 2 || Math.abs(normal.y) < 0.02 ? 0.1 * normal.y - normal.x : normal.y;
  return edges.sort((first, second) => scoreOf(second) - scoreOf(first)).at(0);
}

function textAt(
  center: Point,
  text: string,
  typeface: Typeface,
  size: number,
  direction = LEVEL,
): PlacedText {
  const width = widthOf(typeface, text) * size;
  const pieces = direction === LEVEL ? 1 : Math.ceil(width / size) || 1;
  const [across, down] = [Math.abs(direction.x), Math.abs(direction.y)];
  const boxes = Array.from({ length: pieces }, (_, i) => {
    const { x, y } = center.add(direction.multiply(((i + 0.5) / pieces - 0.5) * width));
    return new Rect(x, y, 0, 0).inflate(
      ((across * width) / pieces + down * size) / 2,
      ((down * width) / pieces + across * size) / 2,
    );
  });
  return { text, typeface, size, center, direction, boxes };
}

/** Every label, or every second, third and so on, whichever is the most that do not touch. A label of zero is kept. */
function thinned(labels: readonly PlacedText[]): readonly PlacedText[] {
  const zero = Math.max(
    0,
    labels.findIndex(({ text }) => Number(text) === 0),
  );
  for (let stride = 1; ; stride++) {
    const kept = labels.filter((_, i) => (i - zero) % stride === 0);
    const touches = ({ boxes: [box], size }: PlacedText, i: number) =>
      !box.inflate(0.35 * size, 0.02 * size).intersect(kept[i].boxes[0]).isEmpty;
    if (!kept.slice(1).some(touches)) return kept;
  }
}

/** Places all three axes. Text that would leave `bounds` or overlap other text is left out. */
export function placeAxes(
  axes: readonly AxisMarks[],
  toPicture: Matrix3D,
  fonts: AxisFonts,
  bounds: Rect,
): PlacedAxis[] {
  const { size } = fonts;
  const space = new LabelSpace(bounds);
  const claim = ({ boxes }: PlacedText): boolean => {
    const isFree = boxes.every((box) => space.find([box], 0.3 * size, 0));
    if (isFree) for (const box of boxes) space.take(box);
    return isFree;
  };
  // All the labels are placed before any title, because a title can move outward and a label cannot.
  const labelled = [2, 0, 1].flatMap((axis) => {
    const edge = edgeOf(axes, axis, toPicture, SHORTEST_EDGE * size);
    if (!edge) return [];
    const { pointAt, outwardAt, normal } = edge;
    const { half, ticks, title } = axes[axis];
    const depthOf = (width: number) => Math.abs(normal.x) * width + Math.abs(normal.y) * CAP_HEIGHT * size;
    const clearance = (TICK_LENGTH + LABEL_GAP) * size;
    const labels = thinned(
      ticks.map(({ text, position }) => {
        const outward = outwardAt(position);
        const distance = (clearance + depthOf(widthOf(fonts.label, text) * size) / 2) / dot(outward, normal);
        return textAt(pointAt(position).add(outward.multiply(distance)), text, fonts.label, size);
      }),
    );
    const lines = ticks.map(
      ({ position }) =>
        [pointAt(position), pointAt(position).add(outwardAt(position).multiply(TICK_LENGTH * size))] as const,
    );
    const depth = clearance + depthOf(Math.max(0, ...labels.map(({ boxes }) => boxes[0].width)));
    return [
      {
        title,
        normal,
        depth,
        texts: labels.filter(claim),
        lines: [[pointAt(-half), pointAt(half)] as const, ...lines],
      },
    ];
  });
  return labelled.map(({ title, normal, depth, texts, lines }) => {
    const [start, end] = lines[0];
    const along = end.subtract(start);
    // A title reads from left to right, or upward. A symbol such as "x" is not turned.
    const isBackward = Math.abs(along.x) < 0.2 * along.length ? along.y > 0 : along.x < 0;
    const direction = title.length < 3 ? LEVEL : along.normalize().multiply(isBackward ? -1 : 1);
    const placed = [0, 1, 2, 3, 4].map((step) => {
      const distance = depth + (TITLE_GAP + 0.5 + step) * size;
      return textAt(
        start.add(along.multiply(0.5)).add(normal.multiply(distance)),
        title,
        fonts.title,
        TITLE_SIZE * size,
        direction,
      );
    });
    const shown = title ? placed.find(claim) : undefined;
    return { lines, texts: shown ? [...texts, shown] : texts };
  });
}

/** The rectangle around some points and all that some axes draw. */
export function boundsOf(axes: readonly PlacedAxis[], points: readonly Point[] = []): Rect {
  return [
    ...[...points, ...axes.flatMap(({ lines }) => lines.flat())].map(({ x, y }) => new Rect(x, y, 0, 0)),
    ...axes.flatMap(({ texts }) => texts.flatMap(({ boxes }) => boxes)),
  ].reduce((all, box) => all.union(box), Rect.empty);
}

/** Draws one axis. */
export function drawAxis(context: DrawingContext, axis: PlacedAxis, brush: Brush, fontSize: number): void {
  fillWith(context, brush, boundsOf([axis]).inflate(fontSize / 2), (canvas) => {
    for (const [start, end] of axis.lines) {
      canvas.moveTo(start.x, start.y);
      canvas.lineTo(end.x, end.y);
    }
    Object.assign(canvas, {
      strokeStyle: canvas.fillStyle,
      lineWidth: LINE_WIDTH * fontSize,
      lineCap: 'round',
      textAlign: 'center',
    });
    canvas.stroke();
    for (const { text, typeface, size, center, direction } of axis.texts) {
      const { x, y } = direction.multiply(size / CANVAS_SIZE);
      canvas.save();
      canvas.transform(x, y, -y, x, center.x, center.y);
      useTypeface(canvas, typeface.css);
      canvas.fillText(canvasText(typeface, text), 0, (CAP_HEIGHT * CANVAS_SIZE) / 2);
      canvas.restore();
    }
  });
}
