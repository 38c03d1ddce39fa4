// Small text is fitted to the pixel grid at its FontSize, and only then transformed.
import type { SolidColorBrush } from '../brushes/brush.js';
import { type Outline, polylineOutline } from '../drawing/outline.js';
import { Matrix, type Point } from '../../math/index.js';
import { solidTint } from '../textures/brush-paint.js';
import { fillOutline } from '../canvas/fill.js';
import type { DrawingContext } from '../painter/drawing-context.js';
import { boxAroundAll } from '../painter/pixel-box.js';
import type { Coverage, GlyphRun } from '../painter/steps.js';
import { faceOf } from './bundled-fonts.js';
import { FITTED_SIZES, fittedOutlinesOf } from './fitted-outlines.js';
import type { Typeface } from './fonts.js';
import { coverageOf, polygonOf } from './glyph-coverage.js';
import { advancesOf } from './measure.js';
import { Memo } from './memo.js';
import { type Fragment, toLayoutSteps } from '../../ui/text/words.js';

/** From this many device pixels to the font size, WPF fills outlines and makes no bitmaps. */
const OUTLINE_SIZE = 100;
/** From this many, fitted letters would look misshapen. */
const TOO_LARGE = 200;
/** The lean of a font that has no italics of its own. */
const SLANT = 1 / 3;

export type FillLetters = (brush: SolidColorBrush) => void;

interface Shape {
  /** The same for the same shape. */
  readonly key: string;
  /** `stretch` is from the pixels that it was fitted to. */
  polygons(stretch: Matrix): Point[][];
}

interface Glyph {
  readonly shape: Shape;
  /** From the start of the run, in units of layout. */
  readonly x: number;
}

function shapeOf({ bundledFiles, isItalic }: Typeface, letter: string, size: number): Shape | undefined {
  for (const file of bundledFiles) {
    const outlines = fittedOutlinesOf(file);
    if (!outlines) return undefined;
    if (!outlines.has(letter)) continue;
    const polygons = (stretch: Matrix) => {
      const slant = isItalic && faceOf(file).style === 'normal' ? SLANT : 0;
      const matrix = new Matrix(1, 0, slant, -1).append(stretch);
      return outlines.contoursOf(letter, size).map((contour) => polygonOf(contour, matrix));
    };
    return { key: `${letter},${size},${isItalic},${file}`, polygons };
  }
  return undefined;
}

function glyphsOf(fragment: Fragment, fittedSize: number): Glyph[] | undefined {
  const { typeface, size } = fragment.style;
  // An accent that is stored apart, as on macOS, joins its letter.
  const text = fragment.text.normalize();
  const shapes = Array.from(text, (letter) => shapeOf(typeface, letter, fittedSize));
  if (!shapes.every((shape) => shape !== undefined)) return undefined;
  let end = fragment.x - (fragment.runStart ?? fragment.x);
  return advancesOf(typeface, text).map((advance, i) => {
    const x = end;
    end += toLayoutSteps(advance * size);
    return { shape: shapes[i], x };
  });
}

const coverages = new Memo<Coverage>(4000);

/** Each letter starts on a whole pixel, of which there are `across` to a unit. */
function runOf(glyphs: readonly Glyph[], stretch: Matrix, across: number): GlyphRun {
  const stretchKey = `${stretch.m11},${stretch.m22}`;
  const placed = glyphs.map(({ shape, x }) => ({
    coverage: coverages.get(`${shape.key},${stretchKey}`, () => coverageOf(shape.polygons(stretch))),
    x: Math.floor(x * across + 1e-6),
  }));
  const boxes = placed.map(({ coverage: { box }, x }) => ({
    box: { ...box, left: box.left + x, right: box.right + x },
  }));
  return { glyphs: placed, box: boxAroundAll(boxes) };
}

function outlineOf(glyphs: readonly Glyph[], stretch: Matrix, across: number): Outline {
  const polygons = glyphs.flatMap(({ shape, x }) => shape.polygons(stretch.translate(x * across, 0)));
  const figures = polygons.flatMap(
    (polygon) =>
      polylineOutline(
        polygon.flatMap((point) => point.toArray()),
        true,
      ).figures,
  );
  return { figures, fillRule: 'Nonzero' };
}

/** Undefined if the text is too large, or any of its letters has no fitted outline of its size. */
export function fittedLetters(context: DrawingContext, fragment: Fragment): FillLetters | undefined {
  const { style, baseline, runStart: x = fragment.x } = fragment;
  const { matrix, scale } = context;
  const across = Math.hypot(matrix.m11, matrix.m12);
  const down = Math.abs(matrix.determinant) / across;
  const [fittedSize, shownSize] = [Math.floor(style.size * scale), style.size * Math.max(across, down)];
  const glyphs = FITTED_SIZES.includes(fittedSize) && shownSize < TOO_LARGE && glyphsOf(fragment, fittedSize);
  if (!glyphs) return undefined;
  const stretch = new Matrix(across / scale, 0, 0, down / scale);
  return (brush) =>
    context.group({ transform: new Matrix(1 / across, 0, 0, 1 / down, x, baseline) }, () => {
      const tint = solidTint(brush);
      if (tint && shownSize < OUTLINE_SIZE) context.fillGlyphs(tint, runOf(glyphs, stretch, across));
      else fillOutline(context, brush, outlineOf(glyphs, stretch, across));
    });
}
