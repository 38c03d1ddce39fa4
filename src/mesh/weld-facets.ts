import { connectivityKernel } from './connectivity/kernel.js';
import { FACET_BYTES, POINT_BYTES, RECENT_BITS } from './connectivity/kernel/layout.js';

export { FACET_BYTES };

const BLOCK_FACETS = 2048;
const BLOCK_CORNERS = 3 * BLOCK_FACETS;

/** The bytes of a binary STL file's facets. They are read a block at a time, so they need not all be in memory. */
export interface Facets {
  readonly length: number;
  subarray(start: number, end: number): Uint8Array;
}

/**
 * Makes one vertex of equal corners, which leaves about a sixth as many for every later step.
 * connectivity/kernel/weld.ts describes the method.
 *
 * `TripleSet` is a second hash table for vertices, and neither can replace the other. Welding a binary STL file with
 * `TripleSet` takes two to three times as long as this kernel. The kernel compares 32-bit floats a block at a time,
 * while text parsers and mesh tools have doubles, and need each triple's number before they read the next.
 */
export function weldFacets(facets: Facets): { positions: Float32Array; indices: Uint32Array } {
  const count = facets.length / FACET_BYTES;
  const indices = new Uint32Array(3 * count);
  // A closed surface has half as many vertices as triangles, so a small table is tried first.
  const positions = weld(facets, indices, 0.6 * count) ?? weld(facets, indices, 3 * count);
  return { positions: positions as Float32Array, indices };
}

/** Fills `indices` and returns the positions, or undefined if there are many more vertices than expected. */
function weld(facets: Facets, indices: Uint32Array, expected: number): Float32Array | undefined {
  return connectivityKernel.run((kernel, memory) => {
    const bits = Math.ceil(Math.log2(1.5 * (expected + BLOCK_CORNERS)));
    const capacity = 0.75 * 2 ** bits;
    const candidates = memory.allocate(4 * BLOCK_CORNERS);
    const points = memory.allocate(POINT_BYTES * BLOCK_CORNERS);
    const recent = memory.zeros(POINT_BYTES << RECENT_BITS);
    const table = memory.zeros(4 * 2 ** bits);
    const vertices = memory.allocate(12 * capacity);
    const vertexOf = memory.allocate(4 * indices.length);
    let [candidateCount, vertexCount] = [0, 0];
    const isFull = () => vertexCount + BLOCK_CORNERS > capacity;
    memory.inBlocks(Uint8Array, facets, FACET_BYTES * BLOCK_FACETS, (block, length, start) => {
      if (isFull()) return;
      const count = length / FACET_BYTES;
      const added = kernel.filterRecentCorners(block, count, recent, candidateCount, candidates, points);
      vertexCount = kernel.findVertices(
        points,
        added,
        table,
        bits,
        vertices,
        vertexCount,
        vertexOf + 4 * candidateCount,
      );
      candidateCount += added;
      kernel.resolveCandidates(candidates, 3 * count, vertexOf);
      indices.set(memory.view(Uint32Array, candidates, 3 * count), (3 * start) / FACET_BYTES);
    });
    return isFull() ? undefined : memory.view(Float32Array, vertices, 3 * vertexCount).slice();
  });
}
