// Palettes by name, and colours taken from them.
import { InputError, quote } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { Color, type ColorLike } from '../math/color.js';
import { clamp } from '../math/scalars.js';
import { type PackedPalette, STANDARD_PALETTES } from './standard-palettes.js';

/** The name of a built-in palette, an array of colours, or a string of colours with commas between. */
export type Palette = string | readonly ColorLike[];

const PALETTES: Record<string, PackedPalette> = {
  lake: ['sequential', 'E9F3C8 A5DBB7 4FB6C0 2A7DB5 27408B'],
  sunset: ['sequential', 'FDE8A9 FBB36B EF7360 BE3E78 652A80'],
  forest: ['sequential', 'EEF3C6 B9DC91 6DB874 2E8A5F 125549'],
  ember: ['sequential', 'FFE9BF FDBE6F F4843C D3452B 8A1C26'],
  slate: ['sequential', 'E6EBF1 B7C4D4 8598B2 566A8A 2D3B57'],
  'blue-red': ['diverging', '24569B 78AED3 F4F0E6 EE9770 B1263A'],
  'brown-teal': ['diverging', '8A5318 D6B274 F4F0E6 72BDB1 0B655F'],
  bright: ['qualitative', '3F7FBF F2A03D 4FAE83 DD5F5B 8E72BE E6CB52 5CBCCB E08CB4 9A7356 A3BD52'],
  pastel: ['qualitative', '9CC9C0 F1D9A0 A9C4E2 EDB9A2 C3D8A4 CDBFDD'],
  ...STANDARD_PALETTES,
};
/** Matplotlib's suffix for a reversed palette, and a longer form. */
const REVERSED = /[-_]r(eversed)?$/i;

/** What a palette is for. Colours that the user lists may be for anything. */
type PaletteKind = PackedPalette[0] | 'list';

/** The names of the built-in palettes. */
export function paletteNames(): string[] {
  return Object.keys(PALETTES);
}

/** A palette's kind and colours. ColorBrewer has a set of colours for each number of classes, which `count` picks. */
function lookUp(palette: Palette, count = Infinity): { kind: PaletteKind; colors: readonly ColorLike[] } {
  if (typeof palette !== 'string') {
    if (palette.length > 0) return { kind: 'list', colors: palette };
    throw new InputError(`a palette must be a name or a list of colours, not ${quote(palette)}`);
  }
  if (palette.includes(',')) return { kind: 'list', colors: palette.split(',') };
  const wanted = palette.trim().replace(REVERSED, '').toLowerCase().replace('grays', 'greys');
  const name = paletteNames().find((each) => each.toLowerCase() === wanted);
  if (!name)
    throw new InputError(`there is no palette ${palette}`, { wayOut: suggestName(wanted, paletteNames()) });
  const [kind, ...packed] = PALETTES[name];
  const sets = packed.map((digits) => Array.from(digits.matchAll(/\w{6}/g), ([color]) => `#${color}`));
  const colors = sets.find(({ length }) => length >= count) ?? sets[sets.length - 1];
  return { kind, colors: REVERSED.test(palette.trim()) ? colors.reverse() : colors };
}

/** What a palette is for. */
export function paletteKind(palette: Palette): PaletteKind {
  return lookUp(palette).kind;
}

/** All the colours of a palette, which are evenly spaced along it. A name may end in `_r` to reverse the palette. */
export function colorsOf(palette: Palette): Color[] {
  return lookUp(palette).colors.map((color) => Color.from(color));
}

/** Exactly `count` colours, for classes. They span the palette, unless it is a qualitative one and has enough. */
export function sampleColors(palette: Palette, count: number): Color[] {
  const { kind, colors } = lookUp(palette, count);
  const stops = colorsOf(colors);
  if (kind === 'qualitative' && stops.length >= count) return stops.slice(0, count);
  return Array.from({ length: count }, (_, i) => blend(stops, count > 1 ? i / (count - 1) : 0.5));
}

/** Interpolates between evenly spaced colours, at a position from 0 to 1. */
export function blend(colors: readonly Color[], share: number): Color {
  const place = clamp(share, 0, 1) * (colors.length - 1);
  const [from, to] = [colors[Math.floor(place)], colors[Math.ceil(place)]];
  const [a, r, g, b] = Color.parts.map((part) => from[part] + (to[part] - from[part]) * (place % 1));
  return Color.fromArgb(Math.round(a), Math.round(r), Math.round(g), Math.round(b));
}

/** Whether text on this colour should be light. */
export function isDark({ a, r, g, b }: Color): boolean {
  return a > 127 && 0.3 * r + 0.59 * g + 0.11 * b < 128;
}
