import { Color, type ColorLike, Point, type PointLike, type Rect } from '../../math/index.js';
import { toRadians } from '../../math/scalars.js';
import type { Init } from '../../properties/declare-class.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  double,
  enumeration,
  instanceOf,
  property,
} from '../../properties/index.js';
import type { DrawingContext } from '../painter/drawing-context.js';
import type { FilledShape } from '../painter/fill.js';
import { fillWithPattern, linearPattern, radialPattern } from '../painter/patterns.js';
import { premultiplied, type Rgba } from '../pixels.js';
import { linearMapper, radialMapper } from '../textures/gradient-mappers.js';
import { tintOpacity } from '../textures/gradient-ramp.js';
import type { Mapper } from '../textures/mapping.js';
import { Brush, brushMappingMode } from './brush.js';

/** A colour, and its offset along a gradient. */
export class GradientStop extends declareClass(
  'GradientStop',
  DependencyObject,
  { color: property(Color, 'Transparent'), offset: property(double, 0) },
  { positional: ['color', 'offset'] },
) {}

export class GradientStopCollection extends collectionOf(
  'GradientStopCollection',
  instanceOf(GradientStop),
  'values',
) {}

/** The base of brushes that blend between stops. */
export abstract class GradientBrush extends declareClass(
  'GradientBrush',
  Brush,
  {
    gradientStops: collectionProperty(GradientStopCollection),
    mappingMode: property(brushMappingMode, 'RelativeToBoundingBox'),
    spreadMethod: property(enumeration('GradientSpreadMethod', ['Pad', 'Reflect', 'Repeat']), 'Pad'),
    colorInterpolationMode: property(
      enumeration('ColorInterpolationMode', ['ScRgbLinearInterpolation', 'SRgbLinearInterpolation']),
      'SRgbLinearInterpolation',
    ),
  },
  { abstract: true, content: 'gradientStops' },
) {
  /** @internal A gradient with fewer than two stops has one colour. */
  override solidTint(): Rgba | undefined {
    const { gradientStops, opacity } = this;
    if (gradientStops.count > 1) return undefined;
    return gradientStops.count ? premultiplied(gradientStops.get(0).color, opacity) : [0, 0, 0, 0];
  }
}

type Stops = [stops: Iterable<GradientStop>] | [start: ColorLike, end: ColorLike];

/** WPF's constructors take two colours wherever they take the stops. */
function withStops(args: unknown[]): unknown[] {
  const [start, end, ...rest] = args;
  if (typeof start !== 'string' && !(start instanceof Color)) return args;
  return [[new GradientStop(start, 0), new GradientStop(end as ColorLike, 1)], ...rest];
}

const line = { startPoint: property(Point, [0, 0]), endPoint: property(Point, [1, 1]) };

/**
 * Blends along the line from `startPoint` to `endPoint`.
 * @example new LinearGradientBrush('Red', 'Blue', 90)
 */
export class LinearGradientBrush extends declareClass('LinearGradientBrush', GradientBrush, line, {
  positional: ['gradientStops', 'startPoint', 'endPoint'],
}) {
  constructor(
    ...args:
      | [init?: Init<typeof GradientBrush.properties & typeof line>]
      | [...Stops, angle?: number]
      | [...Stops, start: PointLike, end: PointLike]
  ) {
    const values = withStops(args);
    if (typeof values[1] === 'number') {
      const angle = toRadians(values[1]);
      values.splice(1, 1, [0, 0], [Math.cos(angle), Math.sin(angle)]);
    }
    super(...(values as []));
  }

  /** @internal */
  override fillShape(_: DrawingContext, shape: FilledShape): void {
    fillWithPattern(shape, linearPattern(this, shape.box, shape.view), tintOpacity(this));
  }

  /** @internal */
  override createMapper(box: Rect): Mapper {
    return linearMapper(this, box);
  }
}

const ellipse = {
  center: property(Point, [0.5, 0.5]),
  /** The point at which the gradient has offset 0. Offset 1 lies on the ellipse around `center`. */
  gradientOrigin: property(Point, [0.5, 0.5]),
  radiusX: property(double, 0.5),
  radiusY: property(double, 0.5),
};

/** Blends from `gradientOrigin` out to an ellipse. */
export class RadialGradientBrush extends declareClass('RadialGradientBrush', GradientBrush, ellipse, {
  positional: ['gradientStops'],
}) {
  constructor(...args: [init?: Init<typeof GradientBrush.properties & typeof ellipse>] | Stops) {
    super(...(withStops(args) as []));
  }

  /** @internal */
  override fillShape(context: DrawingContext, shape: FilledShape): void {
    context.countPattern?.(shape.view.area);
    fillWithPattern(shape, radialPattern(this, shape.box, shape.view), tintOpacity(this));
  }

  /** @internal */
  override createMapper(box: Rect): Mapper {
    return radialMapper(this, box);
  }
}
