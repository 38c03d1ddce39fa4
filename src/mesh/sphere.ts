import { InputError } from '../diagnostics/index.js';
import type { Point3DLike, Vector3DLike } from '../math/index.js';
import { Axes, type Basis } from './axes.js';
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
  addEllipsoidGrid(data, axes, options.radii, { slices, stacks, longitudes, latitudes });
}

interface EllipsoidGrid extends Required<
  Pick<SphereOptions, 'slices' | 'stacks' | 'longitudes' | 'latitudes'>
> {
  /** Gives each vertex the normal that it would have on a sphere, as Helix does. */
  readonly hasSphereNormals?: boolean;
}

/** Adds the vertices of an ellipsoid in rows from north to south, and their triangles. The texture starts at -X. */
export function addEllipsoidGrid(
  data: MeshData,
  axes: Basis,
  radii: readonly number[],
  grid: EllipsoidGrid,
): void {
  const { slices, stacks, longitudes, latitudes } = grid;
  const [radiusX, radiusY, radiusZ] = radii;
  const [scaleX, scaleY, scaleZ] = grid.hasSphereNormals ? [1, 1, 1] : radii;
  const divide = (range: readonly [number, number], count: number) =>
    Array.from({ length: count + 1 }, (_, i) => {
      const angle = between(range, i / count);
      const [cos, sin] = cosSin(angle);
      return { angle, cos, sin };
    });
  const meridians = divide(longitudes, slices);
  const first = data.vertexCount;
  for (const { angle: latitude, cos: ring, sin: z } of divide(latitudes, stacks).reverse()) {
    for (const { angle: longitude, cos, sin } of meridians) {
      const position = axes.point(radiusX * ring * cos, radiusY * ring * sin, radiusZ * z);
      const normal = axes.vector((ring * cos) / scaleX, (ring * sin) / scaleY, z / scaleZ);
      data.addVertex(position, normal, longitude / 360 + 0.5, 0.5 - latitude / 180);
    }
  }
  data.connectGrid(first, stacks + 1, slices + 1, { hasPoles: latitudes[1] - latitudes[0] === 180 });
}
