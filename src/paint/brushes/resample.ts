import { clamp } from '../../math/scalars.js';
import type { Pixels, Wrap } from '../pixels.js';

/** RGBA bytes, top row first. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** Filter taps along one axis: for each output pixel, the input pixels and their weights. */
export type Taps = readonly (readonly (readonly [index: number, weight: number])[])[];

/** The two pixels around a position, for linear filtering. Pixel centres are at halves. */
export function linearTaps(position: number): [number, number][] {
  const before = Math.floor(position - 0.5);
  const share = position - 0.5 - before;
  return [
    [before, 1 - share],
    [before + 1, share],
  ];
}

/** Linear taps at a fraction of the way across `size` pixels, clamped to the edge. */
export function clampedTaps(share: number, size: number): [number, number][] {
  return linearTaps(share * size).map(([index, weight]) => [clamp(index, 0, size - 1), weight]);
}

/** Fant's filter: the average over each new pixel's area when shrinking, and linear when enlarging. */
export function fantTaps(from: number, to: number): Taps {
  const step = from / to;
  return Array.from({ length: to }, (_, pixel) => {
    if (step < 1) return clampedTaps((pixel + 0.5) / to, from);
    const [start, end] = [pixel * step, Math.min((pixel + 1) * step, from)];
    const taps: [number, number][] = [];
    for (let i = Math.floor(start); i < end; i++)
      taps.push([i, (Math.min(i + 1, end) - Math.max(i, start)) / step]);
    return taps;
  });
}

/** Adds the chosen `columns` of the input row at `start` to `row`, with a weight. */
function addPixels(
  row: Float32Array,
  data: Raster['data'],
  start: number,
  columns: Int32Array,
  share: number,
): void {
  for (let i = 0, to = 0; i < columns.length; i++, to += 4) {
    const at = start + columns[i];
    row[to] += share * data[at];
    row[to + 1] += share * data[at + 1];
    row[to + 2] += share * data[at + 2];
    row[to + 3] += share * data[at + 3];
  }
}

/** Applies a separable filter. The result has one column for each entry of `across`, and one row for each of `down`. */
export function filter({ width, data }: Raster, across: Taps, down: Taps): Uint8Array {
  const result = new Uint8Array(4 * across.length * down.length);
  const allTaps = across.flat();
  // When a large picture is sampled into a small one, most input columns are never read.
  const columns = Int32Array.from(new Set(allTaps.map(([index]) => 4 * index)));
  const places = new Int32Array(width);
  columns.forEach((column, place) => (places[column / 4] = 4 * place));
  const offsets = new Int32Array(allTaps.map(([index]) => places[index]));
  const weights = new Float32Array(allTaps.map(([, weight]) => weight));
  const counts = new Int32Array(across.map((taps) => taps.length));
  const row = new Float32Array(4 * columns.length);
  let out = 0;
  for (const taps of down) {
    row.fill(0);
    for (const [y, weight] of taps) addPixels(row, data, 4 * width * y, columns, weight);
    for (let x = 0, tap = 0; x < counts.length; x++) {
      let r = 0.5;
      let g = 0.5;
      let b = 0.5;
      let a = 0.5;
      for (const end = tap + counts[x]; tap < end; tap++) {
        const at = offsets[tap];
        r += weights[tap] * row[at];
        g += weights[tap] * row[at + 1];
        b += weights[tap] * row[at + 2];
        a += weights[tap] * row[at + 3];
      }
      result[out++] = r;
      result[out++] = g;
      result[out++] = b;
      result[out++] = a;
    }
  }
  return result;
}

/** Resizes with Fant's filter, as WPF does. */
export function resize(source: Raster, width: number, height: number): Uint8Array {
  return filter(source, fantTaps(source.width, width), fantTaps(source.height, height));
}

/** Like `resize`, but gives the source's own bytes if its size is already right. */
export function resized(source: Pixels, width: number, height: number): Uint8Array {
  return source.width === width && source.height === height ? source.data : resize(source, width, height);
}

/** Rotates by 90 degrees clockwise. */
export function rotateClockwise({ width, height, data }: Raster): Raster {
  const [pixels, turned] = [new Uint32Array(new Uint8Array(data).buffer), new Uint32Array(width * height)];
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) turned[x * height + height - 1 - y] = pixels[y * width + x];
  return { width: height, height: width, data: new Uint8Array(turned.buffer) };
}

/** The pixels of a rectangle that lies within the raster. */
export function crop(raster: Raster, x: number, y: number, width: number, height: number): Uint8Array {
  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * raster.width + x);
    data.set(raster.data.subarray(start, start + 4 * width), 4 * row * width);
  }
  return data;
}

/** The smallest power of two that is at least `size`. */
export function powerOfTwoFrom(size: number): number {
  return size <= 1 ? 1 : 2 ** (32 - Math.clz32(size - 1));
}

/** The texel that an index outside 0 to `size` refers to. */
export function wrapIndex(index: number, size: number, wrap: Wrap): number {
  if (wrap === 'clamp') return clamp(index, 0, size - 1);
  const period = wrap === 'mirror' ? 2 * size : size;
  const within = index - period * Math.floor(index / period);
  return within < size ? within : period - 1 - within;
}
