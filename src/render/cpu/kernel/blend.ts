// Blends shaded colours into the tile.
import { OPAQUE } from '../../frame/layout';
import { transmittance, over } from './pixels';
import { flatColor, isFlat } from './shade';
import { passFlags } from './triangles';
import { COLORS, MASKS, PLANE, QUAD_ROW, QUADS, workspace } from './workspace';

// @inline
function blendSample(at: usize, mask: usize, color: v128, transmitted: v128, opaque: bool): void {
  const beneath = v128.load(at);
  v128.store(
    at,
    v128.bitselect(opaque ? color : over(color, transmitted, beneath), beneath, v128.load(mask)),
  );
}

// @inline
function blendListed(tile: usize, count: i32, multisampled: bool, opaque: bool): void {
  const space = workspace;
  if (isFlat) v128.store(space, flatColor, COLORS);
  const colorStep = isFlat ? 0 : 16;
  let colors = space + COLORS;
  let masks = space + MASKS;
  let quads = space + QUADS;
  const end = quads + (count << 2);
  do {
    const at = tile + load<usize>(quads);
    const color = v128.load(colors);
    const transmitted = transmittance(color);
    blendSample(at, masks, color, transmitted, opaque);
    if (multisampled) {
      blendSample(at + PLANE, masks + 16, color, transmitted, opaque);
      blendSample(at + 2 * PLANE, masks + 32, color, transmitted, opaque);
      blendSample(at + 3 * PLANE, masks + 48, color, transmitted, opaque);
    }
    colors += colorStep;
    masks += 64;
  } while ((quads += 4) < end);
}

/** Blends the colours of the listed quads into the samples that their masks select. `count` must be at least 1. */
// @inline
export function blendQuads(tile: usize, count: i32, multisampled: bool): void {
  if (passFlags & OPAQUE) blendListed(tile, count, multisampled, true);
  else blendListed(tile, count, multisampled, false);
}

/** Blends a colour into all four pixels of a quad, with no mask. */
// @inline
function blendWhole(at: usize, color: v128, opaque: bool): void {
  v128.store(at, opaque ? color : over(color, transmittance(color), v128.load(at)));
}

// @inline
function blendRows(first: usize, colors: usize, flat: bool, opaque: bool): void {
  const color = flatColor;
  let row = first;
  do {
    blendWhole(row, flat ? color : v128.load(colors), opaque);
    blendWhole(row + 16, flat ? color : v128.load(colors, 16), opaque);
    blendWhole(row + 32, flat ? color : v128.load(colors, 32), opaque);
    blendWhole(row + 48, flat ? color : v128.load(colors, 48), opaque);
    colors += 64;
  } while ((row += QUAD_ROW) < first + 4 * QUAD_ROW);
}

/**
 * Blends into every pixel of a block, in one plane. The source is `colors` or, if `flat`, the translucent flat
 * colour.
 */
// @inline
export function blendBlock(first: usize, colors: usize, flat: bool): void {
  if (!flat && passFlags & OPAQUE) blendRows(first, colors, false, true);
  else blendRows(first, colors, flat, false);
}
