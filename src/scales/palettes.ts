// Named palettes. ColorBrewer's are by Cynthia Brewer, Mark Harrower and The Pennsylvania State University, under the
// Apache licence 2.0; see d3-scale-chromatic in THIRD-PARTY-LICENSES.txt.
import * as chromatic from 'd3-scale-chromatic';
import { InputError } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { Color, type ColorLike } from '../math/color.js';
import { clamp } from '../math/scalars.js';

/** The name of a built-in palette, an array of colours, or a string of colours with commas between. */
export type Palette = string | readonly ColorLike[];

/** The project's own palettes: five sequential, two diverging and two for categories. */
const OWN_PALETTES: Record<string, string> = {
  lake: '#E9F3C8 #A5DBB7 #4FB6C0 #2A7DB5 #27408B',
  sunset: '#FDE8A9 #FBB36B #EF7360 #BE3E78 #652A80',
  forest: '#EEF3C6 #B9DC91 #6DB874 #2E8A5F #125549',
  ember: '#FFE9BF #FDBE6F #F4843C #D3452B #8A1C26',
  slate: '#E6EBF1 #B7C4D4 #8598B2 #566A8A #2D3B57',
  'blue-red': '#24569B #78AED3 #F4F0E6 #EE9770 #B1263A',
  'brown-teal': '#8A5318 #D6B274 #F4F0E6 #72BDB1 #0B655F',
  bright: '#3F7FBF #F2A03D #4FAE83 #DD5F5B #8E72BE #E6CB52 #5CBCCB #E08CB4 #9A7356 #A3BD52',
  pastel: '#9CC9C0 #F1D9A0 #A9C4E2 #EDB9A2 #C3D8A4 #CDBFDD',
};
const SMOOTH = 'Viridis Magma Inferno Plasma Cividis Turbo';
const QUALITATIVE = 'Accent Dark2 Paired Pastel1 Pastel2 Set1 Set2 Set3 Category10 Tableau10';
const BREWER =
  'Blues Greens Greys Oranges Purples Reds BuGn BuPu GnBu OrRd PuBu PuBuGn PuRd RdPu YlGn YlGnBu YlOrBr YlOrRd ' +
  'BrBG PiYG PRGn PuOr RdBu RdGy RdYlBu RdYlGn Spectral';
/** Straight lines between this many samples follow a smooth palette to within a few levels of 255. */
const SMOOTH_SAMPLES = 52;
/** Matplotlib's suffix for a reversed palette, and a longer form. */
const REVERSED = /[-_]r(eversed)?$/;

/** What a name stands for. */
interface Scheme {
  readonly colors: readonly ColorLike[];
  /** The colours stand for categories, so mixtures of them mean nothing. */
  readonly isQualitative?: boolean;
}

/** The names of the built-in palettes. */
export function paletteNames(): string[] {
  return [...Object.keys(OWN_PALETTES), ...`${SMOOTH.toLowerCase()} ${BREWER} ${QUALITATIVE}`.split(' ')];
}

/** d3 writes a colour as #rrggbb or as rgb(r, g, b). */
function fromCss(text: string): ColorLike {
  const [r, g, b] = text.match(/\d+/g)?.map(Number) ?? [];
  return text.startsWith('#') ? text : Color.fromRgb(r, g, b);
}

/** ColorBrewer has a set of colours for each number of classes, which `count` picks. */
function namedScheme(name: string, count?: number): Scheme | undefined {
  const d3Export = (prefix: string, names: string): unknown => {
    const found = names.split(' ').find((each) => each.toLowerCase() === name);
    return found && (chromatic as Record<string, unknown>)[prefix + found];
  };
  if (Object.hasOwn(OWN_PALETTES, name))
    return { colors: OWN_PALETTES[name].split(' '), isQualitative: name === 'bright' || name === 'pastel' };
  const smooth = d3Export('interpolate', SMOOTH) as ((share: number) => string) | undefined;
  if (smooth) return { colors: evenShares(count ?? SMOOTH_SAMPLES).map((share) => fromCss(smooth(share))) };
  const qualitative = d3Export('scheme', QUALITATIVE) as string[] | undefined;
  if (qualitative) return { colors: qualitative, isQualitative: true };
  const sets = d3Export('scheme', BREWER) as (string[] | undefined)[] | undefined;
  const colors = sets?.[count ?? -1] ?? sets?.[count && count < 3 ? 3 : sets.length - 1];
  return colors && { colors };
}

function schemeOf(palette: Palette, count?: number): Scheme {
  if (typeof palette !== 'string') return { colors: palette };
  if (palette.includes(',')) return { colors: palette.split(',') };
  const name = palette.trim().toLowerCase();
  const scheme = namedScheme(name.replace(REVERSED, '').replace('grays', 'greys'), count);
  if (!scheme)
    throw new InputError(`there is no palette ${palette}`, { wayOut: suggestName(palette, paletteNames()) });
  return REVERSED.test(name) ? { ...scheme, colors: scheme.colors.toReversed() } : scheme;
}

function evenShares(count: number): number[] {
  return Array.from({ length: count }, (_, i) => (count > 1 ? i / (count - 1) : 0.5));
}

/** All the colours of a palette, which are evenly spaced along it. A name may end in `_r` to reverse the palette. */
export function colorsOf(palette: Palette): Color[] {
  return schemeOf(palette).colors.map((color) => Color.from(color));
}

/** Exactly `count` colours, for classes. They span the palette, unless it is one for categories and has enough. */
export function sampleColors(palette: Palette, count: number): Color[] {
  const scheme = schemeOf(palette, count);
  const colors = scheme.colors.map((color) => Color.from(color));
  if (scheme.isQualitative && colors.length >= count) return colors.slice(0, count);
  return evenShares(count).map((share) => blend(colors, share));
}

/** Whether a palette is a named one whose colours run in order, as against a list or a palette for categories. */
export function isGradient(palette: Palette): boolean {
  return typeof palette === 'string' && !palette.includes(',') && !schemeOf(palette).isQualitative;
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
