import { LineGeometry3D, PointGeometry3D } from '../../scene/lines.js';
import { type Geometry3D, MeshGeometry3D } from '../../scene/mesh.js';
import { areUsable, withCreaseNormals, withOrientedCreaseNormals } from '../../shapes/mesh/normal-tools.js';

export type Numbers = Float64Array | Float32Array | Uint32Array;

/** What every reader makes of its file's geometry. An array that is empty counts as absent. */
export interface Vertices {
  readonly primitive?: 'triangles' | 'lines' | 'points';
  readonly positions: Numbers;
  readonly normals?: Numbers;
  /** With v running down the image. */
  readonly textureCoordinates?: Numbers;
  /** Linear, alpha first. */
  readonly colors?: Numbers;
  /** All in range. Without them the positions are taken in order. */
  readonly indices?: Numbers;
}

/** With `keepsWinding`, triangles that face the other way from their neighbours are meant to. */
export function geometryOf(vertices: Vertices, keepsWinding = false): Geometry3D {
  const { primitive, positions, normals, textureCoordinates, colors, indices } = vertices;
  if (primitive === 'points') return new PointGeometry3D({ positions, colors });
  if (primitive === 'lines') return new LineGeometry3D({ positions, colors, lineIndices: indices });
  const mesh = new MeshGeometry3D({ positions, textureCoordinates, colors, triangleIndices: indices });
  if (!normals || !areUsable(normals))
    return keepsWinding ? withCreaseNormals(mesh) : withOrientedCreaseNormals(mesh);
  mesh.normals = normals;
  return mesh;
}
