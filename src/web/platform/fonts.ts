// Text is measured at once, and fonts arrive later. So whoever draws asks afterwards whether any was missing.
import type { Face } from '../../ui/painter/canvas-platform.js';

const unfetched = new Map<string, Face>();
/** The CSS fonts whose plain letters are here. */
const ready = new Set<string>();
/** Text for each CSS font that may lack letters. */
const wanted = new Map<string, string>();
let arriving: Promise<void> = Promise.resolve();
let arrivals = 0;

/** Only what has one of their letters fetches these. */
const RANGES: Readonly<Record<string, string>> = {
  greek: 'U+370-3FF',
  cyrillic: 'U+301,U+400-45F,U+490-491,U+4B0-4B1,U+2116',
};
const SUBSET_LETTER = /[\u0301\u0370-\u04b1\u2116]/;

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

export function requestFont(css: string, text: string): void {
  if (ready.has(css) && !SUBSET_LETTER.test(text)) return;
  if (unfetched.size === 0 && ready.has(css) && document.fonts.check(css, text)) return;
  wanted.set(css, (wanted.get(css) ?? ' ') + text);
}

/** Fetches the fonts that measured text has lacked. The result rises whenever any has come. */
export async function fontsArrived(): Promise<number> {
  if (wanted.size > 0) {
    const texts = [...wanted];
    wanted.clear();
    arriving = arriving.catch(() => undefined).then(() => fetchFonts(texts));
  }
  await arriving;
  return arrivals;
}

async function fetchFonts(texts: readonly [css: string, text: string][]): Promise<void> {
  const { FONT_FILES } = await import('./font-files.js');
  for (const [file, face] of unfetched)
    addFace(`url("${FONT_FILES[file].href}")`, face, RANGES[file.split('-')[1]]);
  unfetched.clear();
  // Text whose font cannot be had is drawn in the browser's own.
  await Promise.allSettled(texts.map(([css, text]) => document.fonts.load(css, text)));
  for (const [css] of texts) ready.add(css);
  arrivals++;
}
