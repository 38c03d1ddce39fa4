import { canvasPlatform } from '../painter/canvas-platform.js';
import { CANVAS_SIZE, drawable, type Typeface, useTypeface } from './fonts.js';
import { Memo } from './memo.js';

/** In the bundled fonts, each of these letters has a width that only the next one can change. */
const PLAIN = /^[ -~\u00a0-\u00ac\u00ae-\u017f\u0391-\u03ce\u0400-\u045f]*$/;

let measuring: CanvasRenderingContext2D | undefined;
const measured = new Memo<TextMetrics>(20_000);
/** For each typeface, by the codes of a letter and of the next. */
const advanceTables = new Memo<Map<number, number>>(100);

/** It changes when a font arrives in a browser. */
function keyOf({ css, id }: Typeface, text: string): string {
  return `${id};${canvasPlatform().requestFont?.(css, text) ?? 0}`;
}

function measure(typeface: Typeface, text: string): TextMetrics {
  return measured.get(`${keyOf(typeface, text)};${text}`, () => {
    measuring ??= canvasPlatform().createSurface(1, 1).context;
    useTypeface(measuring, typeface.css);
    return measuring.measureText(drawable(text));
  });
}

/** From the start of each letter to that of the next, kerning included, as shares of the font size. */
function advancesOf(typeface: Typeface, text: string): number[] {
  const table = advanceTables.get(keyOf(typeface, text), () => new Map());
  const advances = [];
  for (let i = 0; i < text.length; i++) {
    const pair = (text.charCodeAt(i) << 16) | text.charCodeAt(i + 1);
    let advance = table.get(pair);
    if (advance === undefined) {
      const [both, next] = [text.slice(i, i + 2), text.charAt(i + 1)].map((part) => measure(typeface, part));
      table.set(pair, (advance = (both.width - next.width) / CANVAS_SIZE));
    }
    advances.push(advance);
  }
  return advances;
}

/** As a share of the font size. A canvas is slow to measure, so plain text is added up from pairs of letters. */
export function widthOf(typeface: Typeface, text: string): number {
  return typeface.isBundled && PLAIN.test(text)
    ? advancesOf(typeface, text).reduce((sum, advance) => sum + advance, 0)
    : measure(typeface, text).width / CANVAS_SIZE;
}

/** How far the ink reaches left of the start, above the baseline, right of the start and below, in font sizes. */
export function inkOf(typeface: Typeface, text: string): number[] {
  const ink = measure(typeface, text);
  return [
    ink.actualBoundingBoxLeft,
    ink.actualBoundingBoxAscent,
    ink.actualBoundingBoxRight,
    ink.actualBoundingBoxDescent,
  ].map((reach) => reach / CANVAS_SIZE);
}
