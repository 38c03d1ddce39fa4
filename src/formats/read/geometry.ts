// Turns a reader's flat arrays into geometry and models.
import { toLinear } from '../../math/color.js';
import type { Matrix3D } from '../../math/index.js';
import type { Floats } from '../../properties/number-collections.js';
import { GeometryModel3D, MatrixTransform3D, type Model3D, Model3DGroup } from '../../scene/index.js';
import { LineGeometry3D, PointGeometry3D } from '../../scene/lines.js';
import { drawnIndices, type Geometry3D, MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import type { Smoothing } from '../../mesh/creases.js';
import { areUsable } from '../../mesh/normal-tools.js';
import { DEFAULT_CREASE_ANGLE } from '../../mesh/profile.js';
import { shadedMesh, shadedWeldedMesh } from '../../mesh/shaded-mesh.js';
import {
  compact,
  gather,
  gatherVertices,
  inOrder,
  meshOver,
  type VertexArrays,
  verticesOf,
} from '../../mesh/vertex-arrays.js';
import type { MaterialSpec } from '../material-spec.js';
import type { ModelFile } from './model-file.js';

/** A file's geometry as flat arrays, which the result keeps without copying. Texture coordinates run down the image. */
export interface Vertices extends VertexArrays {
  readonly primitive?: 'triangles' | 'lines' | 'points';
  /** Every index is in range. Without indices, the positions are taken in order. */
  readonly indices?: Uint32Array;
  /** The file's smoothing groups, which take the place of the crease angle. */
  readonly joins?: Smoothing['joins'];
}

/** A surface that folds back further than this has no usable mean normal, whatever its smoothing groups say. */
const MAX_GROUPED_ANGLE = 175;

/** Computes normals if none are usable. Triangles wound against their neighbours are then reversed, unless `keepsWinding`. */
export function geometryOf(vertices: Vertices, keepsWinding = false): Geometry3D {
  const { primitive, positions, normals, colors, indices, joins } = vertices;
  if (primitive === 'points')
    return new PointGeometry3D({
      positions,
      colors,
      normals: normals?.length && areUsable(normals) ? normals : undefined,
    });
  if (primitive === 'lines') return new LineGeometry3D({ positions, colors, lineIndices: indices });
  const corners = indices ?? inOrder(positions.length / 3);
  const triangles = corners.subarray(0, corners.length - (corners.length % 3));
  if (normals && areUsable(normals)) return meshOver(vertices, triangles);
  const creaseAngle = joins ? MAX_GROUPED_ANGLE : DEFAULT_CREASE_ANGLE;
  return shadedMesh(vertices, triangles, { creaseAngle, joins, orients: !keepsWinding });
}

/** A faster `geometryOf`, for bare triangles in which no two positions are equal. */
export function weldedGeometryOf(positions: Floats, indices: Uint32Array): MeshGeometry3D {
  return shadedWeldedMesh(positions, indices, { creaseAngle: DEFAULT_CREASE_ANGLE, orients: true });
}

/** A model of one geometry. Most formats do not say which side of a surface shows, so by default both do. */
export function modelOf(
  file: ModelFile,
  geometry: Geometry3D,
  spec?: MaterialSpec,
  isTwoSided = true,
): GeometryModel3D {
  const material = file.materials.get(geometry, spec);
  const backMaterial = isTwoSided && geometry instanceof MeshGeometry3D ? material : null;
  return new GeometryModel3D({ geometry, material, backMaterial });
}

/** What a reader knows of each triangle, by its number. */
export interface TriangleTraits {
  readonly specOf: (triangle: number) => MaterialSpec | undefined;
  /** Whether the triangle has a twin that faces the other way. Absent if none has. */
  readonly hasTwin?: (triangle: number) => boolean;
}

/** Splits triangles into a model for each material and sidedness. Normals are computed first, so that no seam shows. */
export function splitIntoModels(
  file: ModelFile,
  vertices: Vertices,
  { specOf, hasTwin }: TriangleTraits,
): Model3D[] {
  const whole = geometryOf(vertices, hasTwin !== undefined) as MeshGeometry3D;
  const corners = drawnIndices(whole);
  const groups = [false, true].map(() => new Map<MaterialSpec | undefined, number[]>());
  for (let triangle = 0; 3 * triangle < corners.length; triangle++) {
    const bySpec = groups[hasTwin?.(triangle) ? 1 : 0];
    if (!bySpec.get(specOf(triangle))?.push(triangle)) bySpec.set(specOf(triangle), [triangle]);
  }
  const partOf = (triangles: readonly number[]): MeshGeometry3D => {
    if (3 * triangles.length === corners.length) return whole;
    const indices = new Uint32Array(gather(corners, 3, triangles));
    return meshOver(gatherVertices(verticesOf(whole), compact(indices)), indices);
  };
  return groups.flatMap((bySpec, twins) =>
    Array.from(bySpec, ([spec, triangles]) => modelOf(file, partOf(triangles), spec, twins === 0)),
  );
}

/** A group with a transform, unless the matrix is the identity. An empty name counts as none. */
export function placedGroup(children: Model3D[], matrix: Matrix3D, name?: string): Model3DGroup {
  const transform = matrix.isIdentity ? undefined : new MatrixTransform3D(matrix);
  return new Model3DGroup({ children, transform, name: name === '' ? undefined : name });
}

/** The only model, or a group of them. */
export function oneModelOf(models: Model3D[]): Model3D {
  return models.length === 1 ? models[0] : new Model3DGroup(models);
}

/** Texture coordinates that run down the image, from those of a format in which v runs up. */
export function withVDownwards(uvs: Float64Array): Float64Array {
  const flipped = uvs.slice();
  for (let at = 1; at < flipped.length; at += 2) flipped[at] = 1 - flipped[at];
  return flipped;
}

const LINEAR_OF_BYTE = Float64Array.from({ length: 256 }, (_, byte) => toLinear(byte));

/** The value that stands for full intensity among all of a file's levels: 1, 255 or 65535. */
export function fullLevelOf(levels: Float64Array): number {
  let largest = 0;
  for (let at = 0; at < levels.length; at++) if (levels[at] > largest) largest = levels[at];
  // The margins allow for levels that overshoot a little.
  return largest < 2 ? 1 : largest < 512 ? 255 : 65535;
}

/** Opaque vertex colours from sRGB levels in threes, which run from 0 to `full`. NaN stands for white. */
export function linearColors(rgb: Float64Array, full: number): Float64Array {
  const colors = new Float64Array((4 * rgb.length) / 3).fill(1);
  for (let from = 0, to = 1; from < rgb.length; to++) {
    for (let part = 0; part < 3; part++, to++) {
      const level = (255 * rgb[from++]) / full;
      // Scans have millions of colours in whole bytes, so those are looked up.
      if (level === (level & 255)) colors[to] = LINEAR_OF_BYTE[level & 255];
      else if (level < 255) colors[to] = toLinear(Math.max(level, 0));
    }
  }
  return colors;
}
