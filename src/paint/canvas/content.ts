import type { DrawingSink, Drawn } from '../drawing/drawings.js';
import { BitmapSource, type ImageSource, type TileBrush } from '../brushes/index.js';
import { layOutTile } from '../brushes/tile-brush.js';
import { matrixOf } from '../brushes/transforms.js';
import { boxFromUnit } from '../brushes/brush.js';
import { checkLimit } from '../../diagnostics/limits.js';
import { Matrix, Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { DependencyObject } from '../../properties/index.js';
import { bitmapTexture, WRAPS } from '../textures/bitmap-textures.js';
import { LARGEST_SIDE } from '../textures/mapping.js';
import type { DrawingContext } from '../painter/drawing-context.js';
import { clipTo, drawGeometry, fillBitmap, fillRect } from './fill.js';
import { countParts, inBrush, unlessBeingDrawn } from './nesting.js';
import { type Pattern, unfolded } from './patterns.js';

function drawingSink(context: DrawingContext): DrawingSink {
  const sink: DrawingSink = {
    drawGeometry: (brush, pen, geometry) => drawGeometry(context, brush, pen, geometry),
    drawImage: (source, rect) => drawImage(context, source, rect),
    drawGroup({ transform, clipGeometry, opacity, opacityMask, childBounds, children, partCount, location }) {
      checkLimit(context.limits, 'drawings', 1 + partCount, location);
      countParts(context, children.count, location);
      const mask = opacityMask && ((inner: DrawingContext) => fillRect(inner, opacityMask, childBounds));
      context.group(
        { transform: matrixOf(transform), ...(clipGeometry && clipTo(clipGeometry.outline)) },
        () =>
          context.group({ opacity, mask: mask ?? undefined }, () => {
            for (const child of children) child.drawTo(sink);
          }),
      );
    },
    drawMoved: (drawing, transform) => context.group({ transform }, () => drawing.drawTo(sink)),
  };
  return sink;
}

/** Draws an image, a drawing or an element in its own units. Where it meets itself, that part is left clear. */
export function drawContent(context: DrawingContext, content: DependencyObject): void {
  if (content instanceof BitmapSource) {
    if (content.bitmap) fillBitmap(context, bitmapTexture(content.bitmap), content.bounds);
    return;
  }
  const drawable = content as unknown as Drawn | { record(context: DrawingContext): void };
  inBrush(context, content, () => {
    if ('drawTo' in drawable) unlessBeingDrawn(context, content, () => drawable.drawTo(drawingSink(context)));
    else drawable.record(context);
  });
}

/** Stretches an image over a rectangle. */
export function drawImage(context: DrawingContext, source: ImageSource, rect: Rect): void {
  const unitFromImage = source.bounds.isEmpty ? undefined : boxFromUnit(source.bounds).inverse;
  if (!unitFromImage || rect.isEmpty) return;
  if (!context.clip) {
    context.fillRectangle([0, 0, 0, 0], rect);
    return;
  }
  context.group({ transform: unitFromImage.append(boxFromUnit(rect)) }, () => drawContent(context, source));
}

/** Draws an untiled brush's content directly, so that it stays sharp at any size. */
export function drawSingleTile(context: DrawingContext, brush: TileBrush, box: Rect): void {
  const { content } = brush;
  const layout = layOutTile(brush, box);
  if (!content || !layout) return;
  context.group({ transform: layout.shapeFromTile, clip: Rect.unit }, () =>
    context.group({ transform: layout.tileFromContent }, () => drawContent(context, content)),
  );
}

/** One tile, painted at the size that it has in the picture. */
export function tilePattern(context: DrawingContext, brush: TileBrush, box: Rect): Pattern | undefined {
  const { content } = brush;
  const layout = layOutTile(brush, box);
  if (!content || !layout?.shapeFromTile.inverse) return undefined;
  const { m11, m12, m21, m22 } = layout.shapeFromTile.append(context.matrix);
  const [width, height] = [Math.hypot(m11, m12), Math.hypot(m21, m22)].map((side) =>
    clamp(Math.ceil(side - 1e-6) || 1, 1, LARGEST_SIDE),
  );
  const tile = context.subpicture(width, height, (inner) =>
    inner.group({ transform: layout.tileFromContent.scale(width, height) }, () =>
      drawContent(inner, content),
    ),
  );
  const wraps = WRAPS[brush.tileMode];
  return {
    pixels: () => unfolded(tile, wraps),
    localFromPixel: new Matrix(1 / width, 0, 0, 1 / height).append(layout.shapeFromTile),
  };
}
