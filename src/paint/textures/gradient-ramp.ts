import type { GradientBrush } from '../brushes/index.js';
import { Color } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { Texture } from '../pixels.js';
import { powerOfTwoFrom } from '../brushes/resample.js';

const MAX_TEXELS = 1024;
const EPSILON = 1e-9;

/**
 * The part of a gradient's opacity that is baked into its texels. WPF applies the opacity before it clamps a stop's
 * alpha, which matters only if an animation has taken that alpha over 1. Otherwise this is 1, so fading repaints nothing.
 */
export function bakedOpacity({ gradientStops, opacity }: GradientBrush): number {
  return gradientStops.items.some(({ color }) => color.scA > 1) ? clamp(opacity, 0, 1) : 1;
}

/** The rest of the gradient's opacity, which multiplies the texels when they are drawn. */
export function tintOpacity(brush: GradientBrush): number {
  return clamp(brush.opacity, 0, 1) / bakedOpacity(brush) || 0;
}

/**
 * Returns a function that sets a texel to the mean colour between two offsets, premultiplied. Call it with rising
 * offsets.
 */
function averager(brush: GradientBrush, data: Uint8Array): (texel: number, from: number, to: number) => void {
  const isLinearLight = brush.colorInterpolationMode === 'ScRgbLinearInterpolation';
  const opacity = bakedOpacity(brush);
  const stops = brush.gradientStops.items
    .map(({ offset, color: { r, g, b, scR, scG, scB, scA } }) => ({
      offset: clamp(offset, -1e9, 1e9) || 0,
      channels: isLinearLight ? [scR, scG, scB, scA * opacity] : [r, g, b, clamp(scA * opacity, 0, 1)],
    }))
    .sort((first, second) => first.offset - second.offset);
  stops.unshift({ ...stops[0], offset: -2e9 });
  stops.push({ ...stops[stops.length - 1], offset: 2e9 });

  let first = 0;
  const sum = new Float64Array(4);
  const add = (from: number, to: number, weight: number) => {
    if (!(weight > 0)) return;
    while (stops[first + 1].offset <= from) first++;
    for (let i = first; stops[i].offset < to; i++) {
      const left = stops[i];
      const right = stops[i + 1];
      const start = Math.max(from, left.offset);
      const end = Math.min(to, right.offset);
      if (end <= start) continue;
      const along = ((start + end) / 2 - left.offset) / (right.offset - left.offset);
      const share = (weight * (end - start)) / (to - from);
      for (let c = 0; c < 4; c++)
        sum[c] += share * (left.channels[c] + along * (right.channels[c] - left.channels[c]));
    }
  };
  return (texel, from, to) => {
    sum.fill(0);
    const start = clamp(from, 0, 1);
    const end = clamp(to, 0, 1);
    // Beyond 0 and 1 the colour stays as it is there.
    add(-EPSILON, 0, (Math.min(to, 0) - from) / (to - from));
    add(start, end, (end - start) / (to - from));
    add(1, 1 + EPSILON, (to - Math.max(from, 1)) / (to - from));
    const alpha = clamp(sum[3], 0, 1);
    if (isLinearLight) {
      const { r, g, b } = Color.fromScRgb(1, sum[0], sum[1], sum[2]);
      sum.set([r, g, b]);
    }
    sum[3] = 255;
    for (let c = 0; c < 4; c++) data[4 * texel + c] = Math.round(sum[c] * alpha);
  };
}

/** How the offsets from 0 to 1 lie in a row of texels. */
export interface RampShape {
  readonly width: number;
  /** Whether the first texel is set aside for the colour before offset 0, and the last for the colour after 1. */
  readonly padsStart: boolean;
  readonly padsEnd: boolean;
  /**
   * How far the other texels reach beyond offsets 0 and 1. A padded gradient shorter than a pixel is centred in
   * one texel.
   */
  readonly margin: number;
}

/** The row that WPF makes for a gradient of `length` pixels. A radial gradient has no offsets below 0. */
export function rampShape(brush: GradientBrush, length: number, isRadial: boolean): RampShape {
  const padsEnd = brush.spreadMethod === 'Pad';
  const padsStart = padsEnd && !isRadial;
  const halves = brush.spreadMethod === 'Reflect' ? 2 : 1;
  const texels = Math.max(Math.floor(halves * length + 1e-4), 1) + Number(padsStart) + Number(padsEnd);
  const width = Math.ceil(powerOfTwoFrom(Math.min(texels, MAX_TEXELS)) / halves);
  return { width, padsStart, padsEnd, margin: padsStart ? (1 / clamp(length, 1 / 256, 1) - 1) / 2 : 0 };
}

/** Where an offset lies along the row, in texels. */
export function texelAt(offset: number, { width, padsStart, padsEnd, margin }: RampShape): number {
  const first = Number(padsStart);
  return first + ((width - first - Number(padsEnd)) * (offset + margin)) / (1 + 2 * margin);
}

/** The gradient's colours in a row. Each texel is the average over its width, so a hard stop is slightly soft. */
export function paintRamp(brush: GradientBrush, { width, padsStart, padsEnd, margin }: RampShape): Texture {
  const data = new Uint8Array(4 * width);
  const average = averager(brush, data);
  const first = Number(padsStart);
  const span = width - first - Number(padsEnd);
  const offsetAt = (texel: number) => ((1 + 2 * margin) * texel) / span - margin;
  if (padsStart) average(0, -1, 0);
  for (let i = 0; i < span; i++) average(first + i, offsetAt(i), offsetAt(i + 1));
  if (padsEnd) average(width - 1, 1, 2);
  const wrapU = ({ Pad: 'clamp', Repeat: 'repeat', Reflect: 'mirror' } as const)[brush.spreadMethod];
  return { width, height: 1, data, wrapU, wrapV: 'clamp', mipmapped: false };
}

/** The premultiplied bytes of a gradient with no extent: its last colour if padded, or else its mean. */
export function collapsedColor(brush: GradientBrush): Uint8Array {
  return paintRamp(brush, { width: 1, padsStart: false, padsEnd: brush.spreadMethod === 'Pad', margin: 0 })
    .data;
}
