// WPF draws a run of small letters as one bitmap, sampled between its pixels and blended with a correction for gamma.
import { clamp } from '../../math/scalars.js';
import type { Rgba } from '../pixels.js';
import { bytesOf, fillWeighted, type Layer, offsetOf, share } from './layer.js';
import { areaOf } from './pixel-box.js';
import type { GlyphRun, GlyphStep } from './steps.js';

/** The bitmap has this many samples across each pixel, so it stays sharper along the line than across it. */
const SAMPLES_ACROSS = 3;

/** The run's pixels, within a clear border one pixel wide. */
function bitmapOf({ glyphs, box }: GlyphRun): { data: Uint8Array; width: number; height: number } {
  const [width, height] = [box.right - box.left + 2, box.bottom - box.top + 2];
  const data = new Uint8Array(width * height);
  for (const { coverage, x: shift } of glyphs) {
    const { left, top, right, bottom } = coverage.box;
    for (let y = top, from = 0; y < bottom; y++) {
      const rowStart = (y - box.top + 1) * width + shift - box.left + 1;
      for (let x = left; x < right; x++) data[rowStart + x] |= coverage.data[from++];
    }
  }
  return { data, width, height };
}

/** From coverage to the weight that imitates blending in linear light, at gamma 2: less for dark letters, more for light. */
function gammaCorrection([red, green, blue, alpha]: Rgba): (coverage: number) => number {
  const lightness = (red + 2 * green + blue) / (4 * alpha);
  const [slope, offset] = [0.1773 * lightness - 1.142, 1.7385 * lightness - 0.3426];
  return (coverage) => {
    const plain = coverage * alpha;
    return plain + plain * (1 - plain) * (slope * plain + offset);
  };
}

/** For each pixel of the step's box, how much of the colour it gets, out of 255. */
function weightsOf({ box, clip, run, runFromDevice, color, isMask }: GlyphStep): Uint8Array {
  const { data, width, height } = bitmapOf(run);
  const { m11, m12, m21, m22, offsetX, offsetY } = runFromDevice.translate(
    0.5 - run.box.left,
    0.5 - run.box.top,
  );
  const corrected = isMask ? (coverage: number) => coverage : gammaCorrection(color);
  const weights = new Uint8Array(areaOf(box));
  for (let y = box.top, to = 0; y < box.bottom; y++) {
    const rowShare = share(y, clip.y, clip.bottom);
    for (let x = box.left; x < box.right; x++, to++) {
      const u = (x + 0.5) * m11 + (y + 0.5) * m21 + offsetX;
      const v = (x + 0.5) * m12 + (y + 0.5) * m22 + offsetY;
      if (!(u >= 0 && v >= 0 && u < width - 1 && v < height - 1)) continue;
      const column = Math.floor(u);
      const row = Math.floor(v);
      const at = row * width + column;
      if ((data[at] | data[at + 1] | data[at + width] | data[at + width + 1]) === 0) continue;
      const right = clamp((u - column - 0.5) * SAMPLES_ACROSS + 0.5, 0, 1);
      const upper = data[at] + (data[at + 1] - data[at]) * right;
      const lower = data[at + width] + (data[at + width + 1] - data[at + width]) * right;
      const weight = corrected((upper + (lower - upper) * (v - row)) / 255);
      weights[to] = 255 * weight * rowShare * share(x, clip.x, clip.right) + 0.5;
    }
  }
  return weights;
}

/** Text that has not changed records the very same steps. */
const known = new WeakMap<GlyphStep, Uint8Array>();

export function fillGlyphs(target: Layer, step: GlyphStep): void {
  const weights = known.get(step) ?? weightsOf(step);
  known.set(step, weights);
  const [red, green, blue, alpha] = step.color;
  const opaque = bytesOf([red / alpha, green / alpha, blue / alpha, 1]);
  fillWeighted(target, step.box, opaque, weights);
}

/** For a brush that is not solid, WPF imitates the same blending pixel by pixel, and corrects each channel by itself. */
export function blendText(target: Layer, ink: Layer, coverage: Layer): void {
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
