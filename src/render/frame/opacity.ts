import type { Frame, FrameMesh } from './frame.js';
import * as layout from './layout.js';

const scanned = new WeakMap<Uint8Array | Uint8ClampedArray, boolean>();

/** Whether every alpha in an RGBA array is 255. The array must never change, because the answer is cached. */
export function hasFullAlpha(rgba: Uint8Array | Uint8ClampedArray): boolean {
  if (rgba.length === 0) return true;
  let isFull = scanned.get(rgba);
  if (isFull === undefined) {
    let alpha = 3;
    while (alpha < rgba.length && rgba[alpha] === 255) alpha += 4;
    scanned.set(rgba, (isFull = alpha >= rgba.length));
  }
  return isFull;
}

/** The flags that follow from a pass's mesh and from the paint at `frame.paints[at]`: TEXTURED, CUT and OPAQUE. */
export function derivedFlags(
  flags: number,
  mesh: FrameMesh,
  { paints, maps, textures }: Pick<Frame, 'paints' | 'maps' | 'textures'>,
  at: number,
): number {
  if (paints[at + layout.PAINT_SHADING] === layout.SHADE_PHYSICAL)
    return paints[at + layout.PAINT_SURFACE_FLAGS];
  let isOpaque =
    !(flags & layout.BLEND_ADD) &&
    paints[at + layout.PAINT_SHADING] !== layout.SHADE_SPECULAR &&
    Math.fround(paints[at + layout.PAINT_COLOR + 3] * paints[at + layout.PAINT_TINT + 3]) >= 1 &&
    hasFullAlpha(mesh.colors);
  const count = paints[at + layout.PAINT_MAP_COUNT];
  for (let index = 0; index < count; index++) {
    const map = layout.MAP_SIZE * (paints[at + layout.PAINT_FIRST_MAP] + index);
    for (let side = 0; side < 4; side++)
      if (Math.abs(maps[map + layout.MAP_CUT + side]) !== Infinity) return layout.TEXTURED | layout.CUT;
    isOpaque &&= hasFullAlpha(textures[maps[map + layout.MAP_TEXTURE]].data);
  }
  return (count > 0 ? layout.TEXTURED : 0) | (isOpaque ? layout.OPAQUE : 0);
}
