import type { Frame } from '../frame/frame.js';
import * as at from '../frame/layout.js';
import { onSameSurface, solidsFirst } from '../frame/solids-first.js';
import { isOpaque } from '../frame/target.js';

const opaqueArrays = new WeakMap<Uint8Array, boolean>();

function isKnownOpaque(rgba: Uint8Array): boolean {
  let opaque = opaqueArrays.get(rgba);
  if (opaque === undefined) opaqueArrays.set(rgba, (opaque = isOpaque(rgba)));
  return opaque;
}

function hasCut(paints: Float32Array, paint: number): boolean {
  return paints.subarray(paint + at.PAINT_CUT, paint + at.PAINT_CUT + 4).some(Number.isFinite);
}

/** Whether a pass hides what is behind it, whatever the order of drawing. */
function isSolid({ passes, paints, meshes, textures }: Frame, pass: number): boolean {
  const record = pass * at.PASS_SIZE;
  const paint = passes[record + at.PASS_PAINT] * at.PAINT_SIZE;
  const texture = paints[paint + at.PAINT_TEXTURE];
  return (
    (passes[record + at.PASS_FLAGS] & (at.BLEND_ADD | at.WRITE_DEPTH)) === at.WRITE_DEPTH &&
    paints[paint + at.PAINT_SHADING] !== at.SHADE_SPECULAR &&
    paints[paint + at.PAINT_COLOR + 3] * paints[paint + at.PAINT_TINT + 3] >= 1 &&
    isKnownOpaque(meshes[passes[record + at.PASS_MESH]].colors) &&
    (texture === at.NO_TEXTURE || (!hasCut(paints, paint) && isKnownOpaque(textures[texture].data)))
  );
}

/** A frame's passes, starting with those that need no sorting: solid ones, and a material's layers over those. */
export function orderSolidsFirst(frame: Frame): ReturnType<typeof solidsFirst> {
  const { passes } = frame;
  let afterSolid = false;
  return solidsFirst(
    passes,
    (pass) => (afterSolid = (afterSolid && onSameSurface(passes, pass - 1, pass)) || isSolid(frame, pass)),
  );
}
