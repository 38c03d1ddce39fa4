import type { Matrix3D } from '../../math/index.js';
import { LineGeometry3D, PointGeometry3D } from '../../scene/lines.js';
import { drawnIndices, type Geometry3D, MeshGeometry3D, usableIndices } from '../../mesh/mesh-geometry.js';
import { drawnNormals, normalizeAll } from '../../mesh/normals.js';
import { reverseTriangles } from '../../mesh/winding.js';
import type { WriteContext } from './context.js';

/** What is drawn of a geometry, moved by a matrix. Every number is finite, and every normal a unit vector. */
export interface Shape {
  /** The corners of each primitive: 3 for triangles, 2 for lines and 1 for points. */
  readonly corners: number;
  readonly positions: Float64Array;
  readonly normals: Float32Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
}

function transformPoints(points: Float64Array, { elements: m }: Matrix3D): Float64Array {
  const result = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    const w = x * m[3] + y * m[7] + z * m[11] + m[15];
    for (let axis = 0; axis < 3; axis++)
      result[at + axis] = (x * m[axis] + y * m[axis + 4] + z * m[axis + 8] + m[axis + 12]) / w;
  }
  return result;
}

/** Transforms normals by the inverse transpose. A normal with no direction becomes +Z, since formats need unit vectors. */
function transformNormals(given: Float32Array, matrix: Matrix3D, sign: number): Float32Array<ArrayBuffer> {
  const m = matrix.inverse?.elements ?? matrix.elements;
  const normals = new Float32Array(given.length);
  for (let at = 0; at < given.length; at += 3) {
    for (let axis = 0; axis < 3; axis++)
      normals[at + axis] =
        sign * (given[at] * m[4 * axis] + given[at + 1] * m[4 * axis + 1] + given[at + 2] * m[4 * axis + 2]);
  }
  normalizeAll(normals);
  for (let at = 0; at < normals.length; at += 3) if (!normals[at] && !normals[at + 1]) normals[at + 2] ||= 1;
  return normals;
}

/** Whether any vertex colour lets what is behind show through. */
export function hasVertexAlpha({ colors: { numbers } }: Geometry3D): boolean {
  for (let at = 0; at < numbers.length; at += 4) if (numbers[at] < 1) return true;
  return false;
}

/** A geometry's shape under a matrix. The front stays the front under a mirror, as in WPF. With `isBack`, the back becomes the front. */
export function shapeOf(
  geometry: Geometry3D,
  matrix: Matrix3D,
  isBack: boolean,
  context: WriteContext,
): Shape {
  const isMesh = geometry instanceof MeshGeometry3D;
  const lineIndices = geometry instanceof LineGeometry3D ? geometry.lineIndices.numbers : undefined;
  const corners = isMesh ? 3 : lineIndices ? 2 : 1;
  let indices = new Uint32Array(
    isMesh
      ? drawnIndices(geometry)
      : usableIndices(lineIndices ?? new Float64Array(0), geometry.positions.count, corners),
  );
  const positions = transformPoints(geometry.positions.numbers, matrix);
  const notFinite = new Set<number>();
  for (let at = 0; at < positions.length; at++) {
    if (Number.isFinite(Math.fround(positions[at]))) continue;
    notFinite.add(Math.floor(at / 3));
    positions[at] = 0;
  }
  if (notFinite.size > 0) {
    context.leaveOut('positions that are not finite');
    const startOf = (at: number): number => at - (at % corners);
    indices = indices.filter(
      (_, at, all) => !all.subarray(startOf(at), startOf(at) + corners).some((i) => notFinite.has(i)),
    );
  }
  if (isMesh && isBack !== matrix.determinant < 0) reverseTriangles(indices);
  const hasPointNormals =
    geometry instanceof PointGeometry3D && geometry.normals.count === geometry.positions.count;
  const given = isMesh
    ? drawnNormals(geometry)
    : new Float32Array(hasPointNormals ? geometry.normals.stored : []);
  const normals = transformNormals(given, matrix, isBack ? -1 : 1);
  return { corners, positions, normals, indices };
}
