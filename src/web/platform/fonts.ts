// Text is measured at once, and fonts arrive later. So whoever draws asks afterwards whether any was missing.
import type { Face } from '../../paint/painter/canvas-platform.js';

/** Only text with one of their letters fetches these. */
const SUBSETS: Readonly<Partial<Record<string, string>>> = {
  greek: 'U+370-3FF',
  cyrillic: 'U+301,U+400-45F,U+490-491,U+4B0-4B1,U+2116',
};
const SUBSET_LETTERS = /[\u0370-\u04b1\u2116]/g;

const unfetched = new Map<string, Face>();
/** For each CSS font, the letters that have been asked for. A space stands for all that are in no subset. */
const asked = new Map<string, Set<string>>();
let wanted: (() => Promise<unknown>)[] = [];
let arriving: Promise<void> = Promise.resolve();
let arrivals = 0;

export function addFace(
  source: string | Uint8Array,
  { family, weight, style }: Face,
  unicodeRange?: string,
): void {
  const descriptors = { weight: String(weight), style, unicodeRange };
  document.fonts.add(new FontFace(family, source as string | BufferSource, descriptors));
}

export function addBundledFont(file: string, face: Face): void {
  unfetched.set(file, face);
}

export function requestFont(css: string, text: string): number {
  const letters = asked.get(css) ?? new Set();
  asked.set(css, letters);
  for (const letter of [' ', ...(text.match(SUBSET_LETTERS) ?? [])]) {
    if (!letters.has(letter)) wanted.push(() => document.fonts.load(css, letter));
    letters.add(letter);
  }
  return arrivals;
}

/** Fetches the fonts that measured text has lacked. The result rises whenever any has come. */
export async function fontsArrived(): Promise<number> {
  const needs = wanted;
  wanted = [];
  // Text whose font cannot be had is drawn in the browser's own.
  if (needs.length > 0) arriving = arriving.then(() => fetchFonts(needs)).catch(() => undefined);
  await arriving;
  return arrivals;
}

async function fetchFonts(needs: typeof wanted): Promise<void> {
  const { FONT_FILES } = await import('./font-files.js');
  for (const [file, face] of unfetched)
    addFace(`url("${FONT_FILES[file].href}")`, face, SUBSETS[file.split('-')[1]]);
  unfetched.clear();
  await Promise.allSettled(needs.map((load) => load()));
  arrivals++;
}
