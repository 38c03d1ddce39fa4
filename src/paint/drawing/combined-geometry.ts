import { booleanOp, ClipType, FillRule, type Paths64, union } from 'clipper2-ts';
import { declareClass, enumeration, property } from '../../properties/index.js';
import { Geometry, optionalGeometry } from './geometry.js';
import { EMPTY_OUTLINE, filledPolygons, type Outline, outlineBounds, polylineFigure } from './outline.js';

const OPERATIONS = {
  Union: ClipType.Union,
  Intersect: ClipType.Intersection,
  Xor: ClipType.Xor,
  Exclude: ClipType.Difference,
};

/** Clipper works in integers. The two geometries are scaled to span about this many grid steps. */
const GRID = 2 ** 25;
/** How far, in grid steps, the straight lines that replace a curve may stray from it. */
const TOLERANCE = GRID * 1e-5;

/** The union, intersection or difference of two geometries. A pen follows the edge of the result. */
export class CombinedGeometry extends declareClass(
  'CombinedGeometry',
  Geometry,
  {
    geometryCombineMode: property(
      enumeration('GeometryCombineMode', ['Union', 'Intersect', 'Xor', 'Exclude']),
      'Union',
    ),
    geometry1: property(optionalGeometry, null),
    geometry2: property(optionalGeometry, null),
  },
  { positional: ['geometryCombineMode', 'geometry1', 'geometry2', 'transform'], affects: 'layout' },
) {
  trace(): Outline {
    const outlines = [this.geometry1, this.geometry2].map((geometry) => geometry?.outline ?? EMPTY_OUTLINE);
    const box = outlineBounds({ ...EMPTY_OUTLINE, figures: outlines.flatMap(({ figures }) => figures) });
    // A power of two, so that round coordinates come back exactly.
    const scale = 2 ** Math.floor(Math.log2(GRID / Math.max(box.width, box.height)));
    if (!(scale > 0 && scale < Infinity)) return EMPTY_OUTLINE;
    const [left, top] = [box.x, box.y].map((edge) => Math.round(edge * scale));

    const [first, second] = outlines.map((outline): Paths64 => {
      const polygons = filledPolygons(outline, TOLERANCE / scale).map((flat) =>
        Array.from({ length: flat.length / 2 }, (_, i) => ({
          x: Math.round(flat[2 * i] * scale) - left,
          y: Math.round(flat[2 * i + 1] * scale) - top,
        })),
      );
      return union(polygons, outline.fillRule === 'Nonzero' ? FillRule.NonZero : FillRule.EvenOdd);
    });
    const figures = booleanOp(OPERATIONS[this.geometryCombineMode], first, second, FillRule.NonZero).map(
      (polygon) =>
        polylineFigure(
          polygon.flatMap(({ x, y }) => [(x + left) / scale, (y + top) / scale]),
          true,
        ),
    );
    return { figures, fillRule: 'Nonzero' };
  }
}
