import { getOrInsert } from '../../math/groups.js';
import type { Face } from '../../paint/painter/canvas-platform.js';

/** The Unicode ranges of the font files that are fetched only for text in those alphabets. */
const SUBSETS: Readonly<Partial<Record<string, string>>> = {
  greek: 'U+370-3FF',
  cyrillic: 'U+301,U+400-45F,U+490-491,U+4B0-4B1,U+2116',
};
const subsetOf = (file: string) => SUBSETS[file.split('-')[1]];
const SUBSET_LETTERS = /[\u0370-\u04b1\u2116]/g;

/** Adds a font face to the document. `source` is a CSS `url()` or the font file's bytes. */
export function addFace(
  source: string | Uint8Array,
  { family, weight, style }: Face,
  unicodeRange?: string,
): FontFace {
  const descriptors = { weight: String(weight), style, unicodeRange };
  const face = new FontFace(family, source as string | BufferSource, descriptors);
  document.fonts.add(face);
  return face;
}

/**
 * Fetches the bundled fonts that text uses. Layout is synchronous, so it measures with the fonts at hand and
 * requests the others. The presenter then awaits `load`, and lays the scene out again if a font has arrived.
 */
class FontLoader {
  /** Rises whenever fonts arrive, which makes earlier measurements of text invalid. */
  private version = 0;
  private readonly bundled = new Map<string, { readonly face: Face; added?: FontFace }>();
  /** For each CSS font, the letters that have been requested. A space stands for all letters outside the subsets. */
  private readonly requested = new Map<string, Set<string>>();
  private readonly queue: (readonly [css: string, letter: string])[] = [];
  private loading = Promise.resolve();

  addBundled(file: string, face: Face): void {
    this.bundled.set(file, { face });
  }

  /** Notes that `text` is being measured in a CSS font. Returns the current version. */
  request(css: string, text: string): number {
    const letters = getOrInsert(this.requested, css, () => new Set());
    for (const letter of [' ', ...(text.match(SUBSET_LETTERS) ?? [])]) {
      if (!letters.has(letter)) this.queue.push([css, letter]);
      letters.add(letter);
    }
    return this.version;
  }

  /** Fetches the fonts that have been requested, and returns the version after that. */
  async load(): Promise<number> {
    const fonts = this.queue.splice(0);
    // If a font cannot be fetched, its text is drawn in the browser's default font.
    if (fonts.length > 0)
      this.loading = this.loading
        .then(() => this.fetch(fonts))
        .catch(() => undefined)
        .then(() => {
          this.version++;
        });
    await this.loading;
    return this.version;
  }

  private async fetch(fonts: typeof this.queue): Promise<void> {
    const { FONT_FILES } = await import('./font-files.js');
    for (const [file, font] of this.bundled)
      font.added ??= addFace(`url("${FONT_FILES[file].href}")`, font.face, subsetOf(file));
    await Promise.allSettled(fonts.map((font) => document.fonts.load(...font)));
    // One failure ends a `load`, so the other faces that it started may still be on their way.
    for (const [file, font] of this.bundled) {
      if (!font.added || font.added.status === 'unloaded' || (await font.added.loaded.catch(() => undefined)))
        continue;
      const { embeddedFile } = await import('./embedded-files.js');
      const copy = addFace(await embeddedFile(file), font.face, subsetOf(file));
      document.fonts.delete(font.added);
      font.added = await copy.loaded;
    }
  }
}

/** A document has one set of fonts, so all of its elements share one loader. */
export const pageFonts = new FontLoader();
