import { FACET, POINT_BYTES, RECENT_BITS } from '../../mesh/native/layout.js';
import { Scratch } from '../../mesh/native/scratch.js';
import type { FileParts } from './model-file.js';

const BLOCK_FACETS = 2048;
const BLOCK_CORNERS = 3 * BLOCK_FACETS;

export interface SharedCorners {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** Equal corners of a binary file's facets become one vertex, which leaves a sixth as many for every later step. */
export function sharedCorners(facets: FileParts): SharedCorners {
  const count = facets.length / FACET;
  const indices = new Uint32Array(3 * count);
  // A closed surface has half as many vertices as triangles.
  const positions = weld(facets, indices, 0.6 * count) ?? weld(facets, indices, 3 * count);
  return { positions: positions as Float32Array, indices };
}

/** Gives up if there are many more vertices than expected. */
function weld(facets: FileParts, indices: Uint32Array, expected: number): Float32Array | undefined {
  return Scratch.lend((scratch) => {
    const { loops } = scratch;
    const bits = Math.ceil(Math.log2(1.5 * (expected + BLOCK_CORNERS)));
    const room = 0.75 * 2 ** bits;
    const tickets = scratch.allocate(4 * BLOCK_CORNERS);
    const fresh = scratch.allocate(POINT_BYTES * BLOCK_CORNERS);
    const recent = scratch.zeros(POINT_BYTES << RECENT_BITS);
    const table = scratch.zeros(4 * 2 ** bits);
    const vertices = scratch.allocate(12 * room);
    const numbers = scratch.allocate(4 * indices.length);
    const isFull = (made: number) => made + BLOCK_CORNERS > room;
    let [issued, made] = [0, 0];
    scratch.inBlocks(Uint8Array, facets, FACET * BLOCK_FACETS, (block, length, start) => {
      if (isFull(made)) return;
      const count = length / FACET;
      const added = loops.issueTickets(block, count, recent, issued, tickets, fresh);
      made = loops.findVertices(fresh, added, table, bits, vertices, made, numbers + 4 * issued);
      issued += added;
      loops.redeemTickets(tickets, 3 * count, numbers);
      indices.set(scratch.view(Uint32Array, tickets, 3 * count), (3 * start) / FACET);
    });
    return isFull(made) ? undefined : scratch.view(Float32Array, vertices, 3 * made).slice();
  });
}
