// Scans the quads of the spans that spans.ts listed.
import { tile } from './blocks';
import { linearAt, linearColor, linearStepX, linearStepY } from './linear-color';
import { leftOf, quadX, quadY, topOf } from './quads';
import { depthRamp, edgeStart, edgeStepX, edgeStepY } from './setup';
import { floats, ints, lane0, lane1, lane2, mad, pin } from './simd';
import { SPAN_SIZE } from './spans';
import { acrossQuad, BLEND_LINEAR, LIST, SOLID_LINEAR, testedTile, visitQuad, writesDepth } from './visit';
import { SPANS, workspace } from './workspace';

/** `action` is a constant, with LIST for any way of listing; `given` tells which. */
// @inline
function scanFor(action: i32, multisampled: bool, given: i32, end: usize): i32 {
  const start = edgeStart;
  const stepX = edgeStepX;
  const stepY = edgeStepY;
  const rightward = i32x4.add(stepX, stepX);
  const rightA = pin(lane0(rightward));
  const rightB = pin(lane1(rightward));
  const rightC = pin(lane2(rightward));
  const acrossA = pin(acrossQuad(ints(0), lane0(stepX), lane0(stepY)));
  const acrossB = pin(acrossQuad(ints(0), lane1(stepX), lane1(stepY)));
  const acrossC = pin(acrossQuad(ints(0), lane2(stepX), lane2(stepY)));
  const ramp = depthRamp;
  const depthStep = pin(lane0(ramp));
  const two = pin(floats(2));
  const writes = action <= SOLID_LINEAR || writesDepth(given);
  const colorRight = pin(i16x8.add(linearStepX, linearStepX));
  const colorDown = linearStepY;
  const space = workspace;
  const planes = action == LIST ? testedTile(given) : tile;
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
    // These are the steps of `rampAt`, so that every scan finds the same depths.
    const rowDepth = pin(mad(lane1(ramp), quadY(first), lane2(ramp)));
    let upperColor = action == LIST ? two : linearAt(first);
    let at = planes + first;
    const last = planes + (span >> 16);
    do {
      const depth = mad(depthStep, x, rowDepth);
      const color = linearColor(upperColor, colorDown);
      count = visitQuad(action, multisampled, writes, space, planes, at, count, a, b, c, depth, color);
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
