import { type Brush, SolidColorBrush } from '../../brushes/brush.js';
import { Rect } from '../../math/index.js';
import type { DependencyObject } from '../../properties/index.js';
import { fillRect, fillWith } from '../canvas/fill.js';
import { fontProperties } from '../core/font-properties.js';
import { FrameworkElement } from '../core/framework-element.js';
import type { DrawingContext } from '../painter/drawing-context.js';
import { CANVAS_SIZE, inkOf, useTypeface } from './fonts.js';
import { type Decoration, Inline } from './inlines.js';
import type { TextStyle } from './words.js';

/** Text of one style on one line. */
export interface Fragment {
  readonly text: string;
  readonly style: TextStyle;
  readonly x: number;
  readonly baseline: number;
  readonly width: number;
}

/** How far the middle of each line is below the baseline, and how thick it is, in font sizes. */
const DECORATION_DROP = { Underline: 0.1, Strikethrough: -0.26, OverLine: -1, Baseline: 0 };
const CONTRAST = 0.3;
const DECORATION_THICKNESS = 0.05;

/** The inline that has the text, and those around it. */
function inlinesAround(source: DependencyObject): Inline[] {
  const inlines = [];
  for (let node = source as DependencyObject | undefined; node instanceof Inline; node = node.parent)
    inlines.push(node);
  return inlines;
}

/** WPF keeps level text crisp by moving its baseline between device pixels. */
function snapLevel({ matrix: { m12, m21, m22, offsetY } }: DrawingContext, y: number): number {
  return m12 === 0 && m21 === 0 ? (Math.round(y * m22 + offsetY) - offsetY) / m22 : y;
}

/** Smoothing thins dark letters at their own size. WPF makes up for that by raising their contrast; here a fainter second coat does. */
function contrastOf(brush: Brush): number {
  if (!(brush instanceof SolidColorBrush)) return CONTRAST;
  const { a, r, g, b } = brush.color;
  return a < 255 || brush.opacity < 1 ? 0 : CONTRAST * Math.max(0, 1 - (r + 2 * g + b) / 384);
}

/** A brush that is not solid spans `box`. */
export function drawFragment(
  context: DrawingContext,
  { text, style, x, baseline, width }: Fragment,
  decorations: readonly Decoration[],
  box: Rect,
): void {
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
  const y = context.clip ? snapLevel(context, baseline) : baseline;
  if (text.trim()) {
    const isRightToLeft = source.getValue(FrameworkElement.properties.flowDirection) === 'RightToLeft';
    const [left, above, right, below] = inkOf(typeface, text).map((reach) => reach * size);
    const [start, end] = isRightToLeft ? [width - right, width + left] : [-left, right];
    // WPF allows this much for smoothing, which shows in the bounds that a VisualBrush takes.
    const ink = Rect.fromEdges(x + start, y - above, x + end, y + below).inflate(Math.min(size / 7, 1));
    const contrast = context.matrix.m22 === 1 ? contrastOf(brush) : 0;
    const paint = (canvas: CanvasRenderingContext2D) => {
      canvas.transform(size / CANVAS_SIZE, 0, 0, size / CANVAS_SIZE, x, y);
      // A right-to-left block is mirrored as a whole, so its letters are mirrored back.
      if (isRightToLeft) canvas.transform(-1, 0, 0, 1, (width * CANVAS_SIZE) / size, 0);
      canvas.direction = isRightToLeft ? 'rtl' : 'ltr';
      canvas.textAlign = 'left';
      useTypeface(canvas, typeface.css);
      canvas.fillText(text, 0, 0);
      canvas.globalAlpha = contrast;
      if (contrast) canvas.fillText(text, 0, 0);
    };
    if (brush instanceof SolidColorBrush) fillWith(context, brush, ink, paint);
    else
      context.group({ mask: () => context.paint(ink, paint) }, () =>
        fillWith(context, brush, ink, undefined, box),
      );
  }
  for (const name of new Set([...decorations, ...inlines.flatMap((inline) => inline.textDecorations)])) {
    if (name === 'None') continue;
    const pixel = 1 / Math.hypot(context.matrix.m21, context.matrix.m22);
    const thickness = pixel * Math.max(1, Math.round((DECORATION_THICKNESS * size) / pixel));
    const top = snapLevel(context, y + DECORATION_DROP[name] * size - thickness / 2);
    fillRect(context, brush, new Rect(x, top, width, thickness));
  }
}
