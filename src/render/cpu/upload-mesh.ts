import { attributesOf, CORNERS, type FrameMesh } from '../frame/frame.js';
import type { Block, Heap } from './heap.js';
import type { Kernel } from './kernel.js';
import {
  CHUNK_ATTRIBUTES,
  CHUNK_GROUP_COUNT,
  CHUNK_INDEX_COUNT,
  CHUNK_INDICES,
  CHUNK_PRIMITIVES,
  CHUNK_SIZE,
  DRAW_STAGING,
  MESH_CHUNK_COUNT,
  MESH_CORNERS,
  MESH_SIZE,
} from './records.js';

/** A run of primitives with its own copy of their vertices, so that one thread can transform and bin it alone. */
interface Chunk {
  /** The mesh's number for each of its vertices, padded to whole groups of four. */
  readonly vertices: Uint32Array;
  readonly indices: Uint16Array;
}

/** Room for a chunk's indices, or for its padded list of vertices. */
const listBytesFor = ({ indices }: FrameMesh) => 4 * (Math.min(indices.length, 3 * CHUNK_PRIMITIVES) + 4);

function splitIntoChunks(heap: Heap, kernel: Kernel, mesh: FrameMesh, chunkLength: number): Chunk[] {
  const vertexCount = mesh.positions.length / 3;
  const listBytes = listBytesFor(mesh);
  const given = heap.reserve(DRAW_STAGING, 3 * listBytes + 4 * vertexCount);
  const [local, listed, lastUses] = [1, 2, 3].map((lists) => given + lists * listBytes);
  heap.bytes.fill(0, lastUses, lastUses + 4 * vertexCount);
  const chunks: Chunk[] = [];
  for (let start = 0, base = 0; start < mesh.indices.length; start += chunkLength) {
    const indices = mesh.indices.subarray(start, start + chunkLength);
    heap.copyIn(given, indices);
    let count = kernel.numberChunk(given, indices.length, lastUses, base, local, listed);
    base += count;
    while (count % 4) heap.write(listed + 4 * count++, indices[0]);
    chunks.push({
      vertices: heap.words.slice(listed / 4, listed / 4 + count),
      indices: new Uint16Array(heap.words.buffer, local, indices.length).slice(),
    });
  }
  return chunks;
}

/**
 * Cached chunks, by a mesh's indices. They are kept only from the second mesh with the same indices, so static
 * meshes use no extra memory.
 */
const splits = new WeakMap<Uint32Array, { corners: number; chunks: Chunk[] } | undefined>();

/** A mesh's chunks. A deforming mesh is a new mesh in every frame but keeps its indices, so its chunks are reused. */
function chunksOf(heap: Heap, kernel: Kernel, mesh: FrameMesh, corners: number): Chunk[] {
  const { indices } = mesh;
  const known = splits.get(indices);
  if (known?.corners === corners) return known.chunks;
  const chunks = splitIntoChunks(heap, kernel, mesh, CHUNK_PRIMITIVES * corners);
  splits.set(indices, splits.has(indices) ? { corners, chunks } : undefined);
  return chunks;
}

/** Copies a mesh into the kernel's memory, in the form that records.ts gives. */
export function uploadMesh(heap: Heap, kernel: Kernel, mesh: FrameMesh): Block {
  const corners = CORNERS[mesh.primitive];
  const chunks = chunksOf(heap, kernel, mesh, corners);
  const attributes = attributesOf(mesh);
  const vertexBytes = attributes.reduce((sum, { words }) => sum + 4 * words, 0);
  const indexBytes = (chunk: Chunk) => Math.ceil(chunk.indices.byteLength / 16) * 16;
  const headerBytes = MESH_SIZE + chunks.length * CHUNK_SIZE;
  const block = heap.allocate(
    chunks.reduce((sum, chunk) => sum + indexBytes(chunk) + chunk.vertices.length * vertexBytes, headerBytes),
  );

  heap.bytes.fill(0, block.address, block.address + headerBytes);
  heap.write(block.address + MESH_CORNERS, corners);
  heap.write(block.address + MESH_CHUNK_COUNT, chunks.length);
  let address = block.address + headerBytes;
  const recordOf = (index: number) => block.address + MESH_SIZE + index * CHUNK_SIZE;
  chunks.forEach((chunk, index) => {
    heap.write(recordOf(index) + CHUNK_GROUP_COUNT, chunk.vertices.length / 4);
    heap.write(recordOf(index) + CHUNK_INDEX_COUNT, chunk.indices.length);
    heap.write(recordOf(index) + CHUNK_INDICES, address);
    heap.copyIn(address, chunk.indices);
    address += indexBytes(chunk);
  });
  const listBytes = listBytesFor(mesh);
  for (const { attribute, words, values } of attributes) {
    const listed = heap.reserve(DRAW_STAGING, listBytes + values.byteLength);
    heap.copyIn(listed + listBytes, values);
    chunks.forEach(({ vertices }, index) => {
      heap.write(recordOf(index) + CHUNK_ATTRIBUTES + 4 * attribute, address);
      heap.copyIn(listed, vertices);
      kernel.gatherChunk(listed, vertices.length, listed + listBytes, words, address);
      address += vertices.length * words * 4;
    });
  }
  return block;
}
