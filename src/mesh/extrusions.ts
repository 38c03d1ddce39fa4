import { Axes, type Placing } from './axes.js';
import type { MeshData } from './mesh-data.js';
import { hasSize } from './parameters.js';
import { FlatPolygon, type Outline } from './polygon.js';
import { DEFAULT_CREASE_ANGLE, profileOf } from './profile.js';

/** A flat outline that is extruded into a solid. */
export interface ExtrusionOptions extends Outline, Placing {
  /** The thickness along the axis. Default 1. A depth of 0 gives a single flat face. */
  readonly depth?: number;
  /** Walls are smooth where the outline turns by no more than this many degrees. Default 30. */
  readonly creaseAngle?: number;
}

/** Adds an extruded outline. */
export function addExtrusion(data: MeshData, options: ExtrusionOptions): void {
  const { depth = 1, creaseAngle = DEFAULT_CREASE_ANGLE } = options;
  const polygon = new FlatPolygon(options);
  const axes = new Axes(options);
  const isSolid = hasSize({ depth });
  polygon.addFace(data, axes, depth, 1);
  if (!isSolid) return;
  polygon.addFace(data, axes, 0, -1);
  for (const ring of polygon.rings) {
    const profile = profileOf(ring, true, creaseAngle);
    data.addGrid(profile.length - 1, 1, (column, row) => {
      const { x, y, normalX, normalY, along } = profile[column];
      data.addVertex(axes.point(x, y, row * depth), axes.vector(normalX, normalY, 0), along, 1 - row);
    });
  }
}
