import { Color, type ColorLike } from '../../math/index.js';

/** A colour from channels that may have fractions. They are cut off, as by a cast to `byte` in C#. */
export function truncatedColor(a: number, r: number, g: number, b: number): Color {
  return Color.fromArgb(Math.trunc(a), Math.trunc(r), Math.trunc(g), Math.trunc(b));
}

/** A grey, from black at 0 to white at 1. */
export function gray(brightness: number): Color {
  return truncatedColor(255, 255 * brightness, 255 * brightness, 255 * brightness);
}

function channelsOf(color: ColorLike): [a: number, r: number, g: number, b: number] {
  const { a, r, g, b } = Color.from(color);
  return [a, r, g, b];
}

function colorToHsv(color: ColorLike): [hue: number, saturation: number, value: number] {
  const [, r, g, b] = channelsOf(color);
  const brightest = Math.max(r, g, b);
  const range = brightest - Math.min(r, g, b);
  if (range === 0) return [0, 0, brightest / 255];
  const sixths =
    r === brightest ? (g - b) / range : g === brightest ? 2 + (b - r) / range : 4 + (r - g) / range;
  return [(sixths < 0 ? sixths + 6 : sixths) / 6, range / brightest, brightest / 255];
}

function hsvToColor(
  ...args: [hsv: readonly number[]] | [hue: number, saturation: number, value: number]
): Color {
  const [hue, saturation, value] = args.length === 1 ? args[0] : args;
  const sixths = 6 * (hue - Math.floor(hue));
  const fraction = sixths % 1;
  const dimmed = (share: number): number => 255 * (value * (1 - saturation * share));
  // Around the colour wheel a channel is full, falls, is least for two sixths, rises, and is full again.
  const levels = [dimmed(0), dimmed(fraction), dimmed(1), dimmed(1), dimmed(1 - fraction), dimmed(0)];
  const [r, g, b] = [0, 4, 2].map((offset) => levels[(Math.floor(sixths) + offset) % 6]);
  return truncatedColor(255, r, g, b);
}

function uIntToColor(argb: number): Color {
  return Color.fromArgb(argb >>> 24, (argb >> 16) & 255, (argb >> 8) & 255, argb & 255);
}

/** Helix's functions on colours. Hue, saturation and value run from 0 to 1. */
export const ColorHelper = {
  /** What `hexToColor` gives for text that is not a colour: transparent black. */
  get undefinedColor(): Color {
    return uIntToColor(0);
  },
  colorToHsv,
  hsvToColor,
  uIntToColor,
  /** Alpha runs from 0 to 255. */
  changeAlpha(color: ColorLike, alpha: number): Color {
    const [, r, g, b] = channelsOf(color);
    return truncatedColor(alpha, r, g, b);
  },
  /** Multiplies the colour's value. The result is opaque. */
  changeIntensity(color: ColorLike, factor: number): Color {
    const [hue, saturation, value] = colorToHsv(color);
    return hsvToColor(hue, saturation, Math.min(value * factor, 1));
  },
  /** The distance between two colours, with each channel from 0 to 1. */
  colorDifference: (first: ColorLike, second: ColorLike): number =>
    Math.hypot(...channelsOf(first).map((channel, i) => (channel - channelsOf(second)[i]) / 255)),
  colorToHex: (color: ColorLike): string => Color.from(color).toString(),
  colorToHsvBytes: (color: ColorLike): number[] => colorToHsv(color).map((part) => Math.trunc(255 * part)),
  colorToUint: (color: ColorLike): number =>
    channelsOf(color).reduce((argb, channel) => 256 * argb + channel),
  /** The colour with the opposite hue. */
  complementary(color: ColorLike): Color {
    const [hue, saturation, value] = colorToHsv(color);
    return hsvToColor(hue - 0.5, saturation, value);
  },
  /** Reads RRGGBB or AARRGGBB, with or without a #. */
  hexToColor(text: string): Color {
    const digits = /^#*([\da-f]{1,8})$/i.exec(text.trim())?.[1];
    return uIntToColor(digits ? Number.parseInt(digits, 16) + (digits.length <= 6 ? 0xff000000 : 0) : 0);
  },
  /** The shorter way around the colour wheel, from 0 to 0.5. */
  hueDifference(first: ColorLike, second: ColorLike): number {
    const difference = Math.abs(colorToHsv(first)[0] - colorToHsv(second)[0]);
    return Math.min(difference, 1 - difference);
  },
  /** Blends the bytes of two colours. */
  interpolate(first: ColorLike, second: ColorLike, share: number): Color {
    const [a, r, g, b] = channelsOf(first).map(
      (channel, i) => channel * (1 - share) + channelsOf(second)[i] * share,
    );
    return truncatedColor(a, r, g, b);
  },
};
