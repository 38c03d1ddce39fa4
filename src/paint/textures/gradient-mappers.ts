import { boxFromUnit } from '../brushes/brush.js';
import type { GradientBrush, LinearGradientBrush, RadialGradientBrush } from '../brushes/index.js';
import { Matrix, type Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { Texture } from '../pixels.js';
import { focusOf, lineFromShape, paintRadial, shapeFromCircle } from './gradient-fields.js';
import { collapsedColor, bakedOpacity, tintOpacity, paintRamp, rampShape, texelAt } from './gradient-ramp.js';
import {
  type BrushPaint,
  bySpan,
  CLEAR,
  density,
  faded,
  LARGEST_SIDE,
  type Mapper,
  NO_CUT,
  spanOf,
} from './mapping.js';
import { keyOf, texturesOf } from './texture-cache.js';

/** A cache key for the settings, apart from the stops, that decide a gradient's colours. */
function styleOf(brush: GradientBrush): string {
  return [brush.spreadMethod, brush.colorInterpolationMode, bakedOpacity(brush)].join();
}

function collapsed(brush: GradientBrush): Mapper {
  const paint = { tint: faded(tintOpacity(brush), collapsedColor(brush)) };
  return () => paint;
}

/** A linear gradient is one row of texels, about as many as it is pixels long. */
export function linearMapper(brush: LinearGradientBrush, box: Rect): Mapper {
  const line = lineFromShape(brush, box);
  if (!line) return collapsed(brush);
  const byShape = new Map<number, BrushPaint>();
  return (target) => {
    const span = spanOf(target);
    const length = 1 / Math.hypot(line.m11 / density(span, box.width), line.m21 / density(span, box.height));
    const shape = rampShape(brush, length || 0, false);
    // Only the narrowest ramp has a margin, so one number can tell all the shapes apart.
    const size = shape.margin ? -shape.margin : shape.width;
    let paint = byShape.get(size);
    if (!paint) {
      const key = [styleOf(brush), size].join();
      const texture = texturesOf(brush.gradientStops).get(target, key, () => paintRamp(brush, shape));
      const [start, end] = [0, 1].map((offset) => texelAt(offset, shape) / shape.width);
      const mapping = line.append(new Matrix(end - start, 0, 0, 0, start, 0.5));
      paint = { tint: faded(tintOpacity(brush)), textured: { texture, mapping, cut: NO_CUT } };
      byShape.set(size, paint);
    }
    return paint;
  };
}

/** A radial gradient is painted over the whole box, at about the size that the mesh has in the picture. */
export function radialMapper(brush: RadialGradientBrush, box: Rect): Mapper {
  const mapping = boxFromUnit(box).inverse;
  if (!mapping) return () => CLEAR;
  const unitFromCircle = shapeFromCircle(brush, box).append(mapping);
  if (!unitFromCircle.inverse) return collapsed(brush);
  const numbers = keyOf([...unitFromCircle.toArray(), ...focusOf(brush).toArray()]);
  const key = [styleOf(brush), numbers].join();
  const tint = faded(tintOpacity(brush));
  return bySpan((span, target) => {
    const side = clamp(span, 1, LARGEST_SIDE);
    const texture = texturesOf(brush.gradientStops).get(target, `${side},${key}`, (): Texture => {
      const data = paintRadial(brush, unitFromCircle.scale(side), side, side);
      return { width: side, height: side, data, wrapU: 'clamp', wrapV: 'clamp', mipmapped: false };
    });
    return { tint, textured: { texture, mapping, cut: NO_CUT } };
  });
}
