// Welds the equal corners of a binary STL file with a hash table. A large file's table outgrows the processor's
// cache, and cache misses would take most of the time. So each block of facets goes through three steps:
// - `filterRecentCorners` looks each corner up in a small cache of recent corners, where five in six are found. The
//   others become candidates, numbered from 1 through the whole file.
// - `findVertices` looks the new candidates up in the large table together, so that their cache misses overlap.
// - `resolveCandidates` replaces each corner's candidate number by its vertex.
import { FACET_BYTES, POINT_BYTES, RECENT_BITS } from './layout';

/** Byte offsets within a facet. */
const FIRST_CORNER = 12;
const END_OF_CORNERS = 48;

// @inline
function hashAt(point: usize): u32 {
  const folded = rotl<u64>(load<u64>(point) * 0x9e3779b97f4a7c15, 32) + load<u32>(point, 8);
  return <u32>((folded * 0xc2b2ae3d27d4eb4f) >> 32);
}

// @inline
function areEqual(first: usize, second: usize): bool {
  return load<u64>(first) == load<u64>(second) && load<u32>(first, 8) == load<u32>(second, 8);
}

/**
 * Writes each corner's candidate number to `candidates`. A corner that is not in `recent` gets a new number, after
 * the `candidateCount` so far, and is added to `points`. Returns how many were added.
 */
export function filterRecentCorners(
  facets: usize,
  count: i32,
  recent: usize,
  candidateCount: u32,
  candidates: usize,
  points: usize,
): u32 {
  let added: u32 = 0;
  for (const end = facets + FACET_BYTES * count; facets < end; facets += FACET_BYTES) {
    for (
      let corner = facets + FIRST_CORNER;
      corner < facets + END_OF_CORNERS;
      corner += 12, candidates += 4
    ) {
      const cached = recent + POINT_BYTES * (hashAt(corner) >> (32 - RECENT_BITS));
      let candidate = load<u32>(cached, 12);
      if (candidate == 0 || !areEqual(cached, corner)) {
        const bits = v128.load(corner);
        const negativeZeros = i32x4.eq(bits, i32x4.splat(i32.MIN_VALUE));
        v128.store(points + POINT_BYTES * added++, v128.andnot(bits, negativeZeros));
        v128.store(cached, i32x4.replace_lane(bits, 3, (candidate = candidateCount + added)));
      }
      store<u32>(candidates, candidate);
    }
  }
  return added;
}

/**
 * Writes each point's vertex number to `vertexOf`, appends new vertices to `vertices`, and returns the new vertex
 * count. A table entry holds a vertex's number plus one in its low bits and part of the hash in the rest, which
 * saves most comparisons.
 */
export function findVertices(
  points: usize,
  count: i32,
  table: usize,
  bits: u32,
  vertices: usize,
  vertexCount: u32,
  vertexOf: usize,
): u32 {
  const mask = (1 << bits) - 1;
  const end = points + POINT_BYTES * count;
  for (let point = points; point < end; point += POINT_BYTES) store<u32>(point, hashAt(point), 12);
  // WebAssembly has no prefetch, so this reads each first slot, and writes something so that the reads stay.
  let read: u32 = 0;
  for (let point = points; point < end; point += POINT_BYTES)
    read |= load<u32>(table + 4 * (load<u32>(point, 12) >> (32 - bits)));
  store<u32>(end, read);

  for (let point = points; point < end; point += POINT_BYTES, vertexOf += 4) {
    const hash = load<u32>(point, 12);
    for (let slot = hash >> (32 - bits); ; slot = (slot + 1) & mask) {
      let entry = load<u32>(table + 4 * slot);
      if (entry == 0) {
        v128.store(vertices + 12 * vertexCount, v128.load(point));
        store<u32>(table + 4 * slot, (entry = (hash << bits) | ++vertexCount));
      } else if ((entry & ~mask) != hash << bits || !areEqual(vertices + 12 * ((entry & mask) - 1), point))
        continue;
      store<u32>(vertexOf, (entry & mask) - 1);
      break;
    }
  }
  return vertexCount;
}

/** Replaces each candidate number with its vertex number. */
export function resolveCandidates(candidates: usize, count: i32, vertexOf: usize): void {
  for (const end = candidates + 4 * count; candidates < end; candidates += 4)
    store<u32>(candidates, load<u32>(vertexOf + 4 * (load<u32>(candidates) - 1)));
}
