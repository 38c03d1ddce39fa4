import { toGammaByte } from '../../math/color.js';
import { Matrix3D, type Point3D, Rect3D } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { cached } from '../../properties/changeable.js';
import type { StoredNumbers } from '../../properties/number-collections.js';
import { LineGeometry3D, type PointGeometry3D } from '../../scene/lines.js';
import {
  drawnIndices,
  drawnPositionCount,
  type Geometry3D,
  MeshGeometry3D,
  usableIndices,
} from '../../mesh/mesh-geometry.js';
import { localOrigin, narrowPositions } from '../../mesh/local-origin.js';
import { drawnNormals, unitVectors } from '../../mesh/normals.js';
import type { FrameMesh } from './frame.js';

/** A geometry as a Frame holds it, with its bounds. */
export interface PreparedMesh {
  readonly mesh: FrameMesh;
  /** The box around the positions that are drawn, in the model's own coordinates. */
  readonly bounds: Rect3D;
  /** For a mesh far from the origin, the point from which `mesh.positions` are measured. */
  readonly origin: Point3D | undefined;
}

const NONE = new Float32Array(0);

/** A collection's numbers, cut or padded with zeros to a length. An empty collection stays empty. */
function withLength({ stored }: { stored: StoredNumbers }, length: number): Float32Array {
  if (stored.length === 0) return NONE;
  if (stored.length === length && stored instanceof Float32Array) return stored;
  const values = new Float32Array(length);
  values.set(stored.subarray(0, length));
  return values;
}

function partsOf(geometry: Geometry3D): Omit<FrameMesh, 'positions' | 'colors'> {
  const { count } = geometry.positions;
  if (!(geometry instanceof MeshGeometry3D)) {
    const isLines = geometry instanceof LineGeometry3D;
    const indices = usableIndices(
      isLines ? geometry.lineIndices.numbers : new Float64Array(0),
      count,
      isLines ? 2 : 1,
    );
    const { normals } = geometry as Geometry3D & Partial<Pick<PointGeometry3D, 'normals'>>;
    return {
      primitive: isLines ? 'lines' : 'points',
      normals: normals?.count === count ? unitVectors(normals) : NONE,
      textureCoordinates: NONE,
      indices,
    };
  }
  return {
    primitive: 'triangles',
    normals: drawnNormals(geometry),
    textureCoordinates: withLength(geometry.textureCoordinates, 2 * count),
    secondTextureCoordinates: withLength(geometry.secondTextureCoordinates, 2 * count),
    tangents: withLength(geometry.tangents, 4 * count),
    indices: drawnIndices(geometry),
  };
}

function colorsOf({ colors, positions }: Geometry3D): Uint8Array {
  const given = colors.numbers;
  const bytes = new Uint8Array(given.length && 4 * positions.count).fill(255);
  for (let at = 0; at < Math.min(given.length, bytes.length); at += 4) {
    const alpha = clamp(given[at], 0, 1);
    for (let i = 0; i < 3; i++) bytes[at + i] = toGammaByte(given[at + 1 + i]) * alpha + 0.5;
    bytes[at + 3] = 255 * alpha + 0.5;
  }
  return bytes;
}

// The positions have their own cache, so that they are not converted again when only other attributes change.
const preparePositions = cached((given: Geometry3D['positions']) => {
  const { stored } = given;
  const positions = stored instanceof Float32Array ? stored : new Float32Array(stored);
  const bounds = Rect3D.around(positions);
  // Narrowing may have collapsed a far mesh, so its origin comes from the exact positions.
  const origin = localOrigin(bounds) && localOrigin(Rect3D.around(stored));
  if (!origin) return { positions, bounds, origin };
  return { positions: narrowPositions(stored, origin), bounds: Rect3D.around(stored), origin };
});

/** A geometry's bounds in the coordinates of its Frame mesh, which are those that a Frame's matrices take. */
export function frameBounds(geometry: Geometry3D): Rect3D {
  const { bounds, origin } = prepareMesh(geometry);
  if (!origin) return bounds;
  return Matrix3D.identity.translate([-origin.x, -origin.y, -origin.z]).transformBounds(bounds);
}

/** Converts a geometry for drawing. The result is cached until the geometry changes. */
export const prepareMesh = cached((geometry: Geometry3D): PreparedMesh => {
  const { positions, bounds, origin } = preparePositions(geometry.positions);
  const unshifted = origin ? geometry.positions.stored : positions;
  const drawn = geometry instanceof MeshGeometry3D ? 3 * drawnPositionCount(geometry) : positions.length;
  return {
    mesh: { ...partsOf(geometry), positions, colors: colorsOf(geometry) },
    bounds: drawn < positions.length ? Rect3D.around(unshifted.subarray(0, drawn)) : bounds,
    origin,
  };
});
