import { Rect3D } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import type { Geometry3D, MeshGeometry3D } from '../../scene/index.js';
import { drawnIndices } from '../../scene/mesh.js';
import { drawnNormals } from '../../scene/normals.js';
import type { FrameMesh } from './frame.js';

export interface PreparedMesh {
  readonly mesh: FrameMesh;
  /** Around the positions as they are drawn, in 32-bit floats. */
  readonly bounds: Rect3D;
}

export const prepareMesh = cached((geometry: Geometry3D): PreparedMesh => {
  const source = geometry as MeshGeometry3D;
  const positions = new Float32Array(source.positions.numbers);
  const uvs = source.textureCoordinates.numbers;
  const textureCoordinates = new Float32Array(uvs.length ? 2 * source.positions.count : 0);
  textureCoordinates.set(uvs.subarray(0, textureCoordinates.length));
  const mesh: FrameMesh = {
    primitive: 'triangles',
    positions,
    normals: drawnNormals(source),
    textureCoordinates,
    colors: new Uint8Array(0),
    indices: drawnIndices(source),
  };
  return { mesh, bounds: Rect3D.around(positions) };
});
