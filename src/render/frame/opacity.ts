import type { FrameMesh, Texture } from './frame.js';
import * as layout from './layout.js';

const scanned = new WeakMap<Uint8Array, boolean>();

/** Whether every alpha in an RGBA array is 255. The array must never change, because the answer is cached. */
export function hasFullAlpha(rgba: Uint8Array): boolean {
  if (rgba.length === 0) return true;
  let isFull = scanned.get(rgba);
  if (isFull === undefined) {
    let alpha = 3;
    while (alpha < rgba.length && rgba[alpha] === 255) alpha += 4;
    scanned.set(rgba, (isFull = alpha >= rgba.length));
  }
  return isFull;
}

/**
 * The flags that follow from a pass's mesh, paint and texture: TEXTURED, CUT and OPAQUE. The paint's record
 * starts at `paints[at]`.
 */
export function derivedFlags(
  flags: number,
  mesh: FrameMesh,
  paints: Float32Array,
  at: number,
  texture: Texture | undefined,
): number {
  const covers =
    !(flags & layout.BLEND_ADD) &&
    paints[at + layout.PAINT_SHADING] !== layout.SHADE_SPECULAR &&
    Math.fround(paints[at + layout.PAINT_COLOR + 3] * paints[at + layout.PAINT_TINT + 3]) >= 1 &&
    hasFullAlpha(mesh.colors);
  if (!texture) return covers ? layout.OPAQUE : 0;
  for (let side = 0; side < 4; side++)
    if (Math.abs(paints[at + layout.PAINT_CUT + side]) !== Infinity) return layout.TEXTURED | layout.CUT;
  return layout.TEXTURED | (covers && hasFullAlpha(texture.data) ? layout.OPAQUE : 0);
}
