import { type Brush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { Rect } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import { premultiplied, type Rgba } from './alpha.js';
import { mapperFor, plainGradientTint } from '../../paint/textures/mappers.js';
import type { BrushPaint, BrushTarget, Mapper } from '../../paint/textures/mapping.js';

export { type BrushPaint, type BrushTarget, premultiplied, type Rgba };

/** The colour of a brush that has only one, whatever it fills. */
export function solidTint(brush: Brush): Rgba | undefined {
  if (brush instanceof SolidColorBrush) return premultiplied(brush.color, brush.opacity);
  return plainGradientTint(brush);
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
