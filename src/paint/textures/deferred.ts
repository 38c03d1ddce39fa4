import type { Matrix } from '../../math/index.js';
import type { DependencyObject } from '../../properties/index.js';
import type { Backend, Frame } from '../../render/frame/frame.js';
import type { Pixels, Texture } from '../pixels.js';

/** Work that stops at each viewport, for the caller to draw it with a back end before going on. */
export type DrawRequests = Generator<Parameters<Backend['draw']>>;

/** Paints what only a 2D painter can: drawings and elements. */
export interface ContentPainter {
  /** Differs wherever the same content would be painted differently. */
  readonly key: string;
  /** True if the viewport is within this content, which then shows nothing there. */
  isBeingDrawn(content: DependencyObject): boolean;
  /** Fixes what a brush shows as it is now, for a picture of this size. */
  record(content: DependencyObject, pixelFromContent: Matrix, width: number, height: number): Painting;
}

export interface Painting {
  play(target: Pixels): DrawRequests;
}

const unfilled = new WeakMap<Texture, Painting>();

/** A texture with no data until `fillTextures` meets it. A Frame is captured at once, but drawing takes a while. */
export function deferTexture(shape: Omit<Texture, 'data'>, painting: Painting): Texture {
  const texture = { ...shape, data: new Uint8Array() };
  unfilled.set(texture, painting);
  return texture;
}

/** Must end before the Frame is drawn. If it is abandoned, the next call starts afresh. */
export function* fillTextures({ textures }: Frame): DrawRequests {
  for (const texture of textures) {
    const painting = unfilled.get(texture);
    if (!painting) continue;
    const { width, height } = texture;
    const data = new Uint8Array(4 * width * height);
    yield* painting.play({ width, height, data });
    if (unfilled.delete(texture)) Object.assign(texture, { data });
  }
}
