import { type Point3DLike, Rect, Rect3D } from '../math/index.js';
import { cached, snapshotVersion } from '../properties/changeable.js';
import {
  collectionProperty,
  declareClass,
  DependencyObject,
  DoubleCollection,
  Int32Collection,
  Point3DCollection,
  PointCollection,
  Vector3DCollection,
} from '../properties/index.js';
import { ColorCollection, GivenNumbers, type NumbersLike } from '../properties/number-collections.js';

/** The base of meshes, lines and points. */
export abstract class Geometry3D extends declareClass(
  'Geometry3D',
  DependencyObject,
  {
    positions: collectionProperty(Point3DCollection),
    /**
     * A colour for each position, which multiplies the material. Missing colours are white. WPF has no such
     * property.
     */
    colors: collectionProperty(ColorCollection),
  },
  { abstract: true },
) {
  // Ported code reads `positions` and `triangleIndices` for each item that it adds. All declared properties share the
  // code of one getter, which V8 cannot specialise, so these two have getters of their own.
  override get positions(): Point3DCollection {
    return (this.slotValues[POSITIONS.slot] ?? this.getValue(POSITIONS)) as Point3DCollection;
  }

  override set positions(positions: NumbersLike<Point3DLike> | null) {
    this.setValue(POSITIONS, positions);
  }

  /** The box around all the positions, whether or not they are drawn. */
  get bounds(): Rect3D {
    return boundsOf(this.positions);
  }
}

/** A mesh of triangles. A triangle's front is the side from which its corners run counter-clockwise. */
export class MeshGeometry3D extends declareClass('MeshGeometry3D', Geometry3D, {
  /** A normal for each position. Missing normals are averaged from the triangles that use the vertex. */
  normals: collectionProperty(Vector3DCollection),
  /** A texture coordinate for each position. Missing coordinates are 0,0. A brush fills their bounding box. */
  textureCoordinates: collectionProperty(PointCollection),
  /** Other texture coordinates, for a MaterialMap whose `coordinateSet` is 1. WPF has no such property. */
  secondTextureCoordinates: collectionProperty(PointCollection),
  /**
   * For normal maps, four numbers for each position, as in glTF: the direction of the image's x axis, and 1, or -1
   * where the image is mirrored. Without them, the directions follow the texture coordinates. WPF has no such property.
   */
  tangents: collectionProperty(DoubleCollection),
  /**
   * Three indices for each triangle, counter-clockwise from the front. If there are none, the positions are taken
   * in threes.
   */
  triangleIndices: collectionProperty(Int32Collection),
}) {
  override get triangleIndices(): Int32Collection {
    return (this.slotValues[TRIANGLE_INDICES.slot] ?? this.getValue(TRIANGLE_INDICES)) as Int32Collection;
  }

  override set triangleIndices(indices: NumbersLike<number | string> | null) {
    this.setValue(TRIANGLE_INDICES, indices);
  }
}

const { positionsProperty: POSITIONS, triangleIndicesProperty: TRIANGLE_INDICES } = MeshGeometry3D;

const boundsOf = cached((positions: Point3DCollection) => Rect3D.around(positions.stored));

const validIndices = new WeakMap<
  Int32Collection,
  { version: number; vertices: number; indices: Uint32Array }
>();

/** Whole primitives of `corners` indices each. As in WPF, the list ends at the first index that is out of range. */
export function usableIndices(given: Float64Array, vertices: number, corners: number): Uint32Array {
  let count = given.length ? 0 : vertices;
  while (count < given.length && given[count] >= 0 && given[count] < vertices) count++;
  const indices = new Uint32Array(count - (count % corners));
  if (given.length) indices.set(given.subarray(0, indices.length));
  else for (let i = 0; i < indices.length; i++) indices[i] = i;
  return indices;
}

/** The triangles that are drawn. The array stays the same while only the vertices move. */
export function drawnIndices(mesh: MeshGeometry3D): Uint32Array {
  const { triangleIndices } = mesh;
  const vertices = mesh.positions.count;
  const known = validIndices.get(triangleIndices);
  if (known?.vertices === vertices && triangleIndices.version <= known.version) return known.indices;
  const indices = usableIndices(triangleIndices.numbers, vertices, 3);
  validIndices.set(triangleIndices, { version: snapshotVersion(), vertices, indices });
  return indices;
}

/** Sets indices that are known to be whole triangles in range. They are kept, so they must not change. */
export function setDrawnIndices(mesh: MeshGeometry3D, indices: Uint32Array): void {
  mesh.triangleIndices = new GivenNumbers(indices);
  validIndices.set(mesh.triangleIndices, {
    version: snapshotVersion(),
    vertices: mesh.positions.count,
    indices,
  });
}

/** How many positions WPF's renderer takes: all of them, or without indices, only whole triangles. */
export function drawnPositionCount({ positions: { count }, triangleIndices }: MeshGeometry3D): number {
  return triangleIndices.count ? count : count - (count % 3);
}

/** The box that a brush fills. Vertices with no texture coordinate count as 0,0. */
export const textureBounds = cached((mesh: MeshGeometry3D): Rect => {
  const uvs = mesh.textureCoordinates.stored;
  const wanted = 2 * drawnPositionCount(mesh);
  let left = uvs.length < wanted ? 0 : Infinity;
  let top = left;
  let right = 0 - left;
  let bottom = right;
  for (let i = 0; i < Math.min(wanted, uvs.length); i += 2) {
    if (uvs[i] < left) left = uvs[i];
    if (uvs[i] > right) right = uvs[i];
    if (uvs[i + 1] < top) top = uvs[i + 1];
    if (uvs[i + 1] > bottom) bottom = uvs[i + 1];
  }
  return Rect.fromEdges(left, top, right, bottom);
});
