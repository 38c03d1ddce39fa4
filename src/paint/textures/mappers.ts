import { type Brush, LinearGradientBrush, RadialGradientBrush, TileBrush } from '../brushes/index.js';
import { InputError } from '../../diagnostics/index.js';
import type { Rect } from '../../math/index.js';
import { linearMapper, radialMapper } from './gradient-mappers.js';
import type { Mapper } from './mapping.js';
import { tileMapper } from './tile-mappers.js';

export function mapperFor(brush: Brush, box: Rect): Mapper {
  if (brush instanceof LinearGradientBrush) return linearMapper(brush, box);
  if (brush instanceof RadialGradientBrush) return radialMapper(brush, box);
  if (brush instanceof TileBrush) return tileMapper(brush, box);
  throw new InputError(`a ${brush.typeName} cannot be painted`, {
    location: brush.location,
    wayOut: "Derive it from one of WPF's brushes, such as DrawingBrush.",
  });
}
