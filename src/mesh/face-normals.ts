import { FACE_BYTES } from './kernel/layout.js';
import { meshKernel } from './kernel.js';
import type { Floats } from '../properties/number-collections.js';

/** The number of indices that go to the kernel at a time. */
const BLOCK = 3 * 1024;

/** Each triangle's unit normal, or zero if the triangle has no area. */
export function faceNormals(positions: Floats, indices: Uint32Array): Float32Array {
  if (indices.length === 0) return new Float32Array(0);
  return meshKernel.run((kernel, memory) => {
    const points = memory.copy(Float64Array, positions);
    const faces = memory.allocate((FACE_BYTES * BLOCK) / 3);
    const normals = memory.allocate(4 * indices.length);
    memory.inBlocks(Uint32Array, indices, BLOCK, (corners, length, start) => {
      kernel.measureFaces(points, corners, length / 3, faces);
      kernel.copyFaceNormals(faces, length / 3, normals + 4 * start);
    });
    return memory.view(Float32Array, normals, indices.length).slice();
  });
}
