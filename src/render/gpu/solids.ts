import type { Frame } from '../frame/frame.js';
import * as at from '../frame/layout.js';
import { solidsFirst } from '../frame/solids-first.js';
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

/** A frame's passes, starting with those that hide what is behind them whatever the order of drawing. */
export function orderSolidsFirst({
  passes,
  paints,
  meshes,
  textures,
}: Frame): ReturnType<typeof solidsFirst> {
  return solidsFirst(passes, (index) => {
    const pass = index * at.PASS_SIZE;
    const paint = passes[pass + at.PASS_PAINT] * at.PAINT_SIZE;
    const texture = paints[paint + at.PAINT_TEXTURE];
    return (
      (passes[pass + at.PASS_FLAGS] & (at.BLEND_ADD | at.WRITE_DEPTH)) === at.WRITE_DEPTH &&
      paints[paint + at.PAINT_SHADING] !== at.SHADE_SPECULAR &&
      paints[paint + at.PAINT_COLOR + 3] * paints[paint + at.PAINT_TINT + 3] >= 1 &&
      isKnownOpaque(meshes[passes[pass + at.PASS_MESH]].colors) &&
      (texture === at.NO_TEXTURE || (!hasCut(paints, paint) && isKnownOpaque(textures[texture].data)))
    );
  });
}
