import { Rect } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import type { Brush } from '../brushes/brush.js';
import type { Rgba } from '../pixels.js';
import type { BrushPaint, BrushTarget, Mapper } from './mapping.js';
import { InputError } from '../../diagnostics/index.js';

/** The colour of a solid brush, or of a gradient with fewer than two stops. Undefined for any other brush. */
export function solidTint(brush: Brush): Rgba | undefined {
  return brush.solidTint?.();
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
  if (brush.paintOn) return brush.paintOn(mesh);
  const { uvBounds } = mesh;
  const mappers = mappersOf(brush);
  let mapper = mappers.get(uvBounds);
  if (!mapper) mappers.set(uvBounds, (mapper = mapperFor(brush, uvBounds.isEmpty ? new Rect() : uvBounds)));
  return mapper(mesh);
}

function mapperFor(brush: Brush, box: Rect): Mapper {
  if (brush.createMapper) return brush.createMapper(box);
  throw new InputError(`a ${brush.typeName} cannot be painted`, {
    location: brush.location,
    wayOut: "Derive it from one of WPF's brushes, such as DrawingBrush.",
  });
}
