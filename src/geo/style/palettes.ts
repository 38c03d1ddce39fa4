import { InputError } from '../../diagnostics/index.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { Color, type ColorLike } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';

/** The built-in palettes: five sequential, two diverging and two for categories. */
export const PALETTES = {
  lake: '#E9F3C8 #A5DBB7 #4FB6C0 #2A7DB5 #27408B',
  sunset: '#FDE8A9 #FBB36B #EF7360 #BE3E78 #652A80',
  forest: '#EEF3C6 #B9DC91 #6DB874 #2E8A5F #125549',
  ember: '#FFE9BF #FDBE6F #F4843C #D3452B #8A1C26',
  slate: '#E6EBF1 #B7C4D4 #8598B2 #566A8A #2D3B57',
  'blue-red': '#24569B #78AED3 #F4F0E6 #EE9770 #B1263A',
  'brown-teal': '#8A5318 #D6B274 #F4F0E6 #72BDB1 #0B655F',
  bright: '#3F7FBF #F2A03D #4FAE83 #DD5F5B #8E72BE #E6CB52 #5CBCCB #E08CB4 #9A7356 #A3BD52',
  pastel: '#9CC9C0 #F1D9A0 #A9C4E2 #EDB9A2 #C3D8A4 #CDBFDD',
} as const;

/** The name of a built-in palette, an array of colours, or a string of colours with commas between. */
export type Palette = string | readonly ColorLike[];

/** The colours of a palette. */
export function colorsOf(palette: Palette): Color[] {
  if (typeof palette !== 'string') return palette.map((color) => Color.from(color));
  if (Object.hasOwn(PALETTES, palette))
    return colorsOf(PALETTES[palette as keyof typeof PALETTES].split(' '));
  if (palette.includes(',')) return colorsOf(palette.split(',').map((color) => color.trim()));
  throw new InputError(`there is no palette ${palette}`, {
    wayOut: suggestName(palette, Object.keys(PALETTES)),
  });
}

/** Interpolates between evenly spaced colours, at a position from 0 to 1. */
export function blend(colors: readonly Color[], share: number): Color {
  const place = clamp(share, 0, 1) * (colors.length - 1);
  const [from, to] = [colors[Math.floor(place)], colors[Math.ceil(place)]];
  const [a, r, g, b] = (['a', 'r', 'g', 'b'] as const).map((part) =>
    Math.round(from[part] + (to[part] - from[part]) * (place % 1)),
  );
  return Color.fromArgb(a, r, g, b);
}

/** Whether text on this colour should be light. */
export function isDark({ a, r, g, b }: Color): boolean {
  return a > 127 && 0.3 * r + 0.59 * g + 0.11 * b < 128;
}
