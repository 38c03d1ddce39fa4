import { clamp } from '../../math/scalars.js';
import { blend, bytesOf, fillPixels, type PixelBox, type Pixels } from '../pixels.js';
import type { FillStep } from './display-list.js';

/**
 * Premultiplied pixels at a place in the picture. Layers are blended here and not on a canvas, because additive
 * materials leave colours that are brighter than their alpha, and a canvas cannot hold those.
 */
export interface PixelLayer extends Pixels {
  readonly left: number;
  readonly top: number;
}

/** A layer that covers the box. Without `data`, the layer is transparent. */
export function createLayer({ left, top, right, bottom }: PixelBox, data?: Uint8Array): PixelLayer {
  const [width, height] = [right - left, bottom - top];
  return { left, top, width, height, data: data ?? new Uint8Array(4 * width * height) };
}

/** The index in a layer's data of the pixel at that place in the picture. */
export function offsetOf(layer: PixelLayer, x: number, y: number): number {
  return 4 * ((y - layer.top) * layer.width + x - layer.left);
}

/** How much of a pixel lies between two edges. */
function coverageOf(pixel: number, low: number, high: number): number {
  return Math.max(0, Math.min(pixel + 1, high) - Math.max(pixel, low));
}

/** Fills a rectangle, weighting each pixel on its edges by the area that is covered. */
export function fillRectangle(target: PixelLayer, { box, rect, hole, color }: FillStep): void {
  const bytes = bytesOf(color);
  const row = createLayer({ ...box, bottom: box.top + 1 });
  fillPixels(row, bytes);
  // Between these columns every pixel of a row is covered alike.
  const edges = [rect.x, hole.x, hole.right, rect.right].filter(Number.isFinite);
  const columns = edges.flatMap((edge) => [Math.floor(edge), Math.ceil(edge)]).sort((a, b) => a - b);
  for (let y = box.top; y < box.bottom; y++) {
    const [rowShare, holeShare] = [coverageOf(y, rect.y, rect.bottom), coverageOf(y, hole.y, hole.bottom)];
    for (let i = 1; i < columns.length; i++) {
      const x = columns[i - 1];
      const weight =
        rowShare * coverageOf(x, rect.x, rect.right) - holeShare * coverageOf(x, hole.x, hole.right);
      const [start, end] = [offsetOf(target, x, y), offsetOf(target, columns[i], y)];
      if (weight === 1 && bytes[3] === 255) target.data.set(row.data.subarray(0, end - start), start);
      else if (weight > 0) for (let at = start; at < end; at += 4) blend(target.data, at, bytes, 0, weight);
    }
  }
}

const viewOf = (data: Uint8Array) => new DataView(data.buffer, data.byteOffset, data.length);

/** Calls `visit` for each row of `part`, with the row's offsets in both layers and its length in bytes. */
function eachRow(
  whole: PixelLayer,
  part: PixelLayer,
  visit: (inWhole: number, inPart: number, length: number) => void,
): void {
  const length = 4 * part.width;
  for (let row = 0; row < part.height; row++)
    visit(offsetOf(whole, part.left, part.top + row), row * length, length);
}

/** A copy of the part of a layer that lies in the box. */
export function copyOf(source: PixelLayer, box: PixelBox): PixelLayer {
  const copy = createLayer(box);
  eachRow(source, copy, (from, to, length) => copy.data.set(source.data.subarray(from, from + length), to));
  return copy;
}

/** Source-over blending of a layer that lies within `target`. Runs of opaque pixels are copied. */
export function composite(target: PixelLayer, source: PixelLayer): void {
  const { data } = source;
  eachRow(target, source, (inTarget, start, length) => {
    const [end, shift] = [start + length, inTarget - start];
    for (let at = start; at < end;) {
      const first = at;
      while (at < end && data[at + 3] === 255) at += 4;
      if (at > first) target.data.set(data.subarray(first, at), first + shift);
      for (; at < end && data[at + 3] !== 255; at += 4)
        if (data[at + 3]) blend(target.data, at + shift, data, at, 1);
    }
  });
}

/** Fades what was drawn on `target` since the copy `before` was made. A `mask` covers the same box as that copy. */
export function fadeBack(target: PixelLayer, before: PixelLayer, opacity: number, mask?: PixelLayer): void {
  const [now, was] = [viewOf(target.data), viewOf(before.data)];
  eachRow(target, before, (to, from, length) => {
    for (const end = from + length; from < end; from += 4, to += 4) {
      const drawn = now.getInt32(to, true);
      const backdrop = was.getInt32(from, true);
      if (drawn === backdrop) continue;
      const weight = Math.round(mask ? (opacity * mask.data[from + 3] * 256) / 255 : opacity * 256);
      now.setInt32(to, mixPixels(backdrop, drawn, weight), true);
    }
  });
}

/** Interpolates between two packed pixels. The weight of the second is from 0 to 256. */
function mixPixels(first: number, second: number, weight: number): number {
  return mixPairs(first, second, weight) | (mixPairs(first >> 8, second >> 8, weight) << 8);
}

/** Mixes the first and third bytes at once. */
function mixPairs(first: number, second: number, weight: number): number {
  const sum = Math.imul(first & 0xff00ff, 256 - weight) + Math.imul(second & 0xff00ff, weight) + 0x800080;
  return (sum >>> 8) & 0xff00ff;
}

/**
 * Blends text whose brush is not solid. `ink` holds the brush and `coverage` the glyphs. WPF approximates blending
 * in linear light with these polynomials, which make dark text thinner and light text bolder.
 */
export function blendText(target: PixelLayer, ink: PixelLayer, coverage: PixelLayer): void {
  const { data } = target;
  for (let y = 0, from = 0; y < ink.height; y++) {
    for (let x = 0, to = offsetOf(target, ink.left, ink.top + y); x < ink.width; x++, from += 4, to += 4) {
      const weight = coverage.data[from + 3] / 255 ** 2;
      if (weight === 0) continue;
      const alpha = ink.data[from + 3] * weight;
      const light = ((ink.data[from] + 2 * ink.data[from + 1] + ink.data[from + 2]) * weight) / 4;
      const kept = clamp((1 - alpha) * (1 - 1.2364 * light - (1.0452 * light - 1.548 * alpha) * alpha), 0, 1);
      for (let channel = 0; channel < 3; channel++) {
        const plain = ink.data[from + channel] * weight;
        const added = plain * (1 + (1 - alpha) * (0.9736 - 2.326 * alpha + 1.9588 * plain));
        data[to + channel] = Math.min(255, 255 * added + data[to + channel] * kept + 0.5);
      }
      data[to + 3] = 255 - (255 - data[to + 3]) * kept + 0.5;
    }
  }
}
