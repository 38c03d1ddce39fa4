import { Point3D, type Point3DLike } from '../../math/index.js';
import { checkDivisions } from '../../mesh/parameters.js';
import { bezierAt } from '../../paint/drawing/outline.js';

/** Helix's smooth curve through points. */
export const CanonicalSplineHelper = {
  /**
   * Points along a cardinal spline, about `tolerance` apart. The tangent at each given point is the vector between
   * its neighbours, times its tension. As in Helix, the result starts one step after the first point.
   */
  createSpline(
    given: Iterable<Point3DLike> | null,
    tension = 0.5,
    tensions: Iterable<number> | null = null,
    isClosed = false,
    tolerance = 0.25,
  ): Point3D[] {
    const points = Array.from(given ?? [], (point) => Point3D.from(point));
    const { length: count } = points;
    if (count < 2) return points;
    const each = count > 2 ? [...(tensions ?? [])] : [];
    const pointAt = (i: number): Point3D =>
      points[isClosed ? (i + count) % count : Math.min(Math.max(i, 0), count - 1)];
    const handleAt = (i: number) =>
      pointAt(i + 1)
        .subtract(pointAt(i - 1))
        .multiply((each.length ? each[i % each.length] : tension) / 3);
    return points.slice(isClosed ? 0 : 1).flatMap((_, i) => {
      const [start, end] = [pointAt(i), pointAt(i + 1)];
      const [a, b, c, d] = [start, start.add(handleAt(i)), end.subtract(handleAt(i + 1)), end].map((point) =>
        point.toArray(),
      );
      const steps = Math.max(
        Math.floor(a.reduce((sum, part, axis) => sum + Math.abs(part - d[axis]), 0) / tolerance) - 1,
        0,
      );
      checkDivisions({ 'the tolerance': [steps, 0] });
      return Array.from({ length: steps }, (_, step) =>
        Point3D.from(a.map((part, axis) => bezierAt(part, b[axis], c[axis], d[axis], (step + 1) / steps))),
      );
    });
  },
};
