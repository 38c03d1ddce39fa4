// Scans the quads of the current triangle row by row, and tests each against the edges and the depths.
import { tile } from './blocks';
import {
  COLOR_STEP_X,
  COLOR_STEP_Y,
  colorField,
  constantPixels,
  linearAt,
  linearPixels,
} from './linear-color';
import {
  BLEND_LINEAR,
  LIST,
  SOLID_FLAT,
  SOLID_LINEAR,
  testedTile,
  testSample,
  writesDepth,
} from './quad-test';
import { quadX, quadY, wholeX, wholeY } from './quads';
import { floats, ints, keepOutOfLoop, mad } from './simd';
import { INSET_SHIFT, LEFT_SIDE, RIGHT_SIDE, SIDE_EXCESS, SIDE_FIRST } from './spans';
import {
  batchEnd,
  EDGE_A,
  EDGE_B,
  EDGE_C,
  EDGE_DOWN,
  EDGE_LEAST,
  EDGE_RIGHT,
  EDGE_START,
  FIELD,
  hasTrait,
  IS_TINY,
  triangle,
  TRIANGLE_BOX,
  TRIANGLE_DEPTH,
  TRIANGLE_SAMPLE_DEPTHS,
  TRIANGLE_TRAITS,
  useTriangle,
} from './triangles';
import { MASKS, PLANE, QUAD_ROW, QUADS, workspace } from './workspace';

// @inline
function edgeAt(edge: usize, right: v128, down: v128, x: v128, y: v128): v128 {
  const along = i32x4.add(i32x4.mul(right, x), i32x4.mul(down, y));
  return i32x4.add(v128.load32_splat(edge + EDGE_START), i32x4.shr_s(along, 1));
}

// @inline
function isOutside(a: v128, b: v128, c: v128, leastA: v128, leastB: v128, leastC: v128): v128 {
  return v128.or(i32x4.lt_s(a, leastA), v128.or(i32x4.lt_s(b, leastB), i32x4.lt_s(c, leastC)));
}

// @inline
function atLeastZero(value: i32): i32 {
  return value & ~(value >> 31);
}

/** The greater of a side's two insets, in bytes along a row of quads. */
// @inline
function insetBytes(first: i32, excess: i32): i32 {
  return (atLeastZero(first + atLeastZero(excess)) >> INSET_SHIFT) << 4;
}

/**
 * `action` is a compile-time constant, in which LIST stands for every LIST_ action. `requested` is the exact
 * action.
 */
// @inline
function scanOne(
  action: i32,
  multisampled: bool,
  bySpans: bool,
  requested: i32,
  two: v128,
  record: usize,
  box: u32,
  count: i32,
): i32 {
  const first = <usize>(box & 0xffff);
  const last = <usize>(box >> 16);
  const rightA = v128.load32_splat(record + (EDGE_A + EDGE_RIGHT));
  const downA = v128.load32_splat(record + (EDGE_A + EDGE_DOWN));
  const rightB = v128.load32_splat(record + (EDGE_B + EDGE_RIGHT));
  const downB = v128.load32_splat(record + (EDGE_B + EDGE_DOWN));
  const rightC = v128.load32_splat(record + (EDGE_C + EDGE_RIGHT));
  const downC = v128.load32_splat(record + (EDGE_C + EDGE_DOWN));
  const firstX = wholeX(first);
  const firstY = wholeY(first);
  let a = edgeAt(record + EDGE_A, rightA, downA, firstX, firstY);
  let b = edgeAt(record + EDGE_B, rightB, downB, firstX, firstY);
  let c = edgeAt(record + EDGE_C, rightC, downC, firstX, firstY);
  const leastA0 = multisampled ? v128.load32_splat(record + (EDGE_A + EDGE_LEAST + 0 * FIELD)) : a;
  const leastA1 = multisampled ? v128.load32_splat(record + (EDGE_A + EDGE_LEAST + 1 * FIELD)) : a;
  const leastA2 = multisampled ? v128.load32_splat(record + (EDGE_A + EDGE_LEAST + 2 * FIELD)) : a;
  const leastA3 = multisampled ? v128.load32_splat(record + (EDGE_A + EDGE_LEAST + 3 * FIELD)) : a;
  const leastB0 = multisampled ? v128.load32_splat(record + (EDGE_B + EDGE_LEAST + 0 * FIELD)) : a;
  const leastB1 = multisampled ? v128.load32_splat(record + (EDGE_B + EDGE_LEAST + 1 * FIELD)) : a;
  const leastB2 = multisampled ? v128.load32_splat(record + (EDGE_B + EDGE_LEAST + 2 * FIELD)) : a;
  const leastB3 = multisampled ? v128.load32_splat(record + (EDGE_B + EDGE_LEAST + 3 * FIELD)) : a;
  const leastC0 = multisampled ? v128.load32_splat(record + (EDGE_C + EDGE_LEAST + 0 * FIELD)) : a;
  const leastC1 = multisampled ? v128.load32_splat(record + (EDGE_C + EDGE_LEAST + 1 * FIELD)) : a;
  const leastC2 = multisampled ? v128.load32_splat(record + (EDGE_C + EDGE_LEAST + 2 * FIELD)) : a;
  const leastC3 = multisampled ? v128.load32_splat(record + (EDGE_C + EDGE_LEAST + 3 * FIELD)) : a;
  const toSample0 = multisampled ? v128.load32_splat(record + (TRIANGLE_SAMPLE_DEPTHS + 0 * FIELD)) : a;
  const toSample1 = multisampled ? v128.load32_splat(record + (TRIANGLE_SAMPLE_DEPTHS + 1 * FIELD)) : a;
  const depthX = v128.load32_splat(record + TRIANGLE_DEPTH);
  const depthY = v128.load32_splat(record + (TRIANGLE_DEPTH + FIELD));
  const depthStart = v128.load32_splat(record + (TRIANGLE_DEPTH + 2 * FIELD));

  const isLinear = action == SOLID_LINEAR || action == BLEND_LINEAR;
  const flat = action == SOLID_FLAT ? keepOutOfLoop(constantPixels(record, multisampled)) : a;
  const colorX = isLinear ? colorField(record, COLOR_STEP_X) : a;
  const colorY = isLinear ? colorField(record, COLOR_STEP_Y) : a;
  const colorRight = isLinear ? keepOutOfLoop(i16x8.add(colorX, colorX)) : a;
  let upper = isLinear ? linearAt(record, first, colorX, colorY) : a;

  const left = <i32>(first % QUAD_ROW);
  const right = <i32>(last % QUAD_ROW);
  const firstRow = <i32>(first / QUAD_ROW);
  const leftStep = bySpans ? load<i32>(record + (LEFT_SIDE + SIDE_FIRST + FIELD)) : 0;
  const leftExcessStep = bySpans ? load<i32>(record + (LEFT_SIDE + SIDE_EXCESS + FIELD)) : 0;
  const rightStep = bySpans ? load<i32>(record + (RIGHT_SIDE + SIDE_FIRST + FIELD)) : 0;
  const rightExcessStep = bySpans ? load<i32>(record + (RIGHT_SIDE + SIDE_EXCESS + FIELD)) : 0;
  let leftInset = bySpans
    ? load<i32>(record + (LEFT_SIDE + SIDE_FIRST)) + leftStep * firstRow - (left << (INSET_SHIFT - 4))
    : 0;
  let leftExcess = bySpans ? load<i32>(record + (LEFT_SIDE + SIDE_EXCESS)) + leftExcessStep * firstRow : 0;
  let rightInset = bySpans
    ? load<i32>(record + (RIGHT_SIDE + SIDE_FIRST)) +
      rightStep * firstRow -
      ((QUAD_ROW - 16 - right) << (INSET_SHIFT - 4))
    : 0;
  let rightExcess = bySpans ? load<i32>(record + (RIGHT_SIDE + SIDE_EXCESS)) + rightExcessStep * firstRow : 0;

  const writes = action <= SOLID_LINEAR || writesDepth(requested);
  const space = workspace;
  const planes = action == LIST ? testedTile(requested) : tile;
  let row = first - left;
  let column = left;
  let y = quadY(first);
  while (true) {
    const start = left + insetBytes(leftInset, leftExcess);
    const end = right - insetBytes(rightInset, rightExcess);
    if (!bySpans || start <= end) {
      const shift = (start - column) >> 4;
      a = i32x4.add(a, i32x4.mul(rightA, ints(shift)));
      b = i32x4.add(b, i32x4.mul(rightB, ints(shift)));
      c = i32x4.add(c, i32x4.mul(rightC, ints(shift)));
      upper = i16x8.add(upper, i16x8.mul(colorRight, i16x8.splat(<i16>shift)));
      // The arithmetic matches `interpolate` exactly, so that every pass finds the same depths.
      const rowDepth = mad(depthY, y, depthStart);
      let x = quadX(start);
      for (column = start; ; column += 16) {
        const at = planes + row + column;
        const masks = space + MASKS + (count << 6);
        const depth = mad(depthX, x, rowDepth);
        const color = isLinear ? linearPixels(upper, i16x8.add(upper, colorY), multisampled) : flat;
        let passed: v128;
        if (multisampled) {
          const s0 = testSample(
            action,
            writes,
            at + 0 * PLANE,
            masks + 0,
            isOutside(a, b, c, leastA0, leastB0, leastC0),
            f32x4.add(depth, toSample0),
            color,
          );
          const s1 = testSample(
            action,
            writes,
            at + 1 * PLANE,
            masks + 16,
            isOutside(a, b, c, leastA1, leastB1, leastC1),
            f32x4.add(depth, toSample1),
            color,
          );
          const s2 = testSample(
            action,
            writes,
            at + 2 * PLANE,
            masks + 32,
            isOutside(a, b, c, leastA2, leastB2, leastC2),
            f32x4.sub(depth, toSample1),
            color,
          );
          const s3 = testSample(
            action,
            writes,
            at + 3 * PLANE,
            masks + 48,
            isOutside(a, b, c, leastA3, leastB3, leastC3),
            f32x4.sub(depth, toSample0),
            color,
          );
          passed = v128.or(v128.or(s0, s1), v128.or(s2, s3));
        } else {
          passed = testSample(
            action,
            writes,
            at,
            masks,
            i32x4.lt_s(v128.or(a, v128.or(b, c)), ints(0)),
            depth,
            color,
          );
        }
        if (action == LIST) {
          store<usize>(space + QUADS + (count << 2), row + column);
          count += <i32>v128.any_true(passed);
        }
        if (column >= end) break;
        a = i32x4.add(a, rightA);
        b = i32x4.add(b, rightB);
        c = i32x4.add(c, rightC);
        x = f32x4.add(x, two);
        upper = i16x8.add(upper, colorRight);
      }
    }
    if ((row += QUAD_ROW) > last) return count;
    a = i32x4.add(a, downA);
    b = i32x4.add(b, downB);
    c = i32x4.add(c, downC);
    upper = i16x8.add(i16x8.add(upper, colorY), colorY);
    y = f32x4.add(y, two);
    leftInset += leftStep;
    leftExcess += leftExcessStep;
    rightInset += rightStep;
    rightExcess += rightExcessStep;
  }
}

/** Scans the current triangle, and then each following triangle of the batch for as long as they have all of `traits`. */
// @inline
function scanFor(
  action: i32,
  multisampled: bool,
  bySpans: bool,
  requested: i32,
  traits: i32,
  box: u32,
  count: i32,
): i32 {
  const two = keepOutOfLoop(floats(2));
  const end = batchEnd;
  let record = triangle;
  while (true) {
    count = scanOne(action, multisampled, bySpans, requested, two, record, box, count);
    if (action == LIST || record + 4 >= end || traits & ~load<i32>(record + (4 + TRIANGLE_TRAITS))) break;
    record += 4;
    box = load<u32>(record + TRIANGLE_BOX);
  }
  useTriangle(record);
  return count;
}

// @inline
function scanAt(action: i32, multisampled: bool, bySpans: bool, traits: i32, box: u32, count: i32): i32 {
  if (action == SOLID_FLAT && bySpans)
    return scanFor(SOLID_FLAT, multisampled, bySpans, action, traits, box, count);
  if (action <= SOLID_LINEAR) return scanFor(SOLID_LINEAR, multisampled, bySpans, action, traits, box, count);
  if (action == BLEND_LINEAR) return scanFor(BLEND_LINEAR, multisampled, bySpans, action, traits, box, count);
  return scanFor(LIST, multisampled, bySpans, action, traits, box, count);
}

function scanTiny(action: i32, traits: i32, box: u32, count: i32): i32 {
  return scanAt(action, false, false, traits, box, count);
}

function scanAliased(action: i32, traits: i32, box: u32, count: i32): i32 {
  return scanAt(action, false, true, traits, box, count);
}

function scanMultisampled(action: i32, traits: i32, box: u32, count: i32): i32 {
  return scanAt(action, true, true, traits, box, count);
}

/** Scans a box of quads. Takes the number of quads listed so far, and returns the new number. */
// @inline
export function scan(action: i32, multisampled: bool, traits: i32, box: u32, count: i32): i32 {
  if (multisampled) return scanMultisampled(action, traits, box, count);
  return hasTrait(IS_TINY) ? scanTiny(action, traits, box, count) : scanAliased(action, traits, box, count);
}

/** As the `traits` of a scan, this keeps the scan to the current triangle. */
export const ALONE = -1;
