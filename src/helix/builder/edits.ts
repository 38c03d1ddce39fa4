// Operations that change or analyse a builder's whole mesh.
import { type Point3D, Vector3D } from '../../math/index.js';
import type { MeshData } from '../../mesh/mesh-data.js';
import {
  type Int32Collection,
  type Point3DCollection,
  type PointCollection,
  Vector3DCollection,
} from '../../properties/index.js';
import { Plane3D } from '../geometry/plane-3d.js';
import { addFace } from './primitives.js';

/**
 * Cuts off the corner at a point, with a plane across the mean normal of the faces that meet there. Returns the new
 * corners. The mesh loses its normals and texture coordinates, and its triangles stop sharing vertices.
 */
export function chamferCorner(
  data: MeshData,
  corner: Point3D,
  depth: number,
  squaredTolerance: number,
): Point3D[] {
  const isAtCorner = (point: Point3D): boolean => point.subtract(corner).lengthSquared <= squaredTolerance;
  // Each triangle that touches the corner is rotated to start there.
  const triangles = Array.from({ length: data.indices.count / 3 }, (_, face) => {
    const points = [0, 1, 2].map((i) => data.positions.get(data.indices.get(3 * face + i)));
    const start = Math.max(points.findIndex(isAtCorner), 0);
    return points.map((_, i) => points[(start + i) % 3]);
  });
  const touching = triangles.filter(([first]) => isAtCorner(first));
  const normals = distinct(
    touching.map(([a, b, c]) => Vector3D.crossProduct(b.subtract(a), c.subtract(a)).normalize()),
  );
  const normal = normals.reduce((sum, each) => sum.add(each.divide(normals.length)), new Vector3D());
  const plane = new Plane3D(corner.subtract(normal.multiply(depth)), normal);
  const newCorners: Point3D[] = [];
  for (const triangle of touching) {
    const [a, b, c] = triangle;
    const [onFirst, onSecond] = [plane.lineIntersection(a, b), plane.lineIntersection(a, c)];
    if (!onFirst || !onSecond) continue;
    newCorners.push(onFirst, onSecond);
    triangle[0] = onFirst;
    triangles.push([onFirst, c, onSecond], [plane.position, onFirst, onSecond]);
  }
  data.normals = data.textureCoordinates = null;
  data.rollBack({ vertices: 0, indices: 0 });
  for (const triangle of triangles) addFace(data, triangle);
  return distinct(newCorners);
}

/** The values without those that are NaN, or that differ from an earlier value only by rounding. */
function distinct<Value extends Point3D | Vector3D>(values: readonly Value[]): Value[] {
  const keyOf = (value: Value): string =>
    value
      .toArray()
      .map((part) => Math.round(1e9 * part))
      .join();
  return [
    ...new Map(values.filter(({ x }) => !Number.isNaN(x)).map((value) => [keyOf(value), value])).values(),
  ];
}

/** For each vertex, the direction in which the texture's u grows, and the normal's cross product with it. */
export interface Tangents {
  readonly tangents: Vector3DCollection;
  readonly bitangents: Vector3DCollection;
}

/** Sums each face's direction of increasing u at its corners, and makes the sums perpendicular to the normals. */
export function tangentsOf(
  positions: Point3DCollection,
  normals: Vector3DCollection,
  textureCoordinates: PointCollection,
  indices: Int32Collection,
  cornersPerFace: 3 | 4,
): Tangents {
  const sums = Array.from(positions, () => new Vector3D());
  for (let start = 0; start + cornersPerFace <= indices.count; start += cornersPerFace) {
    const face = indices.numbers.subarray(start, start + cornersPerFace);
    const [first, second] = [face[1], face[cornersPerFace - 1]].map((vertex) => ({
      edge: positions.get(vertex).subtract(positions.get(face[0])),
      uv: textureCoordinates.get(vertex).subtract(textureCoordinates.get(face[0])),
    }));
    const area = first.uv.x * second.uv.y - second.uv.x * first.uv.y;
    if (area === 0) continue;
    const direction = first.edge
      .multiply(second.uv.y)
      .subtract(second.edge.multiply(first.uv.y))
      .divide(area);
    for (const vertex of face) sums[vertex] = sums[vertex].add(direction);
  }
  const tangents = sums.map((sum, i) =>
    sum.subtract(normals.get(i).multiply(Vector3D.dotProduct(normals.get(i), sum))).normalize(),
  );
  const bitangents = tangents.map((tangent, i) => Vector3D.crossProduct(normals.get(i), tangent));
  return { tangents: new Vector3DCollection(tangents), bitangents: new Vector3DCollection(bitangents) };
}
