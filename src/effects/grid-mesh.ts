import { MeshGeometry3D } from '../scene/index.js';
import type { Box } from './deformation.js';

/**
 * A flat grid over a box, row by row from the top left, with the whole texture on it. The grid faces +Z. `us` and
 * `vs` are the positions of its vertical and horizontal lines, from 0 to 1.
 */
export function gridMesh(box: Box, us: Float64Array, vs: Float64Array): MeshGeometry3D {
  const count = us.length * vs.length;
  const [positions, textureCoordinates] = [new Float64Array(3 * count), new Float64Array(2 * count)];
  const triangleIndices: number[] = [];
  for (let row = 0, i = 0; row < vs.length; row++) {
    for (let column = 0; column < us.length; column++, i++) {
      const [u, v, below] = [us[column], vs[row], i + us.length];
      positions.set([box.x + u * box.width, box.y + v * box.height], 3 * i);
      textureCoordinates.set([u, v], 2 * i);
      if (below < count && column + 1 < us.length)
        triangleIndices.push(i, i + 1, below + 1, i, below + 1, below);
    }
  }
  return new MeshGeometry3D({ positions, textureCoordinates, triangleIndices });
}
