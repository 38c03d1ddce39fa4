// Tests every quad in a triangle's bounding box. For a triangle of a few pixels, that is quicker than finding which
// quads it covers.
import { tile } from './blocks';
import { linearAt, linearColor, linearStepX, linearStepY } from './linear-color';
import { quadAt, quadX, quadY, interpolate } from './quads';
import { leastOfAny } from './samples';
import { depthInterpolant, edgeStart, edgeStepX, edgeStepY } from './setup';
import { flatColor } from './shade';
import { floats, ints, lane0, lane1, lane2, keepOutOfLoop, keepIntOutOfLoop } from './simd';
import {
  acrossQuad,
  BLEND_LINEAR,
  LIST,
  SOLID_FLAT,
  SOLID_LINEAR,
  testedTile,
  testQuad,
  writesDepth,
} from './quad-test';
import { QUAD_ROW, workspace } from './workspace';

/**
 * `action` is a compile-time constant, in which LIST stands for every LIST_ action. `requested` is the exact
 * action.
 */
// @inline
function scanFor(
  action: i32,
  multisampled: bool,
  requested: i32,
  first: usize,
  last: usize,
  start: v128,
): i32 {
  const stepX = edgeStepX;
  const stepY = edgeStepY;
  const rightward = i32x4.add(stepX, stepX);
  const downward = i32x4.add(stepY, stepY);
  const rightA = keepOutOfLoop(lane0(rightward));
  const rightB = keepOutOfLoop(lane1(rightward));
  const rightC = keepOutOfLoop(lane2(rightward));
  let rowA = acrossQuad(lane0(start), lane0(stepX), lane0(stepY));
  let rowB = acrossQuad(lane1(start), lane1(stepX), lane1(stepY));
  let rowC = acrossQuad(lane2(start), lane2(stepX), lane2(stepY));

  // A multisampled quad is skipped if even its most favourable sample is outside an edge. The test uses scalars, so
  // that the processor resolves the branch while its vector units are still busy with earlier quads.
  const toBestPixel = i32x4.add(i32x4.max_s(stepX, ints(0)), i32x4.max_s(stepY, ints(0)));
  const best = i32x4.add(i32x4.sub(start, leastOfAny), toBestPixel);
  const bestRightA = multisampled ? keepIntOutOfLoop(i32x4.extract_lane(rightward, 0)) : 0;
  const bestRightB = multisampled ? keepIntOutOfLoop(i32x4.extract_lane(rightward, 1)) : 0;
  const bestRightC = multisampled ? keepIntOutOfLoop(i32x4.extract_lane(rightward, 2)) : 0;
  const bestDownA = multisampled ? keepIntOutOfLoop(i32x4.extract_lane(downward, 0)) : 0;
  const bestDownB = multisampled ? keepIntOutOfLoop(i32x4.extract_lane(downward, 1)) : 0;
  const bestDownC = multisampled ? keepIntOutOfLoop(i32x4.extract_lane(downward, 2)) : 0;
  let rowBestA = i32x4.extract_lane(best, 0);
  let rowBestB = i32x4.extract_lane(best, 1);
  let rowBestC = i32x4.extract_lane(best, 2);

  const interpolant = depthInterpolant;
  const writes = action <= SOLID_LINEAR || writesDepth(requested);
  const firstX = quadX(first);
  let y = quadY(first);

  const flat = flatColor;
  const colorRight = i16x8.add(linearStepX, linearStepX);
  const colorDown = linearStepY;
  let rowColor = action == SOLID_LINEAR || action == BLEND_LINEAR ? linearAt(first) : flat;

  const space = workspace;
  const planes = action == LIST ? testedTile(requested) : tile;
  const width = (last - first) % QUAD_ROW;
  let count = 0;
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
        const depth = interpolate(interpolant, x, y);
        const color = action == SOLID_FLAT ? flat : linearColor(upperColor, colorDown);
        count = testQuad(action, multisampled, writes, space, planes, at, count, a, b, c, depth, color);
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
function scanAt(action: i32, multisampled: bool, first: usize, last: usize, start: v128): i32 {
  if (action == SOLID_FLAT) return scanFor(SOLID_FLAT, multisampled, action, first, last, start);
  if (action == SOLID_LINEAR) return scanFor(SOLID_LINEAR, multisampled, action, first, last, start);
  if (action == BLEND_LINEAR) return scanFor(BLEND_LINEAR, multisampled, action, first, last, start);
  return scanFor(LIST, multisampled, action, first, last, start);
}

function scanAliasedBox(action: i32, first: usize, last: usize, start: v128): i32 {
  return scanAt(action, false, first, last, start);
}

function scanMultisampledBox(action: i32, first: usize, last: usize, start: v128): i32 {
  return scanAt(action, true, first, last, start);
}

/** Scans the quads under a box of pixels, and returns how many it listed. */
// @inline
export function scanBox(action: i32, multisampled: bool, left: i32, top: i32, right: i32, bottom: i32): i32 {
  const along = i32x4.add(i32x4.mul(edgeStepX, ints(left & ~1)), i32x4.mul(edgeStepY, ints(top & ~1)));
  const start = i32x4.add(edgeStart, along);
  const first = quadAt(left & ~1, top & ~1);
  const last = quadAt(right & ~1, bottom & ~1);
  if (multisampled) return scanMultisampledBox(action, first, last, start);
  return scanAliasedBox(action, first, last, start);
}
