import { Color, type ColorLike, Matrix, type Rect } from '../../math/index.js';
import {
  declareClass,
  DependencyObject,
  double,
  enumeration,
  nullable,
  property,
  type ValueType,
} from '../../properties/index.js';
import type { DrawingContext } from '../painter/drawing-context.js';
import type { FilledShape } from '../painter/fill.js';
import { premultiplied, type Rgba } from '../pixels.js';
import type { BrushPaint, BrushTarget, Mapper } from '../textures/mapping.js';
import { matrixOf, optionalTransform, Transform } from './transforms.js';

/** A brush, or a colour for a solid one. */
export type BrushLike = Brush | ColorLike;

/** Gives a colour to each point of a plane. On a mesh, that is the plane of its texture coordinates. */
export abstract class Brush extends declareClass(
  'Brush',
  DependencyObject,
  {
    opacity: property(double, 1),
    /** Acts in the unit square of the box being filled, before `transform`. */
    relativeTransform: property(optionalTransform, Transform.identity),
    transform: property(optionalTransform, Transform.identity),
  },
  { abstract: true },
) {
  static from(input: BrushLike): Brush {
    return input instanceof Brush ? input : new SolidColorBrush(input);
  }

  // Each kind of brush brings its own painting code, so that a page downloads only the kinds that it uses.

  /** @internal The brush's premultiplied colour, if that is the same everywhere. */
  solidTint?(): Rgba | undefined;

  /** @internal Fills a 2D shape. This is called only if the brush has no solid tint. */
  fillShape?(context: DrawingContext, shape: FilledShape): void;

  /** @internal Makes textures for a box of texture coordinates. This is called only if the brush has no solid tint. */
  createMapper?(box: Rect): Mapper;

  /** @internal Takes the place of `createMapper` on a brush that has nothing to keep for each box. */
  paintOn?(target: BrushTarget): BrushPaint;
}

/** One colour. Wherever a brush is expected, a colour may be given instead. */
export class SolidColorBrush extends declareClass(
  'SolidColorBrush',
  Brush,
  { color: property(Color, 'Transparent') },
  { positional: ['color'] },
) {
  /** @internal */
  override solidTint(): Rgba {
    return premultiplied(this.color, this.opacity);
  }
}

/** The type of a property that holds a brush or nothing. */
export const optionalBrush: ValueType<Brush | null, BrushLike | null> = nullable(Brush);

/** Whether a brush's coordinates are absolute, or fractions of the box that the brush fills. */
export const brushMappingMode = enumeration('BrushMappingMode', ['Absolute', 'RelativeToBoundingBox']);

/** The transform that maps the unit square onto a box. */
export function boxFromUnit({ x, y, width, height }: Rect): Matrix {
  return new Matrix(width, 0, 0, height, x, y);
}

/** A brush's two transforms combined, for filling `box`. If the box has no area, RelativeTransform is left out. */
export function shapeFromBrush(brush: Brush, box: Rect): Matrix {
  const [relative, absolute] = [matrixOf(brush.relativeTransform), matrixOf(brush.transform)];
  const unitFromBox = relative.isIdentity ? undefined : boxFromUnit(box).inverse;
  return unitFromBox?.append(relative).append(boxFromUnit(box)).append(absolute) ?? absolute;
}
