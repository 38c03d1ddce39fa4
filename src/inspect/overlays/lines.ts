import type { Point3D } from '../../math/index.js';
import type { Rgba } from '../../paint/pixels.js';
import type { FrameMesh } from '../../render/frame/frame.js';
import { PAINT_WIDTH } from '../../render/frame/layout.js';
import type { Pass } from '../../render/frame/passes.js';
import { IDENTITY, meshOf, plainPaint, withFields } from '../passes.js';

const OUTLINE: Rgba = [0.08, 0.08, 0.1, 1];

/** Lines or points with a dark outline, so that they show on any colour. Widths are in device pixels. */
export function outlined(
  mesh: FrameMesh,
  matrix: Float32Array,
  color: Rgba,
  width: number,
  outline: number,
): Pass[] {
  const stroke = (paint: Rgba, across: number): Pass => ({
    mesh,
    matrix,
    paint: withFields(plainPaint(paint), { [PAINT_WIDTH]: [across] }),
    flags: 0,
  });
  return [stroke(OUTLINE, width + 2 * outline), stroke(color, width)];
}

/** Outlined lines between pairs of points, or a square at each point. The points are in view space. */
export function marks(
  primitive: 'lines' | 'points',
  points: readonly Point3D[],
  color: Rgba,
  width: number,
  outline: number,
): Pass[] {
  const positions = Float32Array.from(points.flatMap((point) => point.toArray()));
  return points.length ? outlined(meshOf({ primitive, positions }), IDENTITY, color, width, outline) : [];
}

/** How many units of view space a device pixel spans at a point. */
export function pixelSizeAt(p: Float32Array, { x, y, z }: Point3D): number {
  return Math.abs(x * p[3] + y * p[7] + z * p[11] + p[15]) / Math.hypot(p[0], p[1]);
}
