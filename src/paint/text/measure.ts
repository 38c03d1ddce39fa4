import { canvasPlatform } from '../painter/canvas-platform.js';
import { CANVAS_SIZE, canvasText, type Typeface, useTypeface } from './fonts.js';
import { Memo } from './memo.js';

/** In the bundled fonts, the width of each of these letters depends only on the letter after it. */
const PLAIN = /^[ -~\u00a0-\u00ac\u00ae-\u017f\u0391-\u03ce\u0400-\u045f]*$/;

/** A text's width and ink, in ems. Reading a canvas's own metrics is slow. */
interface Metrics {
  readonly width: number;
  readonly ink: readonly number[];
}

/** What has been measured in one typeface. */
interface Measurements {
  /** In a page, text must be measured again whenever a font has arrived. */
  readonly fontArrivals: number;
  readonly texts: Memo<Metrics>;
  /** By the codes of a letter and of the letter after it. */
  readonly advances: Map<number, number>;
}

const measurements = new WeakMap<Typeface, Measurements>();
let measuringCanvas: CanvasRenderingContext2D | undefined;

function measurementsFor(typeface: Typeface, text: string): Measurements {
  const fontArrivals = canvasPlatform().requestFont?.(typeface.css, text) ?? 0;
  let known = measurements.get(typeface);
  if (known?.fontArrivals !== fontArrivals)
    measurements.set(typeface, (known = { fontArrivals, texts: new Memo(10_000), advances: new Map() }));
  return known;
}

function measure(typeface: Typeface, text: string): Metrics {
  return measurementsFor(typeface, text).texts.get(text, () => {
    measuringCanvas ??= canvasPlatform().createSurface(1, 1).context;
    useTypeface(measuringCanvas, typeface.css);
    const metrics = measuringCanvas.measureText(canvasText(typeface, text));
    const ink = [
      metrics.actualBoundingBoxLeft,
      metrics.actualBoundingBoxAscent,
      metrics.actualBoundingBoxRight,
      metrics.actualBoundingBoxDescent,
    ];
    return { width: metrics.width / CANVAS_SIZE, ink: ink.map((reach) => reach / CANVAS_SIZE) };
  });
}

/**
 * The distance from the start of each letter to the start of the next, with kerning, in ems. Undefined for text that
 * must be shaped as a whole.
 */
export function plainAdvancesOf(typeface: Typeface, text: string): number[] | undefined {
  if (!typeface.isBundled || !PLAIN.test(text)) return undefined;
  const table = measurementsFor(typeface, text).advances;
  const advances = [];
  for (let i = 0; i < text.length; i++) {
    const pair = (text.charCodeAt(i) << 16) | text.charCodeAt(i + 1);
    let advance = table.get(pair);
    if (advance === undefined) {
      const [both, next] = [text.slice(i, i + 2), text.charAt(i + 1)].map((part) => measure(typeface, part));
      table.set(pair, (advance = both.width - next.width));
    }
    advances.push(advance);
  }
  return advances;
}

/** The width of a text in ems. Measuring on a canvas is slow, so plain text is added up from pairs of letters. */
export function widthOf(typeface: Typeface, text: string): number {
  return (
    plainAdvancesOf(typeface, text)?.reduce((sum, advance) => sum + advance, 0) ??
    measure(typeface, text).width
  );
}

/** How far the glyphs reach to the left of the origin, above it, to its right and below it, in ems. */
export function inkOf(typeface: Typeface, text: string): readonly number[] {
  return measure(typeface, text).ink;
}
