import cssColors from 'color-name';
import { InputError, quote } from '../diagnostics/input-error.js';
import { nearestName } from '../diagnostics/suggest.js';
import { parseNumbers } from './number-list.js';
import { clamp } from './scalars.js';
import { Tuple } from './tuple.js';

export type ColorLike = Color | string;

/** From an sRGB value between 0 and 1 to linear light. */
export function linearOf(gamma: number): number {
  return gamma <= 0.04045 ? gamma / 12.92 : ((gamma + 0.055) / 1.055) ** 2.4;
}

export function toLinear(byte: number): number {
  return Math.fround(linearOf(byte / 255));
}

function toByte(fraction: number): number {
  return Math.round(clamp(fraction, 0, 1) * 255) || 0;
}

/** For each sRGB byte, the linear value at which rounding moves on to the next byte. */
const BYTE_ENDS = Float64Array.from({ length: 256 }, (_, byte) => linearOf((byte + 0.5) / 255));
/** The table's steps are so fine that none spans more than two bytes. */
const STEPS = 4096;
const BYTE_AT_STEP = new Uint8Array(STEPS + 1);
for (let byte = 0; byte < 255; byte++) BYTE_AT_STEP.fill(byte + 1, Math.ceil(BYTE_ENDS[byte] * STEPS));

/**
 * Converts linear light to an sRGB byte. A table gives the byte or the one below, and one comparison settles which.
 * Animations and vertex colours call this too often to afford a power.
 */
export function toGammaByte(linear: number): number {
  const byte = BYTE_AT_STEP[(clamp(linear, 0, 1) * STEPS) | 0];
  return linear >= BYTE_ENDS[byte] && byte < 255 ? byte + 1 : byte;
}

/** WPF's 141 colour names, in lower case. They are CSS's names without the later additions. */
export const colorNames: readonly string[] = [
  ...Object.keys(cssColors).filter((name) => !/grey|rebecca/.test(name)),
  'transparent',
];

/** A colour as sRGB bytes (a, r, g, b) and as linear floats (scA, scR, scG, scB). Alpha is straight. */
export class Color extends Tuple {
  static readonly typeName = 'Color';
  static readonly parts = ['a', 'r', 'g', 'b'] as const;

  private constructor(
    readonly a: number,
    readonly r: number,
    readonly g: number,
    readonly b: number,
    readonly scA: number,
    readonly scR: number,
    readonly scG: number,
    readonly scB: number,
  ) {
    super();
    Object.freeze(this);
  }

  static fromArgb(alpha: number, red: number, green: number, blue: number): Color {
    const [a, r, g, b] = [alpha, red, green, blue].map((byte) => toByte(byte / 255));
    return new Color(a, r, g, b, Math.fround(a / 255), toLinear(r), toLinear(g), toLinear(b));
  }

  static fromRgb(red: number, green: number, blue: number): Color {
    return Color.fromArgb(255, red, green, blue);
  }

  static fromScRgb(a: number, r: number, g: number, b: number): Color {
    const { fround } = Math;
    return new Color(
      toByte(a),
      toGammaByte(r),
      toGammaByte(g),
      toGammaByte(b),
      fround(a),
      fround(r),
      fround(g),
      fround(b),
    );
  }

  /** Takes a name, #RGB, #ARGB, #RRGGBB, #AARRGGBB, sc#r,g,b or sc#a,r,g,b. Alpha comes first. */
  static from(input: ColorLike): Color {
    if (input instanceof Color) return input;
    const color = typeof input === 'string' && parseColor(input.trim());
    if (color) return color;
    const nearest = typeof input === 'string' && nearestName(input, colorNames);
    throw new InputError(`${quote(input)} is not a colour`, {
      wayOut: nearest
        ? `Did you mean ${nearest}?`
        : 'Write a name such as SteelBlue, or #RGB, #ARGB, #RRGGBB or #AARRGGBB.',
    });
  }

  /** The linear values, alpha first. */
  toArray(): [number, number, number, number] {
    return [this.scA, this.scR, this.scG, this.scB];
  }

  override toString(): string {
    const bytes = [this.a, this.r, this.g, this.b];
    return `#${bytes
      .map((byte) => byte.toString(16).padStart(2, '0'))
      .join('')
      .toUpperCase()}`;
  }
}

function parseColor(text: string): Color | undefined {
  if (/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(text)) {
    const digits = text.length < 7 ? text.slice(1).replace(/./g, '$&$&') : text.slice(1);
    const argb = Number.parseInt(digits.padStart(8, 'f'), 16);
    return Color.fromArgb(argb >>> 24, (argb >> 16) & 255, (argb >> 8) & 255, argb & 255);
  }
  if (text.startsWith('sc#')) {
    const parts = [...parseNumbers(text.slice(3))];
    if (parts.length === 3) parts.unshift(1);
    return parts.length === 4 ? Color.fromScRgb(parts[0], parts[1], parts[2], parts[3]) : undefined;
  }
  const name = text.toLowerCase();
  if (name === 'transparent') return Color.fromArgb(0, 255, 255, 255);
  return colorNames.includes(name) ? Color.fromRgb(...cssColors[name as keyof typeof cssColors]) : undefined;
}
