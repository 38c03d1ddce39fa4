import {
  type Brush,
  GradientBrush,
  LinearGradientBrush,
  RadialGradientBrush,
  TileBrush,
} from '../brushes/index.js';
import { InputError } from '../../diagnostics/index.js';
import type { Rect } from '../../math/index.js';
import { premultiplied, type Rgba } from '../../render/frame/alpha.js';
import { linearMapper, radialMapper } from './gradient-mappers.js';
import { CLEAR, type Mapper } from './mapping.js';
import { tileMapper } from './tile-mappers.js';

/** The colour of a gradient with fewer than two stops. */
export function plainGradientTint(brush: Brush): Rgba | undefined {
  if (!(brush instanceof GradientBrush) || brush.gradientStops.count > 1) return undefined;
  return brush.gradientStops.count
    ? premultiplied(brush.gradientStops.get(0).color, brush.opacity)
    : CLEAR.tint;
}

export function mapperFor(brush: Brush, box: Rect): Mapper {
  if (brush instanceof LinearGradientBrush) return linearMapper(brush, box);
  if (brush instanceof RadialGradientBrush) return radialMapper(brush, box);
  if (brush instanceof TileBrush) return tileMapper(brush, box);
  throw new InputError(`a ${brush.typeName} cannot be painted`, {
    location: brush.location,
    wayOut: "Derive it from one of WPF's brushes, such as DrawingBrush.",
  });
}
