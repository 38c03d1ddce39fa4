import type { DependencyObject } from '../../properties/index.js';
import { setWarning } from '../../properties/warnings.js';
import { fontProperties } from '../core/font-properties.js';
import { updateStyle } from '../core/styling.js';
import type { UIElement } from '../core/ui-element.js';
import { firstMissingLetter, fontsOf, type Typeface } from '../../paint/text/fonts.js';
import { type Inline, InlineUIContainer, LineBreak, Run, Span } from './inlines.js';
import { widthOf } from '../../paint/text/measure.js';

/** What a stretch of text has in common. Its brushes are read from `source` when it is drawn. */
export interface TextStyle {
  readonly source: DependencyObject;
  readonly typeface: Typeface;
  readonly size: number;
}

/** The unit of line breaking: letters with no break among them, spaces, a tab, a line break or an element. */
export interface Piece {
  readonly kind: 'letters' | 'space' | 'tab' | 'break' | 'element';
  readonly text: string;
  readonly style: TextStyle;
  readonly width: number;
  /** A new line may start with this piece. */
  readonly startsWord: boolean;
  readonly element?: UIElement;
}

/** Text of one style on one line. */
export interface Fragment {
  readonly text: string;
  readonly style: TextStyle;
  readonly x: number;
  readonly baseline: number;
  /** True for a tab. */
  readonly endsRun?: boolean;
  readonly width: number;
}

/** The font of an element or an inline. */
export function styleOf(source: DependencyObject): TextStyle {
  const { fontFamily, fontWeight, fontStyle, fontSize } = fontProperties;
  const isItalic = source.getValue(fontStyle) !== 'Normal';
  const typeface = fontsOf(source).typeface(
    source.getValue(fontFamily),
    source.getValue(fontWeight),
    isItalic,
  );
  return { source, typeface, size: source.getValue(fontSize) };
}

/** WPF lays text out in integer units of 1/300 of a layout unit. */
const STEPS_PER_UNIT = 300;

/** Rounds a length as WPF's text layout does. */
export function toLayoutSteps(length: number): number {
  return Math.round(length * STEPS_PER_UNIT) / STEPS_PER_UNIT;
}

/** The width of a text, in units of layout. */
export function textWidth({ typeface, size }: TextStyle, text: string): number {
  return widthOf(typeface, text) * size;
}

/** The width that `text` adds after `before`, with the kerning between the two. */
function widthAfter(style: TextStyle, before: string, text: string): number {
  return Math.max(0, textWidth(style, before + text) - textWidth(style, before));
}

/** About the most letters that a canvas is given at once. A canvas draws nothing at all of a very long string. */
export const LONGEST_RUN = 256;

const NEW_LINE = '\\n\\r\\v\\f\\u0085\\u2028\\u2029';
/** Matches whatever ends a line. */
export const LINE_BREAK = new RegExp(`\\r\\n|[${NEW_LINE}]`);
/** Scripts written without spaces, where a line may end after any letter. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Hang}';
const ENDS_WORD = `\\-\\u2010\\u2013\\u2014\\u200b`;
const DASHES = `[${ENDS_WORD}]{1,${LONGEST_RUN}}`;
const PIECES = new RegExp(
  `(?<break>${LINE_BREAK.source})|(?<tab>\\t)|(?<space> {1,${LONGEST_RUN}})|[${UNSPACED}]\\p{P}*|` +
    `(?:${DASHES})?[^ \\t${NEW_LINE}${UNSPACED}${ENDS_WORD}]{1,${LONGEST_RUN}}(?:${DASHES})?|${DASHES}`,
  'gu',
);
const BREAKS_AFTER = new RegExp(`([ \\t${ENDS_WORD}]|[${UNSPACED}]\\p{P}*)$`, 'u');
const BREAKS_BEFORE = new RegExp(`^[${UNSPACED}]`, 'u');

/** Sets a warning on `source` if no font has one of the text's letters, or if the font `family` is not available. */
export function warnOfFonts({ source, typeface }: TextStyle, family: string, text: string): void {
  const wayOut = 'Add a font with --font FILE, or with addFont().';
  const letter = firstMissingLetter(typeface, text);
  const reason = letter
    ? `no font here has the letter ${letter}`
    : typeface.isSubstitute && text && `the font ${family} is not bundled, so Selawik stands in for it`;
  setWarning(source, warnOfFonts, reason ? { reason, wayOut } : undefined);
}

/** Splits a text block's own text, and then its inlines, into measured pieces. */
export function piecesOf(
  block: TextStyle,
  text: string,
  inlines: readonly Inline[],
  measureElement: (element: UIElement) => number,
): Piece[] {
  const pieces: Piece[] = [];
  const addText = (style: TextStyle, whole: string): void => {
    warnOfFonts(style, style.source.getValue(fontProperties.fontFamily), whole);
    for (const { 0: text, groups = {} } of whole.matchAll(PIECES)) {
      const kind = (['break', 'tab', 'space'] as const).find((name) => groups[name]) ?? 'letters';
      const last = pieces.at(-1);
      const mayBreak =
        !last ||
        last.kind === 'element' ||
        BREAKS_AFTER.test(last.text.slice(-8)) ||
        BREAKS_BEFORE.test(text);
      const before = last?.style === style && last.width > 0 ? last.text : '';
      const width = kind === 'letters' || kind === 'space' ? widthAfter(style, before, text) : 0;
      pieces.push({ kind, text, style, width, startsWord: kind === 'letters' && mayBreak });
    }
  };
  const addInline = (inline: Inline): void => {
    updateStyle(inline);
    if (inline instanceof Span) inline.inlines.items.forEach(addInline);
    else if (inline instanceof Run) addText(styleOf(inline), inline.text ?? '');
    else if (inline instanceof LineBreak) addText(styleOf(inline), '\n');
    else if (inline instanceof InlineUIContainer && inline.child) {
      const element = inline.child;
      const width = measureElement(element);
      pieces.push({ kind: 'element', text: '', style: styleOf(inline), width, startsWord: true, element });
    }
  };
  addText(block, text);
  inlines.forEach(addInline);
  return pieces;
}
