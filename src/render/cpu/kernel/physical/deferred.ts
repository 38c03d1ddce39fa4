// Deferred shading with a visibility buffer. A solid, physically based triangle is rasterised as if it had one flat
// colour, which is the address of its bin entry. When a run of such triangles ends, each pixel that still holds an
// entry is shaded. Hidden surfaces are never shaded, and neither are the lanes of a quad that a triangle misses.
import { DRAW_BACKGROUND, DRAW_MULTISAMPLED } from '../../records';
import { ENTRY_STATE } from '../bins';
import {
  BLOCK_COUNT,
  expandedColors,
  expandUniform,
  firstQuadOf,
  has,
  makeUniform,
  stopTracking,
  tile,
  UNIFORM_PIXELS,
  uniformColorOf,
  uniformColors,
} from '../blocks';
import { useConstantColor } from '../linear-color';
import { isDeferred } from '../pass';
import { leftOf, quadX, quadY, topOf } from '../quads';
import { ints, lane0, lane1, lane2, lane3 } from '../simd';
import { queueEnd, passFlags, TRIANGLE_ENTRY } from '../triangles';
import { PLANE, QUAD_ROW, SOLID_TILE, TRIANGLES, WAITING, workspace } from '../workspace';
import { forgetSurface, shadeFragments } from './shade';

/** Whether the tile's colour planes hold bin entries. A sample that no deferred triangle has covered holds 0. */
export let holdsEntries = false;
/** Whether the tile is still all background. If it is not, its colours wait in SOLID_TILE while it holds entries. */
let isBlank = false;

// Fragments that do not fill a quad wait in the workspace until there are four. Each field is a vector.
const WAITING_ENTRIES = WAITING;
const WAITING_X = WAITING + 16;
const WAITING_Y = WAITING + 32;
/** The pixel's address in the tile's first plane. */
const WAITING_PIXELS = WAITING + 48;
/** A bit for each of the pixel's samples that the fragment covers. */
const WAITING_SAMPLES = WAITING + 64;
const WAITING_COLORS = WAITING + 80;
let waitingCount = 0;
let waitingState: usize = 0;

/** Call at the start of each tile. */
export function startDeferring(isBackground: bool): void {
  holdsEntries = false;
  isBlank = isBackground;
  forgetSurface();
}

/** Call before a queue of triangles is drawn in order. It gives each deferred triangle the address of its bin entry as its colour. */
export function deferQueue(multisampled: bool): void {
  setDeferring(isDeferred(passFlags));
  for (let at = workspace + TRIANGLES; holdsEntries && at < queueEnd; at += 4)
    useConstantColor(at, load<u32>(at + TRIANGLE_ENTRY), multisampled);
}

/** Call with false after the last queue. */
// @inline
export function setDeferring(defers: bool): void {
  if (defers && !holdsEntries) clearEntries();
  else if (!defers) {
    if (holdsEntries) shadeEntries();
    isBlank = false;
  }
}

function clearEntries(): void {
  holdsEntries = true;
  if (isBlank) {
    makeUniform(u64.MAX_VALUE, ints(0));
    return;
  }
  const multisampled = load<bool>(DRAW_MULTISAMPLED);
  stopTracking(u64.MAX_VALUE, multisampled);
  memory.copy(workspace + SOLID_TILE, tile, (multisampled ? 4 : 1) * PLANE);
  memory.fill(tile, 0, (multisampled ? 4 : 1) * PLANE);
}

function shadeWaiting(): void {
  const space = workspace;
  // Spare lanes repeat the first fragment.
  const isUsed = i32x4.lt_s(i32x4(0, 1, 2, 3), ints(waitingCount));
  const entries = v128.load(space + WAITING_ENTRIES);
  const x = f32x4.convert_i32x4_s(v128.load(space + WAITING_X));
  const y = f32x4.convert_i32x4_s(v128.load(space + WAITING_Y));
  const colors = shadeFragments(
    v128.bitselect(entries, lane0(entries), isUsed),
    v128.bitselect(x, lane0(x), isUsed),
    v128.bitselect(y, lane0(y), isUsed),
  );
  v128.store(space + WAITING_COLORS, colors);
  for (let lane = space; lane < space + 4 * waitingCount; lane += 4) {
    for (let samples = load<i32>(lane + WAITING_SAMPLES); samples; samples &= samples - 1)
      store<u32>(load<usize>(lane + WAITING_PIXELS) + ctz(samples) * PLANE, load<u32>(lane + WAITING_COLORS));
  }
  waitingCount = 0;
}

function addWaiting(entry: usize, quad: usize, lane: i32, samples: i32): void {
  const state = load<usize>(entry, ENTRY_STATE);
  if (waitingCount && state != waitingState) shadeWaiting();
  waitingState = state;
  const at = workspace + 4 * waitingCount;
  store<usize>(at + WAITING_ENTRIES, entry);
  store<i32>(at + WAITING_X, leftOf(quad) + (lane & 1));
  store<i32>(at + WAITING_Y, topOf(quad) + (lane >> 1));
  store<usize>(at + WAITING_PIXELS, tile + quad + 4 * lane);
  store<i32>(at + WAITING_SAMPLES, samples);
  if (++waitingCount == 4) shadeWaiting();
}

/** Whether two triangles share a vertex. Their surface is then continuous, and one colour serves both in a pixel. */
// @inline
function areJoined(entry: usize, other: usize): bool {
  // Each vector holds a pass state and three vertices.
  const these = v128.load(entry + ENTRY_STATE);
  const those = v128.load(other + ENTRY_STATE);
  return v128.any_true(
    v128.or(
      i32x4.eq(these, lane1(those)),
      v128.or(i32x4.eq(these, lane2(those)), i32x4.eq(these, lane3(those))),
    ),
  );
}

// @inline
function colorBeneath(pixel: usize): u32 {
  return isBlank ? load<u32>(DRAW_BACKGROUND) : load<u32>(workspace + SOLID_TILE + (pixel - tile));
}

/** Of a pixel's `samples`, those whose triangle is `entry` or is joined to it. */
// @inline
function samplesLike(entry: usize, pixel: usize, samples: i32): i32 {
  let alike = 0;
  for (; samples; samples &= samples - 1) {
    const other = load<usize>(pixel + ctz(samples) * PLANE);
    if (other == entry || (other && areJoined(entry, other))) alike |= samples & -samples;
  }
  return alike;
}

/** Makes a fragment for each separate surface among a pixel's `samples`, and restores the samples that have none. */
function splitPixel(quad: usize, lane: i32, samples: i32): void {
  const pixel = tile + quad + 4 * lane;
  while (samples) {
    const sample = pixel + ctz(samples) * PLANE;
    const entry = load<usize>(sample);
    const done = entry ? samplesLike(entry, pixel, samples) : samples & -samples;
    if (entry) addWaiting(entry, quad, lane, done);
    else store<u32>(sample, colorBeneath(sample));
    samples &= ~done;
  }
}

// @inline
function stateOf(entries: v128, lane: i32): usize {
  const moved =
    lane == 0 ? entries : lane == 1 ? lane1(entries) : lane == 2 ? lane2(entries) : lane3(entries);
  return load<usize>(i32x4.extract_lane(moved, 0), ENTRY_STATE);
}

/** Whether four samples can be shaded together. */
// @inline
function shareState(entries: v128): bool {
  if (!i32x4.all_true(entries)) return false;
  const state = stateOf(entries, 0);
  return !((state ^ stateOf(entries, 1)) | (state ^ stateOf(entries, 2)) | (state ^ stateOf(entries, 3)));
}

function shadeQuad(quad: usize, planes: i32): void {
  const at = tile + quad;
  const end = at + planes * PLANE;
  const entries = v128.load(at);
  let differences = ints(0);
  for (let plane = at + PLANE; plane < end; plane += PLANE)
    differences = v128.or(differences, v128.xor(entries, v128.load(plane)));
  const allSamples = (1 << planes) - 1;

  if (!v128.any_true(v128.or(entries, differences))) {
    for (let plane = at; plane < end; plane += PLANE)
      v128.store(
        plane,
        isBlank ? v128.load32_splat(DRAW_BACKGROUND) : v128.load(workspace + SOLID_TILE + plane - tile),
      );
    return;
  }
  if (!shareState(entries)) {
    for (let lane = 0; lane < 4; lane++) splitPixel(quad, lane, allSamples);
    return;
  }

  // Each pixel takes the colour of its first sample, except in the samples that show another surface.
  let separate = 0;
  if (v128.any_true(differences)) {
    for (let lanes = i32x4.bitmask(i32x4.ne(differences, ints(0))); lanes; lanes &= lanes - 1) {
      const pixel = at + 4 * ctz(lanes);
      separate |= (14 & ~samplesLike(load<usize>(pixel), pixel, 14)) << (4 * ctz(lanes));
    }
  }
  const colors = shadeFragments(entries, quadX(quad), quadY(quad));
  if (!separate) {
    for (let plane = at; plane < end; plane += PLANE) v128.store(plane, colors);
    return;
  }
  let bits = i32x4(1, 1 << 4, 1 << 8, 1 << 12);
  for (let plane = at; plane < end; plane += PLANE, bits = i32x4.shl(bits, 1))
    v128.store(
      plane,
      v128.bitselect(v128.load(plane), colors, i32x4.eq(v128.and(ints(separate), bits), bits)),
    );
  for (let lane = 0; lane < 4; lane++) splitPixel(quad, lane, (separate >> (4 * lane)) & 15);
}

/** Replaces every entry in the tile with its colour. */
function shadeEntries(): void {
  holdsEntries = false;
  for (let block = 0; block < BLOCK_COUNT; block++) {
    const first = firstQuadOf(block);
    if (has(uniformColors, block) && !v128.any_true(uniformColorOf(block))) {
      store<u32>(tile + UNIFORM_PIXELS + 4 * block, load<u32>(DRAW_BACKGROUND));
      continue;
    }
    expandUniform((<u64>1) << block);
    const planes = has(expandedColors, block) ? 4 : 1;
    for (let row = first; row < first + 4 * QUAD_ROW; row += QUAD_ROW)
      for (let quad = row; quad < row + 64; quad += 16) shadeQuad(quad, planes);
  }
  if (waitingCount) shadeWaiting();
}
