import { InputError, type Problem } from '../../diagnostics/index.js';
import { toRadians } from '../../math/scalars.js';
import type { MeshGeometry3D } from '../../scene/index.js';
import { DEFAULT_CREASE_ANGLE } from '../../mesh/profile.js';
import { faceOf } from './faces.js';
import { inset } from './inset.js';
import { regionOf } from './polygons.js';
import { type Box, boxOf, type Polygon, type RingLike } from '../../mesh/planar/rings.js';
import { SolidWriter } from './solid-writer.js';

/** The shape of an extruded solid. */
export interface SolidOptions {
  /** The distance from the bottom to the top. Default 1. */
  readonly height?: number;
  /** The Y of the bottom. Default 0. */
  readonly base?: number;
  /** The width and depth of a slope cut round the top. Default 0. */
  readonly bevel?: number;
  /** Walls are smooth where the outline turns by no more than this many degrees. Default 30. */
  readonly creaseAngle?: number;
  /** The west, south, east and north edges of a draped image. The default is the box around the rings. */
  readonly textureBox?: Box;
}

/** The options of `boundaryMesh`. */
export interface BoundaryMeshOptions extends SolidOptions {
  /** Is called if rings crossed and were repaired. */
  readonly onWarning?: (problem: Problem) => void;
}

/**
 * Makes closed solids from rings of flat x (east) and y (north), which become X and -Z, with Y up. The rings may be in
 * any order and winding: one inside another is a hole, and one inside a hole is an island.
 * @example boundaryMesh([[[0, 0], [4, 0], [4, 3], [0, 3]]], { height: 2 })
 */
export function boundaryMesh(rings: Iterable<RingLike>, options: BoundaryMeshOptions = {}): MeshGeometry3D {
  const { height = 1, base = 0, bevel = 0 } = options;
  if (!(height > 0 && bevel >= 0 && Number.isFinite(height + base + bevel)))
    throw new InputError('a solid needs a height above 0, a bevel from 0, and a base, each a finite number');
  const { polygons, wasRepaired } = regionOf(rings);
  if (polygons.length === 0)
    throw new InputError('the rings enclose no area', {
      wayOut: 'Give an array of rings, each an array of at least three [x, y] points that are not in line.',
    });
  if (wasRepaired)
    options.onWarning?.({ reason: 'rings crossed themselves or each other, and were repaired' });
  return extrude(polygons, options);
}

/** Polygons whose rings neither cross nor touch, between two values of Y. */
export interface Prism {
  readonly polygons: readonly Polygon[];
  readonly base: number;
  readonly top: number;
}

/** Extrudes polygons whose rings neither cross nor touch. */
export function extrude(polygons: readonly Polygon[], options: SolidOptions): MeshGeometry3D {
  const { height = 1, base = 0 } = options;
  return extrudeAll([{ polygons, base, top: base + height }], options);
}

/**
 * Makes one mesh with a closed shell for each polygon of each prism.
 * @param afterPrism Is called after each prism with the number of triangles so far.
 */
export function extrudeAll(
  prisms: readonly Prism[],
  options: Omit<SolidOptions, 'height' | 'base'>,
  afterPrism?: (triangles: number) => void,
): MeshGeometry3D {
  const { creaseAngle = DEFAULT_CREASE_ANGLE } = options;
  const all = prisms.length === 1 ? prisms[0].polygons : prisms.flatMap(({ polygons }) => polygons);
  const writer = new SolidWriter(
    all,
    options.bevel ? 2 : 1,
    options.textureBox ?? boxOf(all.map((polygon) => polygon[0])),
    Math.max(Math.cos(toRadians(creaseAngle)) - 1e-9, -0.999),
  );
  for (const { polygons, base, top } of prisms) {
    const bevel = Math.min(options.bevel ?? 0, (top - base) / 2);
    for (const polygon of polygons) {
      const bottom = faceOf(polygon);
      const topOutline = bevel ? inset(polygon, bevel) : polygon;
      writer.addFace(topOutline === polygon ? bottom : faceOf(topOutline), top, 1);
      writer.addFace(bottom, base, -1);
      for (let i = 0; i < polygon.length; i++) {
        writer.addWall(polygon[i], base, polygon[i], top - bevel, 0);
        if (bevel) writer.addWall(polygon[i], top - bevel, topOutline[i], top, Math.SQRT1_2);
      }
    }
    afterPrism?.(writer.triangles);
  }
  return writer.toMesh();
}
