import { cached } from '../properties/changeable.js';
import { drawnIndices, type MeshGeometry3D } from './mesh-geometry.js';
import { faceNormals } from './face-normals.js';

export { faceNormals };

/**
 * Sums at each vertex the unit normals of the triangles that use its index. Once normalised, the sums are WPF's
 * default normals.
 */
function addFaceNormals(positions: Float64Array, indices: Uint32Array, sums: Float32Array): void {
  const faces = faceNormals(positions, indices);
  for (let face = 0; face < indices.length; face += 3) {
    for (let corner = face; corner < face + 3; corner++) {
      const vertex = 3 * indices[corner];
      sums[vertex] += faces[face];
      sums[vertex + 1] += faces[face + 1];
      sums[vertex + 2] += faces[face + 2];
    }
  }
}

/** Makes each x, y, z a unit vector, or zero if it has no direction. */
export function normalizeAll(vectors: Float32Array): void {
  for (let i = 0; i < vectors.length; i += 3) {
    const x = vectors[i];
    const y = vectors[i + 1];
    const z = vectors[i + 2];
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    const usable = scale > 0 && scale < Infinity;
    vectors[i] = usable ? x * scale : 0;
    vectors[i + 1] = usable ? y * scale : 0;
    vectors[i + 2] = usable ? z * scale : 0;
  }
}

/** WPF's default normals: at each vertex, the mean direction of the triangles that use its index. */
export function vertexNormals(positions: Float64Array, indices: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  addFaceNormals(positions, indices, normals);
  normalizeAll(normals);
  return normals;
}

const knownUnits = new WeakSet<object>();

/** Records that each of these vectors has length 1 or 0, so that `drawnNormals` need not copy and normalise them. */
export function asUnitVectors(vectors: Float32Array): Float32Array {
  knownUnits.add(vectors);
  return vectors;
}

/** Normals at unit length. One that has no direction becomes zero. */
export const unitVectors = cached(({ stored }: MeshGeometry3D['normals']): Float32Array => {
  if (knownUnits.has(stored)) return stored as Float32Array;
  const normals = new Float32Array(stored);
  normalizeAll(normals);
  return normals;
});

/** The normals that WPF lights with: the given ones first, and the default for the rest. */
export const drawnNormals = cached((mesh: MeshGeometry3D): Float32Array => {
  if (mesh.normals.count === mesh.positions.count) return unitVectors(mesh.normals);
  const positions = mesh.positions.numbers;
  const given = mesh.normals.numbers;
  const normals = new Float32Array(positions.length);
  if (given.length < normals.length) addFaceNormals(positions, drawnIndices(mesh), normals);
  normals.set(given.subarray(0, normals.length));
  normalizeAll(normals);
  return normals;
});
