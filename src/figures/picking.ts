import { Point, type PointLike } from '../math/index.js';
import { nearestHit } from '../scene/hit-testing/index.js';
import { viewRectMatrix } from '../scene/viewport-matrix.js';
import type { Viewport3D } from '../ui/core/viewport-3d.js';
import { viewportPoint, viewportRay } from '../ui/core/viewport-picking.js';
import { isInside } from './axis.js';
import type { Plot } from './plot.js';

/** One item of a plot's data. */
export interface Datum {
  readonly plot: Plot;
  /** The item's index in the plot's arrays or table. The nodes of a grid are counted row by row. */
  readonly index: number;
}

/** A dot, or a point of a line, is found from this far away, in the viewport's units. */
const REACH = 4;

/** The datum whose shape is under a point, or the nearest dot or point of a line that the shape does not hide. */
export function datumAt(viewport: Viewport3D, plots: readonly Plot[], at: PointLike): Datum | undefined {
  const point = Point.from(at);
  const ray = viewportRay(viewport, point);
  const m = viewRectMatrix(viewport.camera, viewport.viewRect)?.elements;
  if (!ray || !m) return undefined;
  const hit = nearestHit(viewport, ray);
  const owner = plots.find((plot) => plot === hit?.visualHit);
  const index = hit && owner?.indexOf(hit);
  let found = owner && index !== undefined ? { plot: owner, index } : undefined;
  const farthest = (hit && viewportPoint(viewport, hit.worldPoint)?.z) ?? 1;
  let least = REACH ** 2;
  for (const plot of plots) {
    const { strokePositions: p, scales } = plot;
    for (let i = 0; i < p.length; i += 3) {
      const projected = (column: number) =>
        p[i] * m[column] + p[i + 1] * m[4 + column] + p[i + 2] * m[8 + column] + m[12 + column];
      const w = projected(3);
      const square = (projected(0) / w - point.x) ** 2 + (projected(1) / w - point.y) ** 2;
      if (square < least && w > 0 && projected(2) / w <= farthest && isInside(scales.space, p, i))
        [least, found] = [square, { plot, index: i / 3 }];
    }
  }
  return found;
}
