// A large file's table of vertices outgrows the processor's cache, and waiting for it is most of a weld's time.
// So corners that were seen lately, five in six in most files, never reach it, and the rest are fetched together.
import { FACET, POINT_BYTES, RECENT_BITS } from '../layout';

/** Within a facet. */
const FIRST_CORNER = 12;
const END_OF_CORNERS = 48;

// @inline
function hashAt(point: usize): u32 {
  const folded = rotl<u64>(load<u64>(point) * 0x9e3779b97f4a7c15, 32) + load<u32>(point, 8);
  return <u32>((folded * 0xc2b2ae3d27d4eb4f) >> 32);
}

// @inline
function areSame(first: usize, second: usize): bool {
  return load<u64>(first) == load<u64>(second) && load<u32>(first, 8) == load<u32>(second, 8);
}

/**
 * Gives each corner a ticket: that of an equal, recent one, or else the next after those `issued`.
 * Lists the corners that got new ones in `fresh`, and returns how many.
 */
export function issueTickets(
  facets: usize,
  count: i32,
  recent: usize,
  issued: u32,
  tickets: usize,
  fresh: usize,
): u32 {
  let added: u32 = 0;
  for (const end = facets + FACET * count; facets < end; facets += FACET) {
    for (let corner = facets + FIRST_CORNER; corner < facets + END_OF_CORNERS; corner += 12, tickets += 4) {
      const memo = recent + POINT_BYTES * (hashAt(corner) >> (32 - RECENT_BITS));
      let ticket = load<u32>(memo, 12);
      if (ticket == 0 || !areSame(memo, corner)) {
        const bits = v128.load(corner);
        const negativeZeros = i32x4.eq(bits, i32x4.splat(i32.MIN_VALUE));
        v128.store(fresh + POINT_BYTES * added++, v128.andnot(bits, negativeZeros));
        v128.store(memo, i32x4.replace_lane(bits, 3, (ticket = issued + added)));
      }
      store<u32>(tickets, ticket);
    }
  }
  return added;
}

/**
 * Writes each point's vertex to `numbers`, adds new vertices to the `made` that there are, and returns how many then.
 * An entry of the table is a vertex's number plus one, under the rest of its hash, which saves most comparisons.
 */
export function findVertices(
  points: usize,
  count: i32,
  table: usize,
  bits: u32,
  vertices: usize,
  made: u32,
  numbers: usize,
): u32 {
  const mask = (1 << bits) - 1;
  const end = points + POINT_BYTES * count;
  for (let point = points; point < end; point += POINT_BYTES) store<u32>(point, hashAt(point), 12);
  // WebAssembly has no prefetch, so this reads each first slot, and writes something so that the reads stay.
  let read: u32 = 0;
  for (let point = points; point < end; point += POINT_BYTES)
    read |= load<u32>(table + 4 * (load<u32>(point, 12) >> (32 - bits)));
  store<u32>(end, read);

  for (let point = points; point < end; point += POINT_BYTES, numbers += 4) {
    const hash = load<u32>(point, 12);
    for (let slot = hash >> (32 - bits); ; slot = (slot + 1) & mask) {
      let entry = load<u32>(table + 4 * slot);
      if (entry == 0) {
        v128.store(vertices + 12 * made, v128.load(point));
        store<u32>(table + 4 * slot, (entry = (hash << bits) | ++made));
      } else if ((entry & ~mask) != hash << bits || !areSame(vertices + 12 * ((entry & mask) - 1), point))
        continue;
      store<u32>(numbers, (entry & mask) - 1);
      break;
    }
  }
  return made;
}

/** Replaces each ticket with its vertex. */
export function redeemTickets(tickets: usize, count: i32, numbers: usize): void {
  for (const end = tickets + 4 * count; tickets < end; tickets += 4)
    store<u32>(tickets, load<u32>(numbers + 4 * (load<u32>(tickets) - 1)));
}
