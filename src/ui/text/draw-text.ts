import { type Brush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { Rect } from '../../math/index.js';
import type { DependencyObject } from '../../properties/index.js';
import { fillRect, fillWith } from '../../paint/painter/fill.js';
import { fontProperties } from '../core/font-properties.js';
import { FrameworkElement } from '../core/framework-element.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { boxAround, hasPixels, intersectBoxes } from '../../paint/painter/pixel-box.js';
import { CANVAS_SIZE, canvasText, useTypeface } from '../../paint/text/fonts.js';
import { type Decoration, Inline } from './inlines.js';
import { inkOf } from '../../paint/text/measure.js';
import type { Fragment } from './words.js';

/** How far the middle of each decoration lies below the baseline, and how thick decorations are, in ems. */
const DECORATION_DROP = { Underline: 0.1, Strikethrough: -0.26, OverLine: -1, Baseline: 0 };
const DECORATION_THICKNESS = 0.05;
/**
 * No glyph reaches further than this many ems from its origin. This estimate avoids measuring text that is out of
 * sight.
 */
const MAX_GLYPH_REACH = 2;
const OPAQUE = new SolidColorBrush('White').freeze();

/** The inline that has the text, and those around it. */
function inlinesAround(source: DependencyObject): Inline[] {
  const inlines = [];
  for (let node = source as DependencyObject | undefined; node instanceof Inline; node = node.parent)
    inlines.push(node);
  return inlines;
}

/** WPF keeps horizontal text sharp by rounding its baseline to a boundary between device pixels. */
function snapBaseline({ matrix: { m12, m21, m22, offsetY } }: DrawingContext, y: number): number {
  return m12 === 0 && m21 === 0 ? (Math.round(y * m22 + offsetY) - offsetY) / m22 : y;
}

function isRightToLeft({ style }: Fragment): boolean {
  return style.source.getValue(FrameworkElement.properties.flowDirection) === 'RightToLeft';
}

/** The box around a fragment's glyphs. */
function inkAround(fragment: Fragment, isMirrored = isRightToLeft(fragment)): Rect {
  const { text, style, x, baseline, width } = fragment;
  const { typeface, size } = style;
  const [left, above, right, below] = inkOf(typeface, text).map((reach) => reach * size);
  const [start, end] = isMirrored ? [width - right, width + left] : [-left, right];
  // WPF adds this margin for anti-aliasing, and the margin counts in the bounds that a VisualBrush uses.
  return Rect.fromEdges(x + start, baseline - above, x + end, baseline + below).inflate(
    Math.min(size / 7, 1),
  );
}

function fillLetters(context: DrawingContext, fragment: Fragment, brush: Brush, bounds: Rect): void {
  const { text, style, x, baseline, width } = fragment;
  const { typeface, size } = style;
  const isMirrored = isRightToLeft(fragment);
  fillWith(context, brush, bounds, (canvas) => {
    canvas.transform(size / CANVAS_SIZE, 0, 0, size / CANVAS_SIZE, x, baseline);
    // A right-to-left block is mirrored as a whole, so its letters are mirrored back.
    if (isMirrored) canvas.transform(-1, 0, 0, 1, (width * CANVAS_SIZE) / size, 0);
    canvas.direction = isMirrored ? 'rtl' : 'ltr';
    canvas.textAlign = 'left';
    useTypeface(canvas, typeface.css);
    canvas.fillText(canvasText(typeface, text), 0, 0);
  });
}

function drawLetters(context: DrawingContext, fragment: Fragment, brush: Brush, box: () => Rect): void {
  const { clip, matrix } = context;
  const { style, x, baseline, width } = fragment;
  if (!clip) {
    fillWith(context, brush, inkAround(fragment));
    return;
  }
  const reach = new Rect(x, baseline, width, 0).inflate(MAX_GLYPH_REACH * style.size);
  if (!hasPixels(intersectBoxes(boxAround(matrix.transformBounds(reach)), clip))) return;
  if (brush instanceof SolidColorBrush) fillLetters(context, fragment, brush, inkAround(fragment));
  else
    context.group({ textMask: () => fillLetters(context, fragment, OPAQUE, inkAround(fragment)) }, () =>
      fillWith(context, brush, reach, undefined, box()),
    );
}

/** Fragments of one style that follow each other on a line, as the words of a justified one do. */
function runsOf(fragments: readonly Fragment[]): Fragment[][] {
  const runs: Fragment[][] = [];
  for (const [i, fragment] of fragments.entries()) {
    const last = i > 0 ? fragments[i - 1] : undefined;
    if (last?.style !== fragment.style || last.baseline !== fragment.baseline || last.endsRun) runs.push([]);
    runs[runs.length - 1].push(fragment);
  }
  return runs;
}

/** Draws laid-out text. As in WPF, a brush that is not solid is stretched over the glyphs of each run. */
export function drawFragments(
  context: DrawingContext,
  fragments: readonly Fragment[],
  decorations: readonly Decoration[],
): void {
  for (const run of runsOf(fragments)) {
    let ink: Rect | undefined;
    const box = () =>
      (ink ??= run.reduce(
        (all, each) => (each.text.trim() ? all.union(inkAround(each, false)) : all),
        Rect.empty,
      ));
    for (const fragment of run) drawFragment(context, fragment, decorations, box);
  }
}

function drawFragment(
  context: DrawingContext,
  fragment: Fragment,
  decorations: readonly Decoration[],
  box: () => Rect,
): void {
  const { text, style, x, baseline, width } = fragment;
  const { source, typeface, size } = style;
  const inlines = inlinesAround(source);
  const background = inlines.find((inline) => inline.background)?.background ?? null;
  fillRect(
    context,
    background,
    new Rect(x, baseline - typeface.baseline * size, width, typeface.lineSpacing * size),
  );
  const brush = source.getValue(fontProperties.foreground);
  if (!brush) return;
  const y = context.clip ? snapBaseline(context, baseline) : baseline;
  if (text.trim()) drawLetters(context, { ...fragment, baseline: y }, brush, box);
  for (const name of new Set([...decorations, ...inlines.flatMap((inline) => inline.textDecorations)])) {
    if (name === 'None') continue;
    const pixel = 1 / Math.hypot(context.matrix.m21, context.matrix.m22);
    const thickness = pixel * Math.max(1, Math.round((DECORATION_THICKNESS * size) / pixel));
    const top = snapBaseline(context, y + DECORATION_DROP[name] * size - thickness / 2);
    fillRect(context, brush, new Rect(x, top, width, thickness));
  }
}
