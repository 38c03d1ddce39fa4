import { CORNERS } from '../frame/counts.js';
import type { FrameMesh } from '../frame/frame.js';
import { isOpaque } from '../frame/target.js';
import type { Block, Heap } from './heap.js';
import {
  CHUNK_COLORS,
  CHUNK_COORDINATES,
  CHUNK_GROUP_COUNT,
  CHUNK_INDEX_COUNT,
  CHUNK_INDICES,
  CHUNK_NORMALS,
  CHUNK_POSITIONS,
  CHUNK_PRIMITIVES,
  CHUNK_SIZE,
  MESH_CHUNK_COUNT,
  MESH_CORNERS,
  MESH_OPAQUE,
  MESH_SIZE,
} from './records.js';

/** A run of primitives with vertices of its own, so that one thread takes it all the way to the bins. */
interface Chunk {
  /** The mesh's number for each of its vertices, padded to whole groups of four. */
  readonly vertices: Uint32Array;
  readonly indices: Uint16Array;
}

function splitIntoChunks(indices: Uint32Array, vertexCount: number, chunkLength: number): Chunk[] {
  const chunks: Chunk[] = [];
  // A vertex's place among all the chunks' vertices, from 1. Places up to `base` are in earlier chunks.
  const places = new Uint32Array(vertexCount);
  const vertices = new Uint32Array(Math.min(chunkLength, indices.length) + 3);
  let base = 0;
  for (let start = 0; start < indices.length; start += chunkLength) {
    const local = new Uint16Array(Math.min(chunkLength, indices.length - start));
    let count = 0;
    for (let index = 0; index < local.length; index++) {
      const vertex = indices[start + index];
      if (places[vertex] <= base) {
        vertices[count++] = vertex;
        places[vertex] = base + count;
      }
      local[index] = places[vertex] - base - 1;
    }
    base += count;
    while (count % 4) vertices[count++] = vertices[0];
    chunks.push({ vertices: vertices.slice(0, count), indices: local });
  }
  return chunks;
}

/** By a mesh's indices: nothing when they are first seen, and their chunks once a second mesh has them. */
const splits = new WeakMap<Uint32Array, { corners: number; chunks: Chunk[] } | undefined>();

/** A mesh that changes shape comes anew in every frame, but with the same indices. */
function chunksOf({ indices, positions }: FrameMesh, corners: number): Chunk[] {
  const known = splits.get(indices);
  if (known?.corners === corners) return known.chunks;
  const chunks = splitIntoChunks(indices, positions.length / 3, CHUNK_PRIMITIVES * corners);
  splits.set(indices, splits.has(indices) ? { corners, chunks } : undefined);
  return chunks;
}

/** Writes the vertices' values in groups of four: their first components, then their second... */
function gather(
  to: Uint32Array,
  start: number,
  values: Uint32Array,
  components: number,
  vertices: Uint32Array,
): void {
  for (let group = 0; group < vertices.length; group += 4) {
    const first = vertices[group] * components;
    const second = vertices[group + 1] * components;
    const third = vertices[group + 2] * components;
    const fourth = vertices[group + 3] * components;
    for (let component = 0; component < components; component++, start += 4) {
      to[start] = values[first + component];
      to[start + 1] = values[second + component];
      to[start + 2] = values[third + component];
      to[start + 3] = values[fourth + component];
    }
  }
}

function wordsOf(array: Float32Array | Uint8Array): Uint32Array {
  const { buffer, byteOffset, byteLength } = array.byteOffset % 4 ? new Uint8Array(array) : array;
  return new Uint32Array(buffer, byteOffset, byteLength / 4);
}

/** Copies a mesh into the kernel's memory, in the form that records.ts gives. */
export function uploadMesh(heap: Heap, mesh: FrameMesh): Block {
  const corners = CORNERS[mesh.primitive];
  const chunks = chunksOf(mesh, corners);
  const attributes = [
    { field: CHUNK_POSITIONS, components: 3, values: wordsOf(mesh.positions) },
    { field: CHUNK_NORMALS, components: 3, values: wordsOf(mesh.normals) },
    { field: CHUNK_COORDINATES, components: 2, values: wordsOf(mesh.textureCoordinates) },
    { field: CHUNK_COLORS, components: 1, values: wordsOf(mesh.colors) },
  ].filter(({ field, values }) => values.length > 0 && (field !== CHUNK_NORMALS || corners === 3));
  const vertexBytes = attributes.reduce((sum, { components }) => sum + 4 * components, 0);
  const indexBytes = (chunk: Chunk) => Math.ceil(chunk.indices.byteLength / 16) * 16;
  const headerBytes = MESH_SIZE + chunks.length * CHUNK_SIZE;
  const block = heap.allocate(
    chunks.reduce((sum, chunk) => sum + indexBytes(chunk) + chunk.vertices.length * vertexBytes, headerBytes),
  );

  heap.bytes.fill(0, block.address, block.address + headerBytes);
  heap.write(block.address + MESH_CORNERS, corners);
  heap.write(block.address + MESH_CHUNK_COUNT, chunks.length);
  heap.write(block.address + MESH_OPAQUE, isOpaque(mesh.colors));
  let address = block.address + headerBytes;
  chunks.forEach((chunk, index) => {
    const record = block.address + MESH_SIZE + index * CHUNK_SIZE;
    heap.write(record + CHUNK_GROUP_COUNT, chunk.vertices.length / 4);
    heap.write(record + CHUNK_INDEX_COUNT, chunk.indices.length);
    heap.write(record + CHUNK_INDICES, address);
    heap.copyIn(address, chunk.indices);
    address += indexBytes(chunk);
    for (const { field, components, values } of attributes) {
      heap.write(record + field, address);
      gather(heap.words, address / 4, values, components, chunk.vertices);
      address += chunk.vertices.length * components * 4;
    }
  });
  return block;
}
