import { Rect } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import { type Brush, SolidColorBrush } from '../brushes/brush.js';
import { GradientBrush, LinearGradientBrush, RadialGradientBrush } from '../brushes/gradient-brushes.js';
import { premultiplied, type Rgba } from '../pixels.js';
import type { BrushPaint, BrushTarget, Mapper } from './mapping.js';
import { TileBrush } from '../brushes/tile-brush.js';
import { InputError } from '../../diagnostics/index.js';
import { linearMapper, radialMapper } from './gradient-mappers.js';
import { tileMapper } from './tile-mappers.js';

/** The colour of a solid brush, or of a gradient with fewer than two stops. Undefined for any other brush. */
export function solidTint(brush: Brush): Rgba | undefined {
  if (brush instanceof SolidColorBrush) return premultiplied(brush.color, brush.opacity);
  if (!(brush instanceof GradientBrush) || brush.gradientStops.count > 1) return undefined;
  const { gradientStops, opacity } = brush;
  return gradientStops.count ? premultiplied(gradientStops.get(0).color, opacity) : [0, 0, 0, 0];
}

const mappersOf = cached<Brush, WeakMap<Rect, Mapper>>(() => new WeakMap());

/**
 * A brush as a tint and a texture for one mesh. Undefined where WPF skips the pass, which then writes neither
 * colour nor depth. The texture stays the same object for as long as its content and size are unchanged.
 */
export function paintBrush(brush: Brush, target: () => BrushTarget): BrushPaint | undefined {
  const tint = solidTint(brush);
  if (tint) return { tint };
  const mesh = target();
  const { uvBounds } = mesh;
  const mappers = mappersOf(brush);
  let mapper = mappers.get(uvBounds);
  if (!mapper) mappers.set(uvBounds, (mapper = mapperFor(brush, uvBounds.isEmpty ? new Rect() : uvBounds)));
  return mapper(mesh);
}

function mapperFor(brush: Brush, box: Rect): Mapper {
  if (brush instanceof LinearGradientBrush) return linearMapper(brush, box);
  if (brush instanceof RadialGradientBrush) return radialMapper(brush, box);
  if (brush instanceof TileBrush) return tileMapper(brush, box);
  throw new InputError(`a ${brush.typeName} cannot be painted`, {
    location: brush.location,
    wayOut: "Derive it from one of WPF's brushes, such as DrawingBrush.",
  });
}
