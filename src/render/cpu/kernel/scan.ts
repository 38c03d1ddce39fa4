// Scans a triangle's quads row by row, and tests each against the edges and the depths. The functions are inlined with
// constant values of `action`, `multisampled` and `bySpans`, so each combination compiles to a loop of its own.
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
import { EXCESS, insetAt, insetBytes, insetOf, insetStep, LEFT_INSET, RIGHT_INSET } from './spans';
import {
  queueEnd,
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
import { MASKS, QUAD_ROW, QUADS, workspace } from './workspace';

/** As the `traits` of a scan, this keeps the scan to the current triangle. */
export const ALONE = -1;

/** One of a triangle's fields, in every lane. */
// @inline
function fieldOf(record: usize, field: usize): v128 {
  return v128.load32_splat(record + field);
}

/** The same for a field that only multisampling uses. */
// @inline
function sampleField(multisampled: bool, record: usize, field: usize, sample: i32): v128 {
  return multisampled ? fieldOf(record, field + sample * FIELD) : ints(0);
}

// @inline
function edgeAt(record: usize, edge: usize, right: v128, down: v128, x: v128, y: v128): v128 {
  const along = i32x4.add(i32x4.mul(right, x), i32x4.mul(down, y));
  return i32x4.add(fieldOf(record, edge + EDGE_START), i32x4.shr_s(along, 1));
}

// @inline
function isOutside(a: v128, b: v128, c: v128, leastA: v128, leastB: v128, leastC: v128): v128 {
  return v128.or(i32x4.lt_s(a, leastA), v128.or(i32x4.lt_s(b, leastB), i32x4.lt_s(c, leastC)));
}

/** Scans one triangle. In `action`, LIST stands for every LIST_ action, and `requested` is the exact action. */
// @inline
// prettier-ignore
function scanTriangle(
  action: i32, multisampled: bool, bySpans: bool, requested: i32, two: v128, record: usize, box: u32, count: i32,
): i32 {
  const first = <usize>(box & 0xffff);
  const last = <usize>(box >> 16);
  const rightA = fieldOf(record, EDGE_A + EDGE_RIGHT);
  const downA = fieldOf(record, EDGE_A + EDGE_DOWN);
  const rightB = fieldOf(record, EDGE_B + EDGE_RIGHT);
  const downB = fieldOf(record, EDGE_B + EDGE_DOWN);
  const rightC = fieldOf(record, EDGE_C + EDGE_RIGHT);
  const downC = fieldOf(record, EDGE_C + EDGE_DOWN);
  const firstX = wholeX(first);
  const firstY = wholeY(first);
  let a = edgeAt(record, EDGE_A, rightA, downA, firstX, firstY);
  let b = edgeAt(record, EDGE_B, rightB, downB, firstX, firstY);
  let c = edgeAt(record, EDGE_C, rightC, downC, firstX, firstY);
  const leastA0 = sampleField(multisampled, record, EDGE_A + EDGE_LEAST, 0);
  const leastA1 = sampleField(multisampled, record, EDGE_A + EDGE_LEAST, 1);
  const leastA2 = sampleField(multisampled, record, EDGE_A + EDGE_LEAST, 2);
  const leastA3 = sampleField(multisampled, record, EDGE_A + EDGE_LEAST, 3);
  const leastB0 = sampleField(multisampled, record, EDGE_B + EDGE_LEAST, 0);
  const leastB1 = sampleField(multisampled, record, EDGE_B + EDGE_LEAST, 1);
  const leastB2 = sampleField(multisampled, record, EDGE_B + EDGE_LEAST, 2);
  const leastB3 = sampleField(multisampled, record, EDGE_B + EDGE_LEAST, 3);
  const leastC0 = sampleField(multisampled, record, EDGE_C + EDGE_LEAST, 0);
  const leastC1 = sampleField(multisampled, record, EDGE_C + EDGE_LEAST, 1);
  const leastC2 = sampleField(multisampled, record, EDGE_C + EDGE_LEAST, 2);
  const leastC3 = sampleField(multisampled, record, EDGE_C + EDGE_LEAST, 3);

  const toSample0 = sampleField(multisampled, record, TRIANGLE_SAMPLE_DEPTHS, 0);
  const toSample1 = sampleField(multisampled, record, TRIANGLE_SAMPLE_DEPTHS, 1);
  const depthX = fieldOf(record, TRIANGLE_DEPTH);
  const depthY = fieldOf(record, TRIANGLE_DEPTH + FIELD);
  const depthStart = fieldOf(record, TRIANGLE_DEPTH + 2 * FIELD);

  const isLinear = action == SOLID_LINEAR || action == BLEND_LINEAR;
  const flat = action == SOLID_FLAT ? keepOutOfLoop(constantPixels(record, multisampled)) : ints(0);
  const colorX = isLinear ? colorField(record, COLOR_STEP_X) : ints(0);
  const colorY = isLinear ? colorField(record, COLOR_STEP_Y) : ints(0);
  const colorRight = isLinear ? keepOutOfLoop(i16x8.add(colorX, colorX)) : ints(0);
  let upperColor = isLinear ? linearAt(record, first, colorX, colorY) : ints(0);

  // Columns are byte offsets in a row of quads. The insets are measured from the sides of the box.
  const left = <i32>(first % QUAD_ROW);
  const right = <i32>(last % QUAD_ROW);
  const leftStep = bySpans ? insetStep(record, LEFT_INSET) : 0;
  const leftExcessStep = bySpans ? insetStep(record, LEFT_INSET + EXCESS) : 0;
  const rightStep = bySpans ? insetStep(record, RIGHT_INSET) : 0;
  const rightExcessStep = bySpans ? insetStep(record, RIGHT_INSET + EXCESS) : 0;
  let leftInset = bySpans ? insetAt(record, LEFT_INSET, leftStep, first) - insetOf(left) : 0;
  let leftExcess = bySpans ? insetAt(record, LEFT_INSET + EXCESS, leftExcessStep, first) : 0;
  let rightInset = bySpans ? insetAt(record, RIGHT_INSET, rightStep, first) - insetOf(QUAD_ROW - 16 - right) : 0;
  let rightExcess = bySpans ? insetAt(record, RIGHT_INSET + EXCESS, rightExcessStep, first) : 0;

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
      // The edges and the colour move from the last quad of the row above to the first quad of this row.
      const shift = (start - column) >> 4;
      a = i32x4.add(a, i32x4.mul(rightA, ints(shift)));
      b = i32x4.add(b, i32x4.mul(rightB, ints(shift)));
      c = i32x4.add(c, i32x4.mul(rightC, ints(shift)));
      upperColor = i16x8.add(upperColor, i16x8.mul(colorRight, i16x8.splat(<i16>shift)));
      // The arithmetic matches `interpolate` exactly, so that every pass finds the same depths.
      const rowDepth = mad(depthY, y, depthStart);
      let x = quadX(start);
      for (column = start; ; column += 16) {
        const at = planes + row + column;
        const masks = space + MASKS + (count << 6);
        const depth = mad(depthX, x, rowDepth);
        const color = isLinear ? linearPixels(upperColor, i16x8.add(upperColor, colorY), multisampled) : flat;
        let passed: v128;
        if (multisampled) {
          const outside0 = isOutside(a, b, c, leastA0, leastB0, leastC0);
          const outside1 = isOutside(a, b, c, leastA1, leastB1, leastC1);
          const outside2 = isOutside(a, b, c, leastA2, leastB2, leastC2);
          const outside3 = isOutside(a, b, c, leastA3, leastB3, leastC3);
          const passed0 = testSample(action, writes, 0, at, masks, outside0, f32x4.add(depth, toSample0), color);
          const passed1 = testSample(action, writes, 1, at, masks, outside1, f32x4.add(depth, toSample1), color);
          const passed2 = testSample(action, writes, 2, at, masks, outside2, f32x4.sub(depth, toSample1), color);
          const passed3 = testSample(action, writes, 3, at, masks, outside3, f32x4.sub(depth, toSample0), color);
          passed = v128.or(v128.or(passed0, passed1), v128.or(passed2, passed3));
        } else {
          const outside = i32x4.lt_s(v128.or(a, v128.or(b, c)), ints(0));
          passed = testSample(action, writes, 0, at, masks, outside, depth, color);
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
        upperColor = i16x8.add(upperColor, colorRight);
      }
    }
    if ((row += QUAD_ROW) > last) return count;
    a = i32x4.add(a, downA);
    b = i32x4.add(b, downB);
    c = i32x4.add(c, downC);
    y = f32x4.add(y, two);
    upperColor = i16x8.add(i16x8.add(upperColor, colorY), colorY);
    leftInset += leftStep;
    leftExcess += leftExcessStep;
    rightInset += rightStep;
    rightExcess += rightExcessStep;
  }
}

// @inline
// prettier-ignore
function scanFor(
  action: i32, multisampled: bool, bySpans: bool, requested: i32, traits: i32, box: u32, count: i32,
): i32 {
  const two = keepOutOfLoop(floats(2));
  const end = queueEnd;
  let record = triangle;
  while (true) {
    count = scanTriangle(action, multisampled, bySpans, requested, two, record, box, count);
    if (action == LIST || record + 4 >= end || traits & ~load<i32>(record + (4 + TRIANGLE_TRAITS))) break;
    record += 4;
    box = load<u32>(record + TRIANGLE_BOX);
  }
  useTriangle(record);
  return count;
}

// Each loop is a function of its own, so that a launch compiles only the loops that its picture needs.

function drawTinySolid(traits: i32, box: u32): void {
  scanFor(SOLID_LINEAR, false, false, SOLID_LINEAR, traits, box, 0);
}

function drawAliasedFlat(traits: i32, box: u32): void {
  scanFor(SOLID_FLAT, false, true, SOLID_FLAT, traits, box, 0);
}

function drawAliasedSolid(traits: i32, box: u32): void {
  scanFor(SOLID_LINEAR, false, true, SOLID_LINEAR, traits, box, 0);
}

function drawAliasedBlended(traits: i32, box: u32): void {
  scanFor(BLEND_LINEAR, false, true, BLEND_LINEAR, traits, box, 0);
}

function listAliased(action: i32, box: u32, count: i32): i32 {
  return scanFor(LIST, false, true, action, ALONE, box, count);
}

function drawMultisampledFlat(traits: i32, box: u32): void {
  scanFor(SOLID_FLAT, true, true, SOLID_FLAT, traits, box, 0);
}

function drawMultisampledSolid(traits: i32, box: u32): void {
  scanFor(SOLID_LINEAR, true, true, SOLID_LINEAR, traits, box, 0);
}

function drawMultisampledBlended(traits: i32, box: u32): void {
  scanFor(BLEND_LINEAR, true, true, BLEND_LINEAR, traits, box, 0);
}

function listMultisampled(action: i32, box: u32, count: i32): i32 {
  return scanFor(LIST, true, true, action, ALONE, box, count);
}

/**
 * Scans a box of the current triangle's quads. Takes the number of quads listed so far, and returns the new number. An
 * action that lists nothing goes on to the queue's next triangles, for as long as they have all of `traits`. The last
 * triangle scanned becomes the current triangle.
 */
export function scan(action: i32, multisampled: bool, traits: i32, box: u32, count: i32): i32 {
  if (multisampled) {
    if (action >= LIST) return listMultisampled(action, box, count);
    if (action == SOLID_FLAT) drawMultisampledFlat(traits, box);
    else if (action == SOLID_LINEAR) drawMultisampledSolid(traits, box);
    else drawMultisampledBlended(traits, box);
  } else if (action <= SOLID_LINEAR && hasTrait(IS_TINY)) {
    drawTinySolid(traits, box);
  } else {
    if (action >= LIST) return listAliased(action, box, count);
    if (action == SOLID_FLAT) drawAliasedFlat(traits, box);
    else if (action == SOLID_LINEAR) drawAliasedSolid(traits, box);
    else drawAliasedBlended(traits, box);
  }
  return count;
}
