// The inner loop: walks a rectangle of quads, and finds the samples that a triangle covers and that pass
// the depth test. It paints them at once if their colour is simple, and otherwise lists them.
import { WRITE_DEPTH } from '../../frame/layout';
import { tile } from './blocks';
import { linearAt, linearColor, linearStepX, linearStepY } from './linear-color';
import { clearness, over } from './pixels';
import { quadAt, quadX, quadY, rampAt } from './quads';
import { leastOfAny, sampleCovered, sampleDepth } from './samples';
import { depthRamp, edgeStart, edgeStepX, edgeStepY, style } from './setup';
import { flatColor } from './shade';
import { floats, ints, lane0, lane1, lane2, pin, pinInt } from './simd';
import { MASKS, PLANE, QUAD_ROW, QUADS, SOLID_TILE, TILE_DEPTHS, workspace } from './workspace';

// What a scan does with the samples that pass.
export const SOLID_FLAT = 0;
export const SOLID_LINEAR = 1;
export const BLEND_LINEAR = 2;
export const LIST = 3;
/** Tests against the solid surfaces alone, and leaves their depths. */
export const LIST_SORTED = 4;

/** An edge function at the four pixels of a quad. */
// @inline
function acrossQuad(start: v128, stepX: v128, stepY: v128): v128 {
  const upper = i32x4.shuffle(start, i32x4.add(start, stepX), 0, 4, 2, 6);
  return i32x4.add(upper, v128.and(stepY, i32x4(0, 0, -1, -1)));
}

/** Handles one sample of a quad's pixels, and returns the mask of those that pass. */
// @inline
function visit(
  action: i32,
  at: usize,
  mask: usize,
  covered: v128,
  depth: v128,
  color: v128,
  writes: bool,
): v128 {
  const stored = v128.load(at + TILE_DEPTHS);
  const passed = v128.and(covered, f32x4.ge(depth, stored));
  if (writes) v128.store(at + TILE_DEPTHS, v128.bitselect(depth, stored, passed));
  if (action >= LIST) {
    v128.store(mask, passed);
  } else {
    const beneath = v128.load(at);
    const painted = action == BLEND_LINEAR ? over(color, clearness(color), beneath) : color;
    v128.store(at, v128.bitselect(painted, beneath, passed));
  }
  return passed;
}

// @inline
function visitSamples(
  action: i32,
  at: usize,
  masks: usize,
  a: v128,
  b: v128,
  c: v128,
  depth: v128,
  color: v128,
  writes: bool,
): v128 {
  const first = visit(action, at, masks, sampleCovered(0, a, b, c), sampleDepth(0, depth), color, writes);
  const second = visit(
    action,
    at + PLANE,
    masks + 16,
    sampleCovered(1, a, b, c),
    sampleDepth(1, depth),
    color,
    writes,
  );
  const third = visit(
    action,
    at + 2 * PLANE,
    masks + 32,
    sampleCovered(2, a, b, c),
    sampleDepth(2, depth),
    color,
    writes,
  );
  const fourth = visit(
    action,
    at + 3 * PLANE,
    masks + 48,
    sampleCovered(3, a, b, c),
    sampleDepth(3, depth),
    color,
    writes,
  );
  return v128.or(v128.or(first, second), v128.or(third, fourth));
}

// @inline
function scanFor(action: i32, multisampled: bool, first: usize, last: usize, start: v128, count: i32): i32 {
  const stepX = edgeStepX;
  const stepY = edgeStepY;
  const rightward = i32x4.add(stepX, stepX);
  const downward = i32x4.add(stepY, stepY);
  const rightA = pin(lane0(rightward));
  const rightB = pin(lane1(rightward));
  const rightC = pin(lane2(rightward));
  let rowA = acrossQuad(lane0(start), lane0(stepX), lane0(stepY));
  let rowB = acrossQuad(lane1(start), lane1(stepX), lane1(stepY));
  let rowC = acrossQuad(lane2(start), lane2(stepX), lane2(stepY));

  // A multisampled quad is worth skipping if its best sample is outside an edge. That is followed in
  // scalars, so the branch is settled while the vector units are still busy with earlier quads.
  const toBestPixel = i32x4.add(i32x4.max_s(stepX, ints(0)), i32x4.max_s(stepY, ints(0)));
  const best = i32x4.add(i32x4.sub(start, leastOfAny), toBestPixel);
  const bestRightA = multisampled ? pinInt(i32x4.extract_lane(rightward, 0)) : 0;
  const bestRightB = multisampled ? pinInt(i32x4.extract_lane(rightward, 1)) : 0;
  const bestRightC = multisampled ? pinInt(i32x4.extract_lane(rightward, 2)) : 0;
  const bestDownA = multisampled ? pinInt(i32x4.extract_lane(downward, 0)) : 0;
  const bestDownB = multisampled ? pinInt(i32x4.extract_lane(downward, 1)) : 0;
  const bestDownC = multisampled ? pinInt(i32x4.extract_lane(downward, 2)) : 0;
  let rowBestA = i32x4.extract_lane(best, 0);
  let rowBestB = i32x4.extract_lane(best, 1);
  let rowBestC = i32x4.extract_lane(best, 2);

  const ramp = depthRamp;
  const writes = action <= SOLID_LINEAR || (action != LIST_SORTED && (style & WRITE_DEPTH) != 0);
  const firstX = quadX(first);
  let y = quadY(first);

  const flat = flatColor;
  const colorRight = i16x8.add(linearStepX, linearStepX);
  const colorDown = linearStepY;
  let rowColor = action == SOLID_LINEAR || action == BLEND_LINEAR ? linearAt(first) : flat;

  const space = workspace;
  const planes = action == LIST_SORTED ? space + SOLID_TILE : tile;
  const width = (last - first) % QUAD_ROW;
  let row = planes + first;
  do {
    let a = rowA;
    let b = rowB;
    let c = rowC;
    let bestA = rowBestA;
    let bestB = rowBestB;
    let bestC = rowBestC;
    let x = firstX;
    let upperColor = rowColor;
    let at = row;
    do {
      if (!multisampled || (bestA | bestB | bestC) >= 0) {
        const depth = rampAt(ramp, x, y);
        const color = action == SOLID_FLAT ? flat : linearColor(upperColor, colorDown);
        const masks = space + MASKS + (count << 6);
        const passed = multisampled
          ? visitSamples(action, at, masks, a, b, c, depth, color, writes)
          : visit(action, at, masks, i32x4.ge_s(v128.or(a, v128.or(b, c)), ints(0)), depth, color, writes);
        if (action >= LIST) {
          store<usize>(space + QUADS + (count << 2), at - planes);
          count += <i32>v128.any_true(passed);
        }
      }
      a = i32x4.add(a, rightA);
      b = i32x4.add(b, rightB);
      c = i32x4.add(c, rightC);
      bestA += bestRightA;
      bestB += bestRightB;
      bestC += bestRightC;
      x = f32x4.add(x, floats(2));
      upperColor = i16x8.add(upperColor, colorRight);
    } while ((at += 16) <= row + width);
    rowA = i32x4.add(rowA, lane0(downward));
    rowB = i32x4.add(rowB, lane1(downward));
    rowC = i32x4.add(rowC, lane2(downward));
    rowBestA += bestDownA;
    rowBestB += bestDownB;
    rowBestC += bestDownC;
    y = f32x4.add(y, floats(2));
    rowColor = i16x8.add(rowColor, i16x8.add(colorDown, colorDown));
  } while ((row += QUAD_ROW) <= planes + last);
  return count;
}

// @inline
function scanAt(action: i32, multisampled: bool, first: usize, last: usize, start: v128, count: i32): i32 {
  if (action == SOLID_FLAT) return scanFor(SOLID_FLAT, multisampled, first, last, start, count);
  if (action == SOLID_LINEAR) return scanFor(SOLID_LINEAR, multisampled, first, last, start, count);
  if (action == BLEND_LINEAR) return scanFor(BLEND_LINEAR, multisampled, first, last, start, count);
  if (action == LIST) return scanFor(LIST, multisampled, first, last, start, count);
  return scanFor(LIST_SORTED, multisampled, first, last, start, count);
}

function scanAliased(action: i32, first: usize, last: usize, start: v128, count: i32): i32 {
  return scanAt(action, false, first, last, start, count);
}

function scanMultisampled(action: i32, first: usize, last: usize, start: v128, count: i32): i32 {
  return scanAt(action, true, first, last, start, count);
}

/** Scans the quads under a box of pixels. They are listed after the `count` already there; returns the new count. */
// @inline
export function scan(
  action: i32,
  multisampled: bool,
  left: i32,
  top: i32,
  right: i32,
  bottom: i32,
  count: i32,
): i32 {
  const along = i32x4.add(i32x4.mul(edgeStepX, ints(left & ~1)), i32x4.mul(edgeStepY, ints(top & ~1)));
  const start = i32x4.add(edgeStart, along);
  const first = quadAt(left & ~1, top & ~1);
  const last = quadAt(right & ~1, bottom & ~1);
  if (multisampled) return scanMultisampled(action, first, last, start, count);
  return scanAliased(action, first, last, start, count);
}
