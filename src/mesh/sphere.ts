import { InputError } from '../diagnostics/index.js';
import type { Point3DLike, Vector3DLike } from '../math/index.js';
import { Axes } from './axes.js';
import type { MeshData } from './mesh-data.js';
import { between, checkDivisions, cosSin, hasSize } from './parameters.js';

/** A sphere, or the part of a sphere between two longitudes and two latitudes. */
export interface SphereOptions {
  readonly center?: Point3DLike;
  /** Default 1. */
  readonly radius?: number;
  /** Towards the north pole. Default 0,0,1. */
  readonly axis?: Vector3DLike;
  /** Towards longitude 0. Default 1,0,0. */
  readonly xAxis?: Vector3DLike;
  /** Divisions of the longitudes. Default 60. */
  readonly slices?: number;
  /** Divisions of the latitudes. Default 30. */
  readonly stacks?: number;
  /** From west to east, in degrees. Default -180 to 180. */
  readonly longitudes?: readonly [number, number];
  /** From south to north, in degrees. Default -90 to 90. */
  readonly latitudes?: readonly [number, number];
}

/** An ellipsoid, or part of an ellipsoid. */
export interface EllipsoidOptions extends Omit<SphereOptions, 'radius'> {
  /** The radii along the shape's own X, Y and Z. */
  readonly radii: readonly [number, number, number];
}

/**
 * Adds an ellipsoid. Normals and texture coordinates are those of the whole surface, so separate sections meet
 * without a seam.
 */
export function addEllipsoid(data: MeshData, options: EllipsoidOptions): void {
  const {
    center,
    axis,
    xAxis,
    slices = 60,
    stacks = 30,
    longitudes = [-180, 180],
    latitudes = [-90, 90],
  } = options;
  const [radiusX, radiusY, radiusZ] = options.radii;
  const [span, height] = [longitudes[1] - longitudes[0], latitudes[1] - latitudes[0]];
  if (!(span >= 0 && span <= 360 && height >= 0 && latitudes[0] >= -90 && latitudes[1] <= 90)) {
    throw new InputError(
      `longitudes ${longitudes.join(' to ')} and latitudes ${latitudes.join(' to ')} are not part of a sphere`,
      {
        wayOut:
          'Give each from low to high: longitudes over 360 degrees at most, and latitudes within -90 to 90.',
      },
    );
  }
  checkDivisions({ slices: [slices, span === 360 ? 3 : 1], stacks: [stacks, height === 180 ? 2 : 1] });
  if (!options.radii.map((radius) => hasSize({ radius })).every(Boolean)) return;
  const axes = new Axes({ origin: center, axis, xAxis });
  const divide = (range: readonly [number, number], count: number): [number, number, number][] =>
    Array.from({ length: count + 1 }, (_, i) => between(range, i / count)).map((angle) => [
      angle,
      ...cosSin(angle),
    ]);
  const [meridians, parallels] = [divide(longitudes, slices), divide(latitudes, stacks)];
  data.addGrid(slices, stacks, (column, row) => {
    const [longitude, cos, sin] = meridians[column];
    const [latitude, ring, z] = parallels[row];
    const position = axes.point(radiusX * ring * cos, radiusY * ring * sin, radiusZ * z);
    const normal = axes.vector((ring * cos) / radiusX, (ring * sin) / radiusY, z / radiusZ);
    data.addVertex(position, normal, longitude / 360 + 0.5, 0.5 - latitude / 180);
  });
}
