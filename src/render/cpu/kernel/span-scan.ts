// Tests the quads of the spans that spans.ts listed.
import { tile } from './blocks';
import { linearAt, linearColor, linearStepX, linearStepY } from './linear-color';
import { leftOf, quadX, quadY, topOf } from './quads';
import { depthInterpolant, edgeStart, edgeStepX, edgeStepY } from './setup';
import { floats, ints, lane0, lane1, lane2, mad, keepOutOfLoop } from './simd';
import { SPAN_SIZE } from './spans';
import { acrossQuad, BLEND_LINEAR, LIST, SOLID_LINEAR, testedTile, testQuad, writesDepth } from './quad-test';
import { SPANS, workspace } from './workspace';

/**
 * `action` is a compile-time constant, in which LIST stands for every LIST_ action. `requested` is the exact
 * action.
 */
// @inline
function scanFor(action: i32, multisampled: bool, requested: i32, end: usize): i32 {
  const start = edgeStart;
  const stepX = edgeStepX;
  const stepY = edgeStepY;
  const rightward = i32x4.add(stepX, stepX);
  const rightA = keepOutOfLoop(lane0(rightward));
  const rightB = keepOutOfLoop(lane1(rightward));
  const rightC = keepOutOfLoop(lane2(rightward));
  const acrossA = keepOutOfLoop(acrossQuad(ints(0), lane0(stepX), lane0(stepY)));
  const acrossB = keepOutOfLoop(acrossQuad(ints(0), lane1(stepX), lane1(stepY)));
  const acrossC = keepOutOfLoop(acrossQuad(ints(0), lane2(stepX), lane2(stepY)));
  const interpolant = depthInterpolant;
  const depthStep = keepOutOfLoop(lane0(interpolant));
  const two = keepOutOfLoop(floats(2));
  const writes = action <= SOLID_LINEAR || writesDepth(requested);
  const colorRight = keepOutOfLoop(i16x8.add(linearStepX, linearStepX));
  const colorDown = linearStepY;
  const space = workspace;
  const planes = action == LIST ? testedTile(requested) : tile;
  let count = 0;
  let spans = space + SPANS;
  do {
    const span = load<u32>(spans);
    const first = span & 0xffff;
    const edges = i32x4.add(
      start,
      i32x4.add(i32x4.mul(stepX, ints(leftOf(first))), i32x4.mul(stepY, ints(topOf(first)))),
    );
    let a = i32x4.add(lane0(edges), acrossA);
    let b = i32x4.add(lane1(edges), acrossB);
    let c = i32x4.add(lane2(edges), acrossC);
    let x = quadX(first);
    // The arithmetic matches `interpolate` exactly, so that every scan finds the same depths.
    const rowDepth = keepOutOfLoop(mad(lane1(interpolant), quadY(first), lane2(interpolant)));
    let upperColor = action == LIST ? two : linearAt(first);
    let at = planes + first;
    const last = planes + (span >> 16);
    do {
      const depth = mad(depthStep, x, rowDepth);
      const color = linearColor(upperColor, colorDown);
      count = testQuad(action, multisampled, writes, space, planes, at, count, a, b, c, depth, color);
      a = i32x4.add(a, rightA);
      b = i32x4.add(b, rightB);
      c = i32x4.add(c, rightC);
      x = f32x4.add(x, two);
      upperColor = i16x8.add(upperColor, colorRight);
    } while ((at += 16) <= last);
  } while ((spans += SPAN_SIZE) < end);
  return count;
}

// @inline
function scanAt(action: i32, multisampled: bool, end: usize): i32 {
  if (action <= SOLID_LINEAR) return scanFor(SOLID_LINEAR, multisampled, action, end);
  if (action == BLEND_LINEAR) return scanFor(BLEND_LINEAR, multisampled, action, end);
  return scanFor(LIST, multisampled, action, end);
}

function scanAliasedSpans(action: i32, end: usize): i32 {
  return scanAt(action, false, end);
}

function scanMultisampledSpans(action: i32, end: usize): i32 {
  return scanAt(action, true, end);
}

/** Scans the workspace's spans up to `end`, and returns how many quads it listed. */
// @inline
export function scanSpans(action: i32, multisampled: bool, end: usize): i32 {
  if (end == workspace + SPANS) return 0;
  return multisampled ? scanMultisampledSpans(action, end) : scanAliasedSpans(action, end);
}
