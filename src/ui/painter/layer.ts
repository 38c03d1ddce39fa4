import { clamp } from '../../math/scalars.js';
import type { Rgba } from '../../render/frame/brush-paint.js';
import type { PixelBox, Pixels } from '../../render/frame/frame.js';
import type { FillStep } from './steps.js';

/**
 * Premultiplied pixels at a place in the picture. Blending is done here and not on a canvas, which
 * cannot hold the glow that additive materials leave: colour brighter than its alpha.
 */
export interface Layer extends Pixels {
  readonly left: number;
  readonly top: number;
}

export function createLayer({ left, top, right, bottom }: PixelBox, data?: Uint8Array): Layer {
  const [width, height] = [right - left, bottom - top];
  return { left, top, width, height, data: data ?? new Uint8Array(4 * width * height) };
}

export function bytesOf(color: Rgba): Uint8Array {
  return Uint8Array.from(color, (part) => Math.round(part * 255));
}

function offsetOf(layer: Layer, x: number, y: number): number {
  return 4 * ((y - layer.top) * layer.width + x - layer.left);
}

/** Puts one pixel of `source`, weakened by `weight`, over one of `target`. */
export function blend(
  target: Uint8Array,
  to: number,
  source: Uint8Array,
  from: number,
  weight: number,
): void {
  const kept = 1 - (source[from + 3] * weight) / 255;
  for (let channel = 0; channel < 4; channel++) {
    target[to + channel] = Math.min(255, source[from + channel] * weight + target[to + channel] * kept + 0.5);
  }
}

/** Sets the bytes from `start` to `end` to one colour. */
export function setPixels(data: Uint8Array, color: Uint8Array, start = 0, end = data.length): void {
  if (start >= end) return;
  data.set(color, start);
  for (let done = 4; start + done < end; done *= 2)
    data.copyWithin(start + done, start, Math.min(start + done, end - done));
}

export function fill(target: Layer, { box, rect, color }: FillStep): void {
  const bytes = bytesOf(color);
  const { x: left, y: top, right, bottom } = rect;
  const share = (pixel: number, low: number, high: number) =>
    clamp(Math.min(pixel + 1, high) - Math.max(pixel, low), 0, 1);
  for (let y = box.top; y < box.bottom; y++) {
    const rowShare = share(y, top, bottom);
    for (let x = box.left; x < box.right; x++) {
      const weight = rowShare * share(x, left, right);
      if (weight === 1 && bytes[3] === 255) {
        const end = Math.min(box.right, Math.floor(right));
        setPixels(target.data, bytes, offsetOf(target, x, y), offsetOf(target, end, y));
        x = end - 1;
      } else blend(target.data, offsetOf(target, x, y), bytes, 0, weight);
    }
  }
}

/** Puts `source`, which lies within `target`, over it. A `mask` has the same place as the source. */
export function composite(target: Layer, source: Layer, opacity = 1, mask?: Layer): void {
  const { data, width, height } = source;
  const onto = target.data;
  for (let row = 0, from = 0; row < height; row++) {
    let to = offsetOf(target, source.left, source.top + row);
    for (const end = from + 4 * width; from < end; from += 4, to += 4) {
      const weight = mask ? (opacity * mask.data[from + 3]) / 255 : opacity;
      const [red, green, blue, alpha] = [data[from], data[from + 1], data[from + 2], data[from + 3]];
      if (alpha === 255 && weight === 1) {
        onto[to] = red;
        onto[to + 1] = green;
        onto[to + 2] = blue;
        onto[to + 3] = 255;
      } else if (red | green | blue | alpha) blend(onto, to, data, from, weight);
    }
  }
}
