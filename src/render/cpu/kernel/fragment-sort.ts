// Redraws the misordered quads of a block. Each quad collects a fragment from every translucent triangle over it,
// and the fragments are sorted by depth for each sample.
import { ENTRY_NEXT } from './bins';
import { BLOCK_SIZE, boxOfBlocks, expandBlocks, firstQuadOf, tile } from './blocks';
import { flagsOfEntry } from './entries';
import { isQuadMisordered } from './order-check';
import { transmittance, over } from './pixels';
import { LIST_SORTED } from './quad-test';
import { quadX, quadY, interpolate } from './quads';
import { sampleDepth } from './samples';
import { ALONE, scan } from './scan';
import { boxOfEntry, setUpTriangles } from './setup';
import { prepareShading, shade } from './shade';
import { floats, ints } from './simd';
import { FIELD, interpolantAt, TRIANGLE_DEPTH, TRIANGLE_ENTRY, useQueue, useTriangle } from './triangles';
import {
  COLORS,
  FRAGMENT_COUNTS,
  FRAGMENT_SIZE,
  FRAGMENTS,
  MASKS,
  MAX_FRAGMENTS,
  PLANE,
  QUAD_ROW,
  QUADS,
  SOLID_TILE,
  TRIANGLES,
  workspace,
} from './workspace';

const FRAGMENT_COLOR = 16;
const SAMPLE_SIZE = 32;

/** A quad's index among the sixteen in its block. */
// @inline
function indexInBlock(quad: usize): usize {
  return ((quad / QUAD_ROW) & 3) * 4 + ((quad / 16) & 3);
}

// @inline
function countOf(quad: usize): usize {
  return workspace + FRAGMENT_COUNTS + indexInBlock(quad) * 4;
}

// @inline
function fragmentsOf(quad: usize): usize {
  return workspace + FRAGMENTS + indexInBlock(quad) * MAX_FRAGMENTS * FRAGMENT_SIZE;
}

/** Blends a quad's fragments onto the solid surfaces, and empties its list. */
function blendFragments(quad: usize, samples: i32): void {
  const end = fragmentsOf(quad) + load<i32>(countOf(quad)) * FRAGMENT_SIZE;
  for (let sample = 0; sample < samples; sample++) {
    const solid = workspace + SOLID_TILE + sample * PLANE + quad;
    let color = v128.load(solid);
    for (let fragment = fragmentsOf(quad); fragment < end; fragment += FRAGMENT_SIZE) {
      const source = v128.load(fragment + sample * SAMPLE_SIZE, FRAGMENT_COLOR);
      color = over(source, transmittance(source), color);
    }
    v128.store(solid, color);
    v128.store(tile + sample * PLANE + quad, color);
  }
  store<i32>(countOf(quad), 0);
}

/** One step of an insertion sort in each lane, from `at` down to `first`. Equal depths keep their order. */
// @inline
function insert(first: usize, at: usize, mask: v128, depth: v128, color: v128): void {
  // Lanes that the triangle misses become transparent, with a depth that leaves them at the end of the list.
  depth = v128.bitselect(depth, at == first ? floats(-Infinity) : v128.load(at - FRAGMENT_SIZE), mask);
  color = v128.and(color, mask);
  for (; at > first; at -= FRAGMENT_SIZE) {
    const otherDepth = v128.load(at - FRAGMENT_SIZE);
    const isFarther = f32x4.lt(depth, otherDepth);
    if (!v128.any_true(isFarther)) break;
    const otherColor = v128.load(at - FRAGMENT_SIZE, FRAGMENT_COLOR);
    v128.store(at, v128.bitselect(otherDepth, depth, isFarther));
    v128.store(at, v128.bitselect(otherColor, color, isFarther), FRAGMENT_COLOR);
    depth = v128.bitselect(depth, otherDepth, isFarther);
    color = v128.bitselect(color, otherColor, isFarther);
  }
  v128.store(at, depth);
  v128.store(at, color, FRAGMENT_COLOR);
}

/** Adds the listed and shaded quads to their lists of fragments. */
function addFragments(count: i32, samples: i32): void {
  for (let index = 0; index < count; index++) {
    const quad = load<usize>(workspace + QUADS + (index << 2));
    if (!isQuadMisordered(quad)) continue;
    // A full list is blended early. Triangles arrive roughly far to near, so few later fragments belong behind it.
    if (load<i32>(countOf(quad)) == MAX_FRAGMENTS) blendFragments(quad, samples);
    const fragmentCount = load<i32>(countOf(quad));
    store<i32>(countOf(quad), fragmentCount + 1);
    const depth = interpolate(interpolantAt(TRIANGLE_DEPTH), quadX(quad), quadY(quad));
    const color = v128.load(workspace + COLORS + (index << 4));
    for (let sample = 0; sample < samples; sample++) {
      const first = fragmentsOf(quad) + sample * SAMPLE_SIZE;
      const mask = v128.load(workspace + MASKS + (index << 6) + sample * 16);
      insert(
        first,
        first + fragmentCount * FRAGMENT_SIZE,
        mask,
        samples > 1 ? sampleDepth(sample, depth) : depth,
        color,
      );
    }
  }
}

/** Adds the fragments that the workspace's triangles before `end` have in a block. */
function addTriangles(block: i32, end: usize, multisampled: bool): void {
  setUpTriangles(end, true);
  for (let at = workspace + TRIANGLES; at < end; at += 4) {
    useQueue(end, flagsOfEntry(load<usize>(at + TRIANGLE_ENTRY)));
    useTriangle(at);
    const count = scan(LIST_SORTED, multisampled, ALONE, boxOfBlocks(block, 1), 0);
    if (!count) continue;
    prepareShading();
    shade(workspace + QUADS, count);
    addFragments(count, multisampled ? 4 : 1);
  }
}

/** Draws a block's misordered quads again from a list of translucent entries, sorting the fragments at each sample. */
export function redrawBlock(block: i32, entries: usize, multisampled: bool): void {
  const samples = multisampled ? 4 : 1;
  const left = (block & 7) * BLOCK_SIZE;
  const top = (block >> 3) * BLOCK_SIZE;
  const least = i32x4(left, top, left, top);
  const most = i32x4.add(least, ints(BLOCK_SIZE - 1));
  expandBlocks((<u64>1) << block, multisampled);
  memory.fill(workspace + FRAGMENT_COUNTS, 0, FRAGMENTS - FRAGMENT_COUNTS);
  const first = workspace + TRIANGLES;
  let end = first;
  for (let entry = entries; entry; entry = load<usize>(entry, ENTRY_NEXT)) {
    const box = boxOfEntry(entry);
    if (v128.any_true(v128.bitselect(i32x4.gt_s(box, most), i32x4.lt_s(box, least), i32x4(-1, -1, 0, 0))))
      continue;
    store<usize>(end + TRIANGLE_ENTRY, entry);
    if ((end += 4) < first + FIELD) continue;
    addTriangles(block, end, multisampled);
    end = first;
  }
  if (end > first) addTriangles(block, end, multisampled);
  for (let index = 0; index < 16; index++) {
    const quad = firstQuadOf(block) + (index >> 2) * QUAD_ROW + (index & 3) * 16;
    if (isQuadMisordered(quad)) blendFragments(quad, samples);
  }
}
