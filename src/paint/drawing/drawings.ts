import { Matrix, Point, Rect } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import {
  anything,
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  double,
  DoubleCollection,
  instanceOf,
  nullable,
  property,
} from '../../properties/index.js';
import { optionalBrush } from '../brushes/brush.js';
import { ImageSource, optionalImage } from '../brushes/images.js';
import { TileBrush } from '../brushes/tile-brush.js';
import { matrixOf, optionalTransform } from '../brushes/transforms.js';
import { optionalGeometry } from './geometry.js';
import { outlineBounds, transformOutline } from './outline.js';
import { optionalPen } from './pen.js';
import { checkLimit } from '../../diagnostics/limits.js';
import type { Draw, DrawingContext } from '../painter/drawing-context.js';
import { clipTo, drawOutline, fillRect } from '../painter/fill.js';
import { drawImage } from '../painter/tiles.js';
import { asksForNearestNeighbor } from '../render-options.js';

// A change invalidates layout, because an Image element takes its size from a DrawingImage.
const affects = 'layout';

/** Vector content with no layout of its own. */
export abstract class Drawing extends declareClass('Drawing', DependencyObject, {}, { abstract: true }) {
  /** The box around everything that the drawing draws. */
  abstract get bounds(): Rect;

  /** @internal Draws the drawing as the content of a brush or an image. */
  record(context: DrawingContext): void {
    context.drawUnlessRecursive(this, () => this.draw(context));
  }

  /** @internal */
  abstract draw(context: DrawingContext): void;
}

const optionalDrawing = nullable(instanceOf(Drawing));

/** A geometry, filled with a brush and outlined with a pen. */
export class GeometryDrawing extends declareClass(
  'GeometryDrawing',
  Drawing,
  {
    brush: property(optionalBrush, null),
    pen: property(optionalPen, null),
    geometry: property(optionalGeometry, null),
  },
  { positional: ['brush', 'pen', 'geometry'], affects },
) {
  get bounds(): Rect {
    return geometryDrawingBounds(this);
  }

  /** @internal */
  draw(context: DrawingContext): void {
    if (this.geometry) drawOutline(context, this.brush, this.pen, this.geometry.outline);
  }
}

const geometryDrawingBounds = cached(
  ({ brush, pen, geometry }: GeometryDrawing) =>
    ((brush ?? pen?.brush) && geometry?.getRenderBounds(pen)) ?? Rect.empty,
);

/** An image, stretched over a rectangle. */
export class ImageDrawing extends declareClass(
  'ImageDrawing',
  Drawing,
  { imageSource: property(optionalImage, null), rect: property(Rect, Rect.empty) },
  { positional: ['imageSource', 'rect'], affects },
) {
  get bounds(): Rect {
    return this.imageSource ? this.rect : Rect.empty;
  }

  /** @internal */
  draw(context: DrawingContext): void {
    if (this.imageSource) drawImage(context, this.imageSource, this.rect);
  }
}

export class DrawingCollection extends collectionOf('DrawingCollection', instanceOf(Drawing), affects) {}

/** Lines that WPF snaps to whole pixels. They are read, and change nothing. */
export class GuidelineSet extends declareClass('GuidelineSet', DependencyObject, {
  guidelinesX: collectionProperty(DoubleCollection),
  guidelinesY: collectionProperty(DoubleCollection),
}) {}

/** Draws its children in order. The result is masked and faded, then clipped, then transformed. */
export class DrawingGroup extends declareClass(
  'DrawingGroup',
  Drawing,
  {
    children: collectionProperty(DrawingCollection),
    opacityMask: property(optionalBrush, null),
    opacity: property(double, 1, { affects: 'values' }),
    clipGeometry: property(optionalGeometry, null),
    transform: property(optionalTransform, null),
    guidelineSet: property(nullable(instanceOf(GuidelineSet)), null, { affects: 'nothing' }),
    bitmapEffect: property(anything, null, { affects: 'nothing' }),
  },
  { content: 'children', positional: ['children'], affects },
) {
  /** The box around the group's children, before the group's own clip and transform. */
  get childBounds(): Rect {
    return childBoundsOf(this.children);
  }

  /** The number of drawings in the group, counting each use of a shared drawing. */
  get partCount(): number {
    return partCountOf(this.children);
  }

  get bounds(): Rect {
    const { childBounds, clipGeometry } = this;
    return matrixOf(this.transform).transformBounds(
      clipGeometry ? childBounds.intersect(clipGeometry.bounds) : childBounds,
    );
  }

  /** @internal */
  draw(context: DrawingContext): void {
    const { transform, clipGeometry, opacity, opacityMask, children, location } = this;
    checkLimit(context.limits, 'drawings', 1 + this.partCount, location);
    context.countDrawings?.(children.count, location);
    const mask: Draw | undefined = opacityMask
      ? (inner) => fillRect(inner, opacityMask, this.childBounds)
      : undefined;
    context.group({ transform: matrixOf(transform), ...(clipGeometry && clipTo(clipGeometry.outline)) }, () =>
      context.group({ opacity, mask, nearestNeighbor: asksForNearestNeighbor(this) }, () => {
        for (const child of children) child.draw(context);
      }),
    );
  }
}

function partsWithin(drawing: Drawing): number {
  if (drawing instanceof DrawingGroup) return drawing.partCount;
  return (drawing instanceof GeometryDrawing && drawing.geometry?.extraParts) || 0;
}

const partCountOf = cached((children: DrawingCollection): number =>
  children.items.reduce((sum, child) => sum + 1 + partsWithin(child), 0),
);

const childBoundsOf = cached((children: DrawingCollection) =>
  children.items.reduce((box, child) => box.union(child.bounds), Rect.empty),
);

/** Tight bounds visit every use of a shared drawing, so a group with more parts than this gets loose bounds instead. */
const MAX_PARTS_MEASURED = 100_000;

function boundsUnder(drawing: Drawing, matrix: Matrix, clip?: Rect): Rect {
  const clipped = (box: Rect) => clip?.intersect(box) ?? box;
  if (!(drawing instanceof DrawingGroup)) return clipped(shapeBoundsUnder(drawing, matrix));
  const { children, clipGeometry, transform } = drawing;
  const inner = matrixOf(transform).append(matrix);
  const innerClip = clipGeometry
    ? clipped(outlineBounds(transformOutline(clipGeometry.outline, inner)))
    : clip;
  return children.items.reduce((all, child) => all.union(boundsUnder(child, inner, innerClip)), Rect.empty);
}

function shapeBoundsUnder(drawing: Drawing, matrix: Matrix): Rect {
  const isSlanted = matrix.m12 !== 0 || matrix.m21 !== 0;
  if (!(isSlanted && drawing instanceof GeometryDrawing && drawing.geometry) || drawing.bounds.isEmpty)
    return matrix.transformBounds(drawing.bounds);
  const { geometry, pen } = drawing;
  const stroke = pen?.brush ? pen.stroke(geometry.outline).figures : [];
  const whole = { ...geometry.outline, figures: [...geometry.outline.figures, ...stroke] };
  return outlineBounds(transformOutline(whole, matrix));
}

/**
 * The box that brushes and images fit a drawing by. It surrounds the rotated shapes themselves, not their rotated
 * boxes.
 */
const tightBounds = cached((drawing: Drawing) =>
  partsWithin(drawing) > MAX_PARTS_MEASURED ? drawing.bounds : boundsUnder(drawing, Matrix.identity),
);

/** A drawing, for wherever an image can go. */
export class DrawingImage extends declareClass(
  'DrawingImage',
  ImageSource,
  { drawing: property(optionalDrawing, null) },
  { positional: ['drawing'], affects },
) {
  get bounds(): Rect {
    const { width, height, isEmpty } = this.drawing ? tightBounds(this.drawing) : Rect.empty;
    return isEmpty ? Rect.empty : new Rect(0, 0, width, height);
  }

  override get viewboxOrigin(): Point {
    const { x, y } = this.drawing ? tightBounds(this.drawing) : new Point();
    return new Point(x, y);
  }

  /** @internal */
  record(context: DrawingContext): void {
    const { x, y } = this.viewboxOrigin;
    const transform = Matrix.identity.translate(-x, -y);
    context.drawUnlessRecursive(this, () => context.group({ transform }, () => this.drawing?.draw(context)));
  }
}

/** Shows a drawing, as sharp as the view needs. */
export class DrawingBrush extends declareClass(
  'DrawingBrush',
  TileBrush,
  { drawing: property(optionalDrawing, null) },
  { positional: ['drawing'] },
) {
  get content(): Drawing | null {
    return this.drawing;
  }

  get contentBounds(): Rect {
    return this.drawing ? tightBounds(this.drawing) : Rect.empty;
  }
}
