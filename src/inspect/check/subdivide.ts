import { normalizeAll } from '../../mesh/normals.js';
import type { FrameMesh } from '../../render/frame/frame.js';
import { meshOf } from '../passes.js';

/** The same surface, with each side of each triangle cut into `parts`. */
export function subdivide(mesh: FrameMesh, parts: number): FrameMesh {
  const weights: number[][] = [];
  const pattern: number[] = [];
  for (let row = 0; row <= parts; row++) {
    for (let column = 0; column <= row; column++) {
      const at = weights.push([1 - row / parts, (row - column) / parts, column / parts]) - 1;
      if (row === parts) continue;
      pattern.push(at, at + row + 1, at + row + 2);
      if (column < row) pattern.push(at, at + row + 2, at + 1);
    }
  }
  const triangles = mesh.indices.length / 3;
  const spread = (values: Float32Array, width: number): Float32Array =>
    new Float32Array(values.length && triangles * weights.length * width).map((_, at) => {
      const vertex = Math.floor(at / width);
      const first = 3 * Math.floor(vertex / weights.length);
      return weights[vertex % weights.length].reduce(
        (sum, weight, corner) => sum + weight * values[width * mesh.indices[first + corner] + (at % width)],
        0,
      );
    });
  const normals = spread(mesh.normals, 3);
  normalizeAll(normals);
  return meshOf({
    positions: spread(mesh.positions, 3),
    normals,
    textureCoordinates: spread(mesh.textureCoordinates, 2),
    indices: new Uint32Array(triangles * pattern.length).map(
      (_, at) => Math.floor(at / pattern.length) * weights.length + pattern[at % pattern.length],
    ),
  });
}
