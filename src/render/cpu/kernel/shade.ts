// Pixel shading: computes the current triangle's colour at the centres of pixels, in the cheapest way that is
// accurate.
import { LIT_PER_PIXEL, PHYSICAL, TEXTURED } from '../../frame/layout';
import {
  linearAt,
  linearColor,
  linearStart,
  linearStepY,
  prepareConstant,
  prepareLinear,
} from './linear-color';
import { preparePerspective, shadePerspective } from './perspective-color';
import { applyLight } from './physical/pixel-lighting';
import { shadeFragments } from './physical/shade';
import { quadX, quadY } from './quads';
import { currentEntry, passState, passFlags, vertexA, vertexB, vertexC } from './setup';
import { ints } from './simd';
import { applyMaps } from './texturing';
import { COLOR_UNIT, COLORS, VERTEX_COLOR, workspace } from './workspace';
import { STATE_PAINT } from './bins';
import { isDeferred, varyingCountOf } from './pass';
import { prepareVaryings } from './varyings';

/** Whether every pixel gets `flatColor`. */
export let isFlat = false;
export let flatColor = i32x4(0, 0, 0, 0);
/** Whether linear interpolation of the vertices' colours is all the shading that the triangle needs. */
export let isLinear = false;
let isConstant = false;
let needsPerspective = false;

/** A deferred triangle's colour is the address of its bin entry. */
// @inline
function preparePhysical(): void {
  isFlat = isLinear = isDeferred(passFlags);
  flatColor = ints(<i32>currentEntry);
  prepareConstant(i16x8.mul(i16x8.extend_low_i8x16_u(flatColor), i16x8.splat(<i16>COLOR_UNIT)));
}

/** Call once for each triangle, before `shade`. */
// @inline
export function prepareShading(): void {
  if (WITH_PHYSICAL && passFlags & PHYSICAL) {
    preparePhysical();
    return;
  }
  const first = load<u64>(vertexA + VERTEX_COLOR);
  const second = load<u64>(vertexB + VERTEX_COLOR);
  const third = load<u64>(vertexC + VERTEX_COLOR);
  const constant = ((first ^ second) | (first ^ third)) == 0;
  let linear = true;
  if (constant) {
    prepareConstant(i64x2.splat(first));
    flatColor = linearColor(linearStart, ints(0));
  } else {
    linear = prepareLinear(i64x2.splat(first), i64x2.splat(second), i64x2.splat(third));
    if (!linear) preparePerspective();
  }
  const textured = (passFlags & TEXTURED) != 0;
  isConstant = constant;
  needsPerspective = !linear;
  const hasFactors = textured || (WITH_PHYSICAL != 0 && (passFlags & LIT_PER_PIXEL) != 0);
  isFlat = constant && !hasFactors;
  isLinear = linear && !hasFactors;
  if (textured) prepareVaryings(varyingCountOf(load<usize>(passState, STATE_PAINT)));
}

function fillColors(count: i32): void {
  const color = flatColor;
  let colors = workspace + COLORS;
  const end = colors + (count << 4);
  do v128.store(colors, color);
  while ((colors += 16) < end);
}

function shadeLinear(quads: usize, count: i32): void {
  let colors = workspace + COLORS;
  const end = quads + (count << 2);
  do {
    v128.store(colors, linearColor(linearAt(load<usize>(quads)), linearStepY));
    colors += 16;
  } while ((quads += 4) < end);
}

function shadePhysical(quads: usize, count: i32): void {
  for (let index = 0; index < count; index++) {
    const quad = load<usize>(quads + (index << 2));
    v128.store(workspace + COLORS + (index << 4), shadeFragments(flatColor, quadX(quad), quadY(quad)));
  }
}

/** Writes a colour to COLORS for each listed quad. `count` must be at least 1. */
// @inline
export function shade(quads: usize, count: i32): void {
  if (WITH_PHYSICAL && passFlags & PHYSICAL) shadePhysical(quads, count);
  else if (needsPerspective) shadePerspective(quads, count);
  else if (!isConstant) shadeLinear(quads, count);
  else fillColors(count);
  if (WITH_PHYSICAL && passFlags & LIT_PER_PIXEL) applyLight(quads, count);
  if (passFlags & TEXTURED) applyMaps(quads, count);
}
