// Conversions between a viewport's coordinates and the texture coordinates of a Viewport2DVisual3D in that viewport.
import { type Matrix3D, Point, type Point3D, Point4D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { viewRectMatrix } from '../../scene/viewport-matrix.js';
import { nearestHit, Ray3D } from '../../scene/hit-testing/index.js';
import { positionsAt, trianglesOf } from '../../scene/texture-positions.js';
import type { Viewport2DVisual3D } from '../../scene/viewport-2d-visual-3d.js';
import type { Viewport3D } from '../core/viewport-3d.js';
import { viewportRay } from '../core/viewport-picking.js';

function toViewport(surface: Viewport2DVisual3D, { camera, viewRect }: Viewport3D): Matrix3D | undefined {
  return viewRectMatrix(camera, viewRect)?.prepend(surface.transformToAncestor().value);
}

/** Projects a point into the viewport. Returns undefined for a point behind the camera. */
function projected(matrix: Matrix3D, { x, y, z }: Point3D): { point: Point; w: number } | undefined {
  const seen = matrix.transform(new Point4D(x, y, z, 1));
  const { w } = seen;
  return w > 0 ? { point: new Point(seen.x / w, seen.y / w), w } : undefined;
}

function nearestOnEdges(surface: Viewport2DVisual3D, matrix: Matrix3D, at: Point): Point | undefined {
  let [nearest, nearestDistance] = [undefined as Point | undefined, Infinity];
  for (const corners of trianglesOf(surface.geometry)) {
    const seen = corners.map(({ position }) => projected(matrix, position));
    for (const [i, from] of seen.entries()) {
      const to = seen[(i + 1) % 3];
      if (!from || !to) continue;
      const [edge, offset] = [to.point.subtract(from.point), at.subtract(from.point)];
      const along = clamp((edge.x * offset.x + edge.y * offset.y) / edge.length ** 2 || 0, 0, 1);
      const distance = offset.add(edge.multiply(-along)).length;
      if (!(distance < nearestDistance)) continue;
      nearestDistance = distance;
      // Dividing by w corrects the fraction for perspective.
      const fraction = (along * from.w) / (along * from.w + (1 - along) * to.w);
      const [start, end] = [corners[i].texture, corners[(i + 1) % 3].texture];
      nearest = start.add(end.subtract(start).multiply(fraction));
    }
  }
  return nearest;
}

/**
 * The texture coordinate under a point, even if other models lie in front. As in WPF, a point off the surface gets
 * the coordinate of the nearest edge.
 */
export function textureCoordinateAt(
  surface: Viewport2DVisual3D,
  viewport: Viewport3D,
  at: Point,
): Point | undefined {
  const ray = viewportRay(viewport, at);
  const inwards = surface.transformToAncestor().value.inverse;
  const local = ray && inwards && new Ray3D(inwards.transform(ray.origin), inwards.transform(ray.direction));
  const hit = local && nearestHit(surface, local);
  if (hit) return hit.textureCoordinate;
  const matrix = toViewport(surface, viewport);
  return matrix && nearestOnEdges(surface, matrix, at);
}

/**
 * Projects texture coordinates into the viewport. Coordinates that are off the surface or behind the camera are left
 * out.
 */
export function viewportPointsOf(
  surface: Viewport2DVisual3D,
  viewport: Viewport3D,
  coordinates: readonly Point[],
): Point[] {
  const matrix = toViewport(surface, viewport);
  if (!matrix) return [];
  return positionsAt(surface.geometry, coordinates).flatMap(
    (position) => projected(matrix, position)?.point ?? [],
  );
}
