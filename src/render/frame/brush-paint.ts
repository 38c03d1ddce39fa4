import {
  type Brush,
  GradientBrush,
  LinearGradientBrush,
  RadialGradientBrush,
  SolidColorBrush,
  TileBrush,
} from '../../brushes/index.js';
import { InputError } from '../../diagnostics/index.js';
import { Rect } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import { linearMapper, radialMapper } from './textures/gradient-mappers.js';
import {
  type BrushPaint,
  type BrushTarget,
  CLEAR,
  type Mapper,
  premultiplied,
  type Rgba,
} from './textures/mapping.js';
import { tileMapper } from './textures/tile-mappers.js';

export { type BrushPaint, type BrushTarget, premultiplied, type Rgba } from './textures/mapping.js';

/** The colour of a brush that has only one, whatever it fills. */
export function solidTint(brush: Brush): Rgba | undefined {
  if (brush instanceof SolidColorBrush) return premultiplied(brush.color, brush.opacity);
  if (!(brush instanceof GradientBrush) || brush.gradientStops.count > 1) return undefined;
  return brush.gradientStops.count
    ? premultiplied(brush.gradientStops.get(0).color, brush.opacity)
    : CLEAR.tint;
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

const mappersOf = cached<Brush, WeakMap<Rect, Mapper>>(() => new WeakMap());

/**
 * Undefined where WPF abandons the pass, so that it leaves neither colour nor depth. The texture stays the
 * same object for as long as its content and size do.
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
