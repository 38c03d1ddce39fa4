// Chooses the fonts for a piece of text: among the bundled fonts, the process's and those of the text's own scene.
import { InputError, quote } from '../../diagnostics/input-error.js';
import type { Changeable } from '../../properties/changeable.js';
import { selfAndHolders } from '../../properties/tree.js';
import { canvasPlatform, type FontDescription } from '../painter/canvas-platform.js';
import {
  BUNDLED_FAMILIES,
  type BundledFamily,
  faceOf,
  FALLBACK_FAMILIES,
  type Family,
  fileFor,
  lineMetrics,
  SUBSTITUTE_FAMILY,
} from './bundled-fonts.js';
import { fontWeight } from './font-weight.js';
import { Memo } from './memo.js';

/** Text is measured and drawn at this size and then scaled, so that the canvas neither hints nor rounds it. */
export const CANVAS_SIZE = 2048;

/** A family in one weight and style, with the fonts that it falls back on. */
export interface Typeface extends Family {
  /** The value for a canvas's `font`. */
  readonly css: string;
  /** False if the first choice is an added font. */
  readonly isBundled: boolean;
  /** True if none of the families that were asked for is available. */
  readonly isSubstitute: boolean;
  /** The added fonts that the typeface may take letters from. */
  readonly addedFonts: readonly FontDescription[];
}

/** Fonts that a user has added, either for one scene or for the whole process. */
export class FontSet {
  /** The canvas has one list of fonts for the process, so each added family gets an alias that no other set uses. */
  private static aliasCount = 0;
  /** By name, in lower case. */
  private readonly families = new Map<string, Family>();
  private readonly ownFonts: FontDescription[] = [];
  private readonly typefaces = new Memo<Typeface>(200);

  /** The set also offers the fonts of `parent`, unless it has a family of the same name. */
  constructor(private readonly parent?: FontSet) {}

  /** Every font in the set and in its parent, the set's own first. */
  get fonts(): readonly FontDescription[] {
    return this.parent ? [...this.ownFonts, ...this.parent.fonts] : this.ownFonts;
  }

  /** Adds a font file, and returns the name of its family. `family` replaces the font's own name. */
  add(bytes: Uint8Array, family?: string): string {
    const font = describe(bytes);
    const name = family ?? font.family;
    if (!name)
      throw new InputError("this font's family is not known", { wayOut: 'Name it: addFont(bytes, family).' });
    const alias = this.families.get(name.toLowerCase())?.alias ?? `viewport3d added ${FontSet.aliasCount++}`;
    canvasPlatform().addFont(bytes, { ...font, family: alias });
    this.families.set(name.toLowerCase(), { alias, ...lineMetrics(font.ascent, font.descent, font.lineGap) });
    this.ownFonts.push({ ...font, family: name });
    return name;
  }

  /** `names` is a FontFamily value: family names separated by commas, the first choice first. */
  typeface(names: string, weight: number, isItalic: boolean): Typeface {
    // Adding a font can change the choice, so the number of fonts is part of the key.
    const key = `${this.fonts.length},${weight},${isItalic},${names}`;
    return this.typefaces.get(key, () => this.choose(names, weight, isItalic));
  }

  private get addedFamilies(): Family[] {
    return [...this.families.values(), ...(this.parent?.addedFamilies ?? [])];
  }

  private choose(names: string, weight: number, isItalic: boolean): Typeface {
    const found = names.split(',').flatMap((name) => this.lookUp(name));
    const first = found.at(0) ?? { family: register(SUBSTITUTE_FAMILY) };
    const chosen = [first, ...found].map(({ family }) => family);
    const families = [...new Set([...chosen, ...this.addedFamilies, ...FALLBACK_FAMILIES.map(register)])];
    const chosenWeight = weight === 400 ? (first.weight ?? weight) : Math.max(weight, first.weight ?? 0);
    const { alias, baseline, lineSpacing } = first.family;
    // Medium is equally far from Selawik's regular and semibold. WPF takes the heavier, and CSS would take the lighter.
    const cssWeight = chosenWeight === 500 && alias === SUBSTITUTE_FAMILY.alias ? 600 : chosenWeight;
    const aliases = families.map((family) => `"${family.alias}"`).join();
    return {
      alias,
      baseline,
      lineSpacing,
      css: `${isItalic ? 'italic' : 'normal'} ${cssWeight} ${CANVAS_SIZE}px ${aliases}`,
      isBundled: 'files' in first.family,
      isSubstitute: found.length === 0,
      addedFonts: this.fonts,
    };
  }

  /** Finds "Arial", "./fonts/#Arial", or a family with its weight such as "Segoe UI Semibold". */
  private lookUp(written: string): { family: Family; weight?: number }[] {
    const name = written
      .slice(written.indexOf('#') + 1)
      .trim()
      .toLowerCase();
    const whole = this.familyNamed(name);
    if (whole) return [{ family: whole }];
    const space = name.lastIndexOf(' ');
    const weight = fontWeight.choices?.find((choice) => choice.toLowerCase() === name.slice(space + 1));
    const family = weight && this.familyNamed(name.slice(0, space));
    return family ? [{ family, weight: fontWeight.from(weight) }] : [];
  }

  private familyNamed(name: string): Family | undefined {
    const added = this.families.get(name) ?? this.parent?.familyNamed(name);
    const bundled = BUNDLED_FAMILIES.find(({ names }) => names.some((known) => known.toLowerCase() === name));
    return added ?? (bundled && register(bundled));
  }
}

/** The fonts given to `addFont`, which serve every scene. */
export const processFonts = new FontSet();

/**
 * Adds a TrueType, OpenType or WOFF font for all text laid out from now on, in every scene, and returns its family's
 * name. FontFamily finds the font by that name, and any text falls back on it for letters that its own font lacks.
 * @param family The name to give the font in place of its own.
 */
export function addFont(bytes: Uint8Array, family?: string): string {
  return processFonts.add(bytes, family);
}

/** The fonts of the scene that an object belongs to. */
export function fontsOf(object: Changeable): FontSet {
  for (const { extras } of selfAndHolders(object))
    if (extras?.services?.fonts) return extras.services.fonts as FontSet;
  return processFonts;
}

/** The typeface for text that belongs to no scene. */
export function typefaceOf(names: string, weight: number, isItalic: boolean): Typeface {
  return processFonts.typeface(names, weight, isItalic);
}

/** Sets a canvas to draw in a typeface, at CANVAS_SIZE. */
export function useTypeface(canvas: CanvasRenderingContext2D, css: string): void {
  canvas.font = css;
  canvas.textRendering = 'geometricPrecision';
}

function describe(bytes: Uint8Array): FontDescription {
  const platform = canvasPlatform();
  try {
    return platform.describeFont(bytes);
  } catch {
    throw new InputError('this is not a font, or it is damaged', {
      wayOut: 'Give a .ttf, .otf, .ttc, .woff or .woff2 file.',
    });
  }
}

/** Emoji, and the letters of scripts that the bundled fonts don't have. */
const NOT_BUNDLED = /\p{Emoji_Presentation}|[^\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Zyyy}\p{sc=Zinh}]/gu;

/** No font has this code point, so it is drawn as a box. */
const NO_LETTER = '\u{10ffff}';

const isAdded = ({ addedFonts }: Typeface, letter: string) =>
  addedFonts.some((font) => font.hasLetter(letter.codePointAt(0) ?? 0));

/** The first letter of the text that neither a bundled nor an added font has. */
export function firstMissingLetter(typeface: Typeface, text: string): string | undefined {
  return text.match(NOT_BUNDLED)?.find((letter) => !isAdded(typeface, letter));
}

/** The text to give a canvas. In Node, missing letters become boxes, so that the machine's own fonts are never used. */
export function canvasText(typeface: Typeface, text: string): string {
  if (!canvasPlatform().avoidsSystemFonts) return text;
  return text.replace(NOT_BUNDLED, (letter) => (isAdded(typeface, letter) ? letter : NO_LETTER));
}

const registered = new Set<string>();

/** Makes a bundled family known to the canvas on its first use. */
function register(family: BundledFamily): Family {
  if (registered.has(family.alias)) return family;
  const platform = canvasPlatform();
  for (const file of family.files) platform.addBundledFont(file, { family: family.alias, ...faceOf(file) });
  registered.add(family.alias);
  return family;
}

const described = new Map<string, FontDescription>();

function bundledFont(family: BundledFamily, weight: number): FontDescription {
  const file = fileFor(family, weight, 'normal');
  const font = described.get(file) ?? canvasPlatform().describeBundledFont(file);
  described.set(file, font);
  return font;
}

/** The font to take a letter's outline from: that of the family, or else the first font that has the letter. */
export function fontFor(family: string, weight: number, letter: string): FontDescription {
  const isNamed = (name: string): boolean => name.toLowerCase() === family.trim().toLowerCase();
  const addedFonts = processFonts.fonts;
  const own = addedFonts
    .filter((font) => isNamed(font.family))
    .sort((a, b) => Math.abs(a.weight - weight) - Math.abs(b.weight - weight));
  const bundled = BUNDLED_FAMILIES.filter(({ names }) => names.some(isNamed));
  if (own.length + bundled.length === 0)
    throw new InputError(`there is no font ${quote(family)}`, { wayOut: 'Add it with addFont().' });
  for (const choice of [...own, ...bundled, ...addedFonts, ...FALLBACK_FAMILIES]) {
    const font = 'files' in choice ? bundledFont(choice, weight) : choice;
    if (font.hasLetter(letter.codePointAt(0) ?? 0)) return font;
  }
  throw new InputError(`no font here has the letter ${quote(letter)}`, {
    wayOut: 'Add one with addFont().',
  });
}

/** Splits a line into runs of letters that come from the same font. */
export function fontRunsOf(
  line: string,
  family: string,
  weight: number,
): { font: FontDescription; text: string }[] {
  const runs: { font: FontDescription; text: string }[] = [];
  for (const letter of line) {
    const font = fontFor(family, weight, letter);
    if (runs.at(-1)?.font === font) runs[runs.length - 1].text += letter;
    else runs.push({ font, text: letter });
  }
  return runs;
}
