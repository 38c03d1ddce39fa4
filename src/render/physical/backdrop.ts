// Glass shows a refracted, blurred picture of what is behind it. That picture, the backdrop, is the Frame drawn
// without its glass. Each glass paint gets the backdrop as one more map, so both back ends treat glass as opaque.
import { createPixels } from '../../paint/pixels.js';
import type { Backend, Frame, Texture } from '../frame/frame.js';
import * as layout from '../frame/layout.js';
import { mapsOf, packMaps } from '../frame/maps.js';

/** The picture that a Frame will be drawn on: its size, and its pixels or the colour that replaces them. */
export interface Beneath {
  readonly width: number;
  readonly height: number;
  readonly data?: Uint8Array;
  readonly background?: Uint8Array;
}

/** The same Frame, with a backdrop for its glass. */
export async function withBackdrop(
  frame: Frame,
  backend: Backend,
  { width, height, data, background }: Beneath,
  signal?: AbortSignal,
): Promise<Frame> {
  const isGlass = (paint: number): boolean => Boolean(frame.surfaces[paint]?.transmission);
  const passes = frame.passes.filter(
    (_, word) => !isGlass(frame.passes[word - (word % layout.PASS_SIZE) + layout.PASS_PAINT]),
  );
  const texture: Texture = {
    ...createPixels({ width, height }),
    wrapU: 'clamp',
    wrapV: 'clamp',
    mipmapped: frame.surfaces.some((surface) => surface?.transmission && surface.roughness > 0),
  };
  if (data && !background) texture.data.set(data.subarray(0, texture.data.length));
  await backend.draw({ ...frame, passes }, texture, background, signal);

  const backdrop = { texture, transform: [1 / width, 0, 0, 1 / height, 0, 0] };
  const paints = frame.paints.slice();
  const lists = Array.from({ length: paints.length / layout.PAINT_SIZE }, (_, paint) => {
    const maps = mapsOf(frame, layout.PAINT_SIZE * paint);
    return [paint, isGlass(paint) ? [...maps, backdrop] : maps] as const;
  });
  const surfaces = frame.surfaces.map((surface) =>
    surface?.transmission ? { ...surface, hasBackdrop: true } : surface,
  );
  return { ...frame, paints, surfaces, ...packMaps(paints, lists) };
}
