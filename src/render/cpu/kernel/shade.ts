// Pixel shading: computes the current triangle's colour at the centres of pixels, in the cheapest way that is
// accurate.
import { LIT_PER_PIXEL, PHYSICAL, TEXTURED } from '../../frame/layout';
import { DRAW_MULTISAMPLED } from '../records';
import { STATE_PAINT } from './bins';
import {
  COLOR_STEP_X,
  COLOR_STEP_Y,
  colorField,
  constantPixels,
  linearAt,
  linearPixels,
} from './linear-color';
import { isDeferred, varyingCountOf } from './pass';
import { preparePerspective, shadePerspective } from './perspective-color';
import { applyLight } from './physical/pixel-lighting';
import { shadeFragments } from './physical/shade';
import { quadX, quadY } from './quads';
import { ints } from './simd';
import { applyMaps } from './texturing';
import {
  currentEntry,
  hasTrait,
  IS_CONSTANT,
  IS_LINEAR,
  loadTriangle,
  passFlags,
  passState,
  triangle,
} from './triangles';
import { prepareVaryings } from './varyings';
import { COLORS, workspace } from './workspace';

/** Whether every pixel gets `flatColor`. */
export let isFlat = false;
export let flatColor = i32x4(0, 0, 0, 0);

/** Call once for each triangle, before `shade`. */
export function prepareShading(): void {
  loadTriangle();
  if (WITH_PHYSICAL && passFlags & PHYSICAL) {
    isFlat = isDeferred(passFlags);
    flatColor = ints(<i32>currentEntry);
    return;
  }
  isFlat = hasTrait(IS_CONSTANT) && !(passFlags & (TEXTURED | LIT_PER_PIXEL));
  flatColor = constantPixels(triangle, load<bool>(DRAW_MULTISAMPLED));
  if (!hasTrait(IS_LINEAR)) preparePerspective();
  if (passFlags & TEXTURED) prepareVaryings(varyingCountOf(load<usize>(passState, STATE_PAINT)));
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
  const multisampled = load<bool>(DRAW_MULTISAMPLED);
  const stepX = colorField(triangle, COLOR_STEP_X);
  const stepY = colorField(triangle, COLOR_STEP_Y);
  do {
    const upper = linearAt(triangle, load<usize>(quads), stepX, stepY);
    v128.store(colors, linearPixels(upper, i16x8.add(upper, stepY), multisampled));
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
export function shade(quads: usize, count: i32): void {
  if (WITH_PHYSICAL && passFlags & PHYSICAL) shadePhysical(quads, count);
  else if (!hasTrait(IS_LINEAR)) shadePerspective(quads, count);
  else if (!hasTrait(IS_CONSTANT)) shadeLinear(quads, count);
  else fillColors(count);
  if (WITH_PHYSICAL && passFlags & LIT_PER_PIXEL) applyLight(quads, count);
  if (passFlags & TEXTURED) applyMaps(quads, count);
}
