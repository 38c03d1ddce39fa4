import type { Floats } from '../../properties/number-collections.js';
import { LineGeometry3D, PointGeometry3D } from '../../scene/lines.js';
import type { Geometry3D, MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import type { Smoothing } from '../../mesh/creases.js';
import { areUsable } from '../../mesh/normal-tools.js';
import { DEFAULT_CREASE_ANGLE } from '../../mesh/profile.js';
import { shadedMesh, shadedWeldedMesh, type Shading } from '../../mesh/shaded-mesh.js';
import { inOrder, meshOver, type VertexArrays } from '../../mesh/vertex-arrays.js';

/** What every reader makes of its file's geometry, which takes over the arrays. Texture coordinates run down the image. */
export interface Vertices extends VertexArrays {
  readonly primitive?: 'triangles' | 'lines' | 'points';
  /** All in range. Without them the positions are taken in order. */
  readonly indices?: Uint32Array;
  /** The file's smoothing groups, which take the place of the crease angle. */
  readonly joins?: Smoothing['joins'];
}

const BY_CREASES: Shading = { creaseAngle: DEFAULT_CREASE_ANGLE, orients: true };
/** A surface that folds right back has no normal there, whatever its groups say. */
const WIDEST_GROUPED_ANGLE = 175;

/** With `keepsWinding`, triangles that face the other way from their neighbours are meant to. */
export function geometryOf(vertices: Vertices, keepsWinding = false): Geometry3D {
  const { primitive, positions, normals, colors, indices, joins } = vertices;
  if (primitive === 'points') return new PointGeometry3D({ positions, colors });
  if (primitive === 'lines') return new LineGeometry3D({ positions, colors, lineIndices: indices });
  const corners = indices ?? inOrder(positions.length / 3);
  const triangles = corners.subarray(0, corners.length - (corners.length % 3));
  if (normals && areUsable(normals)) return meshOver(vertices, triangles);
  const creaseAngle = joins ? WIDEST_GROUPED_ANGLE : DEFAULT_CREASE_ANGLE;
  return shadedMesh(vertices, triangles, { creaseAngle, joins, orients: !keepsWinding });
}

/** For bare triangles in which no two positions are equal. */
export function weldedGeometryOf(positions: Floats, indices: Uint32Array): MeshGeometry3D {
  return shadedWeldedMesh(positions, indices, BY_CREASES);
}
