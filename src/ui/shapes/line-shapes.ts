import { fillRule, optionalGeometry } from '../../paint/drawing/geometry.js';
import { EMPTY_OUTLINE, type Outline, polylineOutline } from '../../paint/drawing/outline.js';
import { collectionProperty, declareClass, PointCollection, property } from '../../properties/index.js';
import { length } from '../core/layout-values.js';
import { Shape } from './shape.js';

const layout = { affects: 'layout' } as const;

/** A straight line between two points. */
export class Line extends declareClass(
  'Line',
  Shape,
  { x1: property(length, 0), y1: property(length, 0), x2: property(length, 0), y2: property(length, 0) },
  layout,
) {
  protected trace(): Outline {
    return polylineOutline([this.x1, this.y1, this.x2, this.y2], false);
  }
}

const corners = () => ({
  points: collectionProperty(PointCollection),
  fillRule: property(fillRule, 'EvenOdd'),
});

function through({ points, fillRule }: Polyline | Polygon, isClosed: boolean): Outline {
  return polylineOutline(
    [...points].flatMap((point) => point.toArray()),
    isClosed,
    fillRule,
  );
}

/** An open line through points. */
export class Polyline extends declareClass('Polyline', Shape, corners(), layout) {
  protected trace(): Outline {
    return through(this, false);
  }
}

/** A closed shape through points. */
export class Polygon extends declareClass('Polygon', Shape, corners(), layout) {
  protected trace(): Outline {
    return through(this, true);
  }
}

/** Draws any geometry, such as `M 0,0 L 10,0 5,8 Z`. */
export class Path extends declareClass('Path', Shape, { data: property(optionalGeometry, null) }, layout) {
  protected trace(): Outline {
    return this.data?.outline ?? EMPTY_OUTLINE;
  }
}
