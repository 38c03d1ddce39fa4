import { InputError, quote } from '../../diagnostics/input-error.js';
import { fontWeight } from '../../ui/core/font-properties.js';
import { canvasPlatform, type FontDescription } from '../painter/canvas-platform.js';
import {
  BUNDLED_FAMILIES,
  type BundledFamily,
  faceOf,
  FALLBACK_FAMILIES,
  type Family,
  fileFor,
  lineMeasures,
  STAND_IN,
} from './bundled-fonts.js';
import { Memo } from './memo.js';

/** Text is measured and drawn at this size, then scaled, so that no size is hinted or rounded. */
export const CANVAS_SIZE = 2048;

/** A family in one weight and style. */
export interface Typeface extends Family {
  /** No other has it. */
  readonly id: number;
  /** For a canvas's `font`. */
  readonly css: string;
  /** False if the first choice is an added font. */
  readonly isBundled: boolean;
  /** Set if none of the families asked for is here. */
  readonly isStandIn: boolean;
}

const added = new Map<string, Family>();
const addedFonts: FontDescription[] = [];
const registered = new Set<string>();
const typefaces = new Memo<Typeface>(1000);
let typefaceCount = 0;

export function useTypeface(canvas: CanvasRenderingContext2D, css: string): void {
  canvas.font = css;
  canvas.textRendering = 'geometricPrecision';
}

/**
 * Adds a TrueType, OpenType or WOFF font for all text laid out from now on, and returns its family's name.
 * FontFamily finds it by that name, and any text falls back on it for letters that its own font lacks.
 * @param family The name to give it in place of its own.
 */
export function addFont(bytes: Uint8Array, family?: string): string {
  const font = describe(bytes);
  const name = family ?? font.family;
  if (!name)
    throw new InputError("this font's family is not known", { wayOut: 'Name it: addFont(bytes, family).' });
  const alias = added.get(name.toLowerCase())?.alias ?? `viewport3d added ${added.size}`;
  canvasPlatform().addFont(bytes, { ...font, family: alias });
  added.set(name.toLowerCase(), { alias, ...lineMeasures(font.ascent, font.descent, font.lineGap) });
  addedFonts.push({ ...font, family: name });
  typefaces.clear();
  return name;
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

/** No font has it, so it is drawn as a box. */
const NO_LETTER = '\u{10ffff}';

const isAdded = (letter: string) => addedFonts.some((font) => font.hasLetter(letter.codePointAt(0) ?? 0));

export function firstMissingLetter(text: string): string | undefined {
  return text.match(NOT_BUNDLED)?.find((letter) => !isAdded(letter));
}

/** A canvas would look for the letters that are missing here among the machine's own fonts. */
export function drawable(text: string): string {
  if (!canvasPlatform().shunsSystemFonts) return text;
  return text.replace(NOT_BUNDLED, (letter) => (isAdded(letter) ? letter : NO_LETTER));
}

function register(family: BundledFamily): Family {
  if (registered.has(family.alias)) return family;
  const platform = canvasPlatform();
  for (const file of family.files) platform.addBundledFont(file, { family: family.alias, ...faceOf(file) });
  registered.add(family.alias);
  return family;
}

function familyNamed(name: string): Family | undefined {
  const bundled = BUNDLED_FAMILIES.find(({ names }) => names.some((known) => known.toLowerCase() === name));
  return added.get(name) ?? (bundled && register(bundled));
}

/** Finds "Arial", "./fonts/#Arial", or a family with its weight such as "Segoe UI Semibold". */
function lookUp(written: string): { family: Family; weight?: number }[] {
  const name = written
    .slice(written.indexOf('#') + 1)
    .trim()
    .toLowerCase();
  const whole = familyNamed(name);
  if (whole) return [{ family: whole }];
  const space = name.lastIndexOf(' ');
  const weight = fontWeight.choices?.find((choice) => choice.toLowerCase() === name.slice(space + 1));
  const family = weight && familyNamed(name.slice(0, space));
  return family ? [{ family, weight: fontWeight.from(weight) }] : [];
}

function chooseTypeface(names: string, weight: number, isItalic: boolean): Typeface {
  const found = names.split(',').flatMap(lookUp);
  const first = found.at(0) ?? { family: register(STAND_IN) };
  const chosen = [first, ...found].map(({ family }) => family);
  const families = [...new Set([...chosen, ...added.values(), ...FALLBACK_FAMILIES.map(register)])];
  const chosenWeight = weight === 400 ? (first.weight ?? weight) : Math.max(weight, first.weight ?? 0);
  // Medium lies as near to Selawik's semibold as to its regular; WPF takes the heavier, and CSS the lighter.
  const cssWeight = chosenWeight === 500 && first.family.alias === STAND_IN.alias ? 600 : chosenWeight;
  const style = isItalic ? 'italic' : 'normal';
  const css = `${style} ${cssWeight} ${CANVAS_SIZE}px ${families.map(({ alias }) => `"${alias}"`).join()}`;
  const { alias, baseline, lineSpacing } = first.family;
  return {
    id: typefaceCount++,
    alias,
    baseline,
    lineSpacing,
    css,
    isBundled: 'files' in first.family,
    isStandIn: found.length === 0,
  };
}

/** `families` has names with commas between, best first. */
export function typefaceOf(families: string, weight: number, isItalic: boolean): Typeface {
  return typefaces.get(`${weight},${isItalic},${families}`, () => chooseTypeface(families, weight, isItalic));
}

const described = new Map<string, FontDescription>();

function bundledFont(family: BundledFamily, weight: number): FontDescription {
  const file = fileFor(family, weight, 'normal');
  const font = described.get(file) ?? canvasPlatform().describeBundledFont(file);
  described.set(file, font);
  return font;
}

/** For glyph outlines: the font of that family, or else the first that has the letter. */
export function fontFor(family: string, weight: number, letter: string): FontDescription {
  const isNamed = (name: string): boolean => name.toLowerCase() === family.trim().toLowerCase();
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
