import { Point, type PointLike, Rect } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  double,
  enumeration,
  nullable,
  property,
  type ValueType,
} from '../../properties/index.js';
import { checkUses } from '../../properties/uses.js';
import { notA } from '../../properties/value-types.js';
import { matrixOf, optionalTransform, Transform } from '../brushes/transforms.js';
import {
  ellipseOutline,
  type Outline,
  outlineBounds,
  outlineContains,
  polylineOutline,
  rectangleOutline,
  transformOutline,
} from './outline.js';
import { outlineOfCommands, parsePath } from './path-syntax.js';
import type { Pen } from './pen.js';

/** A geometry, or a path such as "M 0,0 L 10,0 5,8 Z". */
export type GeometryLike = Geometry | string;

// A change invalidates layout, because a Path element takes its size from its geometry.
const affects = 'layout';

const SEGMENTS_PER_PART = 20;

/** Decides which areas of an overlapping outline are inside. */
export const fillRule = enumeration('FillRule', ['EvenOdd', 'Nonzero']);

/** A region of the plane, and the lines around it. */
export abstract class Geometry extends declareClass(
  'Geometry',
  DependencyObject,
  { transform: property(optionalTransform, Transform.identity) },
  { abstract: true, affects },
) {
  static from(input: GeometryLike): Geometry {
    if (input instanceof Geometry) return input;
    if (typeof input !== 'string') throw notA('Geometry', input);
    return StreamGeometry.parse(input);
  }

  /** Returns the geometry's lines and curves before its transform. Callers should read `outline`, which is cached. */
  abstract trace(): Outline;

  /** The geometry's lines and curves, after its transform. */
  get outline(): Outline {
    return outlineOf(this);
  }

  get bounds(): Rect {
    return boundsOf(this);
  }

  /** How many extra drawings the geometry counts as against the limits: one for every 20 lines and curves. */
  get extraParts(): number {
    return extraPartsOf(this);
  }

  /** Returns the box around the geometry and the stroke that `pen` would draw along it. */
  getRenderBounds(pen: Pen | null): Rect {
    return pen?.brush ? this.bounds.union(outlineBounds(pen.stroke(this.outline))) : this.bounds;
  }

  fillContains(point: PointLike): boolean {
    return outlineContains(this.outline, Point.from(point));
  }

  strokeContains(pen: Pen | null, point: PointLike): boolean {
    return pen !== null && outlineContains(pen.stroke(this.outline), Point.from(point));
  }
}

const outlineOf = cached((geometry: Geometry) =>
  transformOutline(geometry.trace(), matrixOf(geometry.transform)),
);
const extraPartsOf = cached(({ outline }: Geometry) =>
  Math.floor(outline.figures.reduce((sum, { segments }) => sum + segments.length, 0) / SEGMENTS_PER_PART),
);
const boundsOf = cached((geometry: Geometry) => outlineBounds(geometry.outline));

/** The type of a property that holds a 2D geometry or nothing. */
export const optionalGeometry: ValueType<Geometry | null, GeometryLike | null> = nullable(Geometry);

/** A path read from text, whose points cannot be changed. */
export class StreamGeometry extends declareClass(
  'StreamGeometry',
  Geometry,
  { fillRule: property(fillRule, 'EvenOdd') },
  { affects },
) {
  private figures: Outline['figures'] = [];

  static parse(text: string): StreamGeometry {
    const { commands, fillRule } = parsePath(text);
    const geometry = new StreamGeometry({ fillRule });
    geometry.figures = outlineOfCommands(commands, fillRule).figures;
    return geometry;
  }

  trace(): Outline {
    return { figures: this.figures, fillRule: this.fillRule };
  }

  override clone(): this {
    return Object.assign(super.clone(), { figures: this.figures });
  }
}

/** A straight line between two points. */
export class LineGeometry extends declareClass(
  'LineGeometry',
  Geometry,
  { startPoint: property(Point, [0, 0]), endPoint: property(Point, [0, 0]) },
  { positional: ['startPoint', 'endPoint', 'transform'], affects },
) {
  trace(): Outline {
    return polylineOutline([...this.startPoint.toArray(), ...this.endPoint.toArray()], false);
  }
}

/** An upright rectangle, whose corners may be round. */
export class RectangleGeometry extends declareClass(
  'RectangleGeometry',
  Geometry,
  { rect: property(Rect, Rect.empty), radiusX: property(double, 0), radiusY: property(double, 0) },
  { positional: ['rect', 'radiusX', 'radiusY', 'transform'], affects },
) {
  trace(): Outline {
    return rectangleOutline(this.rect, [this.radiusX, this.radiusY]);
  }
}

/** An upright ellipse, by its centre and radii. */
export class EllipseGeometry extends declareClass(
  'EllipseGeometry',
  Geometry,
  { center: property(Point, [0, 0]), radiusX: property(double, 0), radiusY: property(double, 0) },
  { positional: ['center', 'radiusX', 'radiusY', 'transform'], affects },
) {
  trace(): Outline {
    const { x, y } = this.center;
    return ellipseOutline(new Rect(x, y).inflate(Math.abs(this.radiusX), Math.abs(this.radiusY)));
  }
}

export class GeometryCollection extends collectionOf<Geometry, GeometryLike>(
  'GeometryCollection',
  Geometry,
  affects,
) {}

/** Fills its children as one shape, so that where they overlap its fill rule decides. */
export class GeometryGroup extends declareClass(
  'GeometryGroup',
  Geometry,
  { children: collectionProperty(GeometryCollection), fillRule: property(fillRule, 'EvenOdd') },
  { content: 'children', positional: ['children'], affects },
) {
  trace(): Outline {
    checkUses(this, () => this.children.items.reduce((sum, child) => sum + child.extraParts, 0));
    return {
      figures: this.children.items.flatMap((child) => child.outline.figures),
      fillRule: this.fillRule,
    };
  }
}
