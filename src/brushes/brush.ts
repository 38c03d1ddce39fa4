import { Color, type ColorLike } from '../math/index.js';
import {
  declareClass,
  DependencyObject,
  double,
  nullable,
  property,
  type ValueType,
} from '../properties/index.js';

/** A brush, or a colour for a solid one. */
export type BrushLike = Brush | ColorLike;

export abstract class Brush extends declareClass(
  'Brush',
  DependencyObject,
  { opacity: property(double, 1) },
  { abstract: true },
) {
  static from(input: BrushLike): Brush {
    return input instanceof Brush ? input : new SolidColorBrush(input);
  }
}

export class SolidColorBrush extends declareClass(
  'SolidColorBrush',
  Brush,
  { color: property(Color, 'Transparent') },
  { positional: ['color'] },
) {}

/** The type of a property that holds a brush or nothing. */
export const optionalBrush: ValueType<Brush | null, BrushLike | null> = nullable(Brush);
