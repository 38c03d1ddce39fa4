import { Rect3D } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import { LineGeometry3D } from '../../scene/lines.js';
import { drawnIndices, type Geometry3D, MeshGeometry3D, usableIndices } from '../../scene/mesh.js';
import { drawnNormals } from '../../scene/normals.js';
import type { FrameMesh } from './frame.js';

export interface PreparedMesh {
  readonly mesh: FrameMesh;
  /** Around the positions as they are drawn, in 32-bit floats. */
  readonly bounds: Rect3D;
}

const NONE = new Float32Array(0);

function partsOf(geometry: Geometry3D): Omit<FrameMesh, 'positions' | 'colors'> {
  const { count } = geometry.positions;
  if (!(geometry instanceof MeshGeometry3D)) {
    const isLines = geometry instanceof LineGeometry3D;
    const indices = usableIndices(
      isLines ? geometry.lineIndices.numbers : new Float64Array(0),
      count,
      isLines ? 2 : 1,
    );
    return { primitive: isLines ? 'lines' : 'points', normals: NONE, textureCoordinates: NONE, indices };
  }
  const uvs = geometry.textureCoordinates.numbers;
  const textureCoordinates = new Float32Array(uvs.length ? 2 * count : 0);
  textureCoordinates.set(uvs.subarray(0, textureCoordinates.length));
  return {
    primitive: 'triangles',
    normals: drawnNormals(geometry),
    textureCoordinates,
    indices: drawnIndices(geometry),
  };
}

export const prepareMesh = cached((geometry: Geometry3D): PreparedMesh => {
  const positions = new Float32Array(geometry.positions.numbers);
  const mesh = { ...partsOf(geometry), positions, colors: new Uint8Array(0) };
  return { mesh, bounds: Rect3D.around(positions) };
});
