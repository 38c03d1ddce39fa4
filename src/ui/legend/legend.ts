// The legend of a colour scale. It is built from WPF's own elements, so a picture with a legend can be saved as XAML.
import type { Color } from '../../math/index.js';
import { type Brush, GradientStop, LinearGradientBrush } from '../../paint/brushes/index.js';
import type { ColorScale, NumberScale } from '../../scales/color-scale.js';
import { abridged } from '../../scales/label-space.js';
import { classMarks, endMarks, type Mark, tickMarks } from '../../scales/marks.js';
import type { NumberStyle } from '../../scales/number-labels.js';
import { Border, type UIElement } from '../core/index.js';
import { Canvas, StackPanel, Viewbox, WrapPanel } from '../panels/index.js';
import { TextBlock } from '../text/index.js';

/** A label, with the colour or the several colours that it explains. */
export type Swatch = readonly [label: string, ...colors: Color[]];

/** Options for `legendOf`. Text has the inherited Foreground. */
export interface LegendOptions {
  readonly title?: string;
  /** The units and the decimal mark of the labels. */
  readonly numbers?: NumberStyle;
  /** The default is Horizontal. An upright bar has its lowest value at the bottom. */
  readonly orientation?: 'Horizontal' | 'Vertical';
  /** The length of the bar. A bar of classes grows if its labels need more room. */
  readonly length?: number;
  /** Whether a continuous bar is labelled with its least and greatest values, besides round values. */
  readonly showEnds?: boolean;
  /** More entries, such as the colour of gaps. */
  readonly swatches?: readonly Swatch[];
}

const FONT_SIZE = 12;
const LINE_HEIGHT = 16;
const [BAR_WIDTH, TICK_LENGTH, SWATCH_SIDE] = [12, 4, 12];
/** A translucent grey, which shows on light and on dark backgrounds. */
const TICK_COLOR = '#C0808890';
/** An edge shows a colour that is close to the background's. */
const EDGE = { borderBrush: '#60808890', borderThickness: 1 };
/** Classes whose labels would stretch a bar beyond this length are listed as swatches, which can wrap. */
const LONGEST_BAR = 450;
const LONGEST_LABEL = 60;
/** A continuous scale is drawn with every eighth of its steps, which the gradient joins without a visible error. */
const STOP_STRIDE = 8;

/** Fonts may not have loaded when a legend is built, so the width of a number is estimated from its characters. */
function widthOf({ text }: Mark): number {
  return (
    FONT_SIZE *
    (0.56 * text.length + 0.3 * (text.replace(/[^%MWm]/g, '').length - text.replace(/[^., ]/g, '').length))
  );
}

function bandStops(colors: readonly Color[]): GradientStop[] {
  return colors.flatMap((color, i) =>
    [i, i + 1].map((edge) => new GradientStop(color, edge / colors.length)),
  );
}

/** A brush that runs through a scale's colours from left to right, or from bottom to top. */
export function scaleBrush({ kind, colors }: ColorScale, isUpright = false): Brush {
  const gradientStops =
    kind === 'classed' || kind === 'category'
      ? bandStops(colors)
      : colors.flatMap((color, i) =>
          i % STOP_STRIDE ? [] : new GradientStop(color, i / (colors.length - 1)),
        );
  return new LinearGradientBrush({
    gradientStops,
    startPoint: [0, Number(isUpright)],
    endPoint: [Number(!isUpright), 0],
  });
}

function placed<Element extends UIElement>(element: Element, left: number, top: number): Element {
  Canvas.setLeft(element, Math.round(left));
  Canvas.setTop(element, Math.round(top));
  return element;
}

/** The marks of a bar, and the length that keeps their labels apart. */
function layOutMarks(scale: NumberScale, options: LegendOptions): [Mark[], number] {
  const { numbers = {}, length = 260, showEnds, orientation } = options;
  const isUpright = orientation === 'Vertical';
  const roomFor = (a: Mark, b: Mark) => (isUpright ? LINE_HEIGHT : (widthOf(a) + widthOf(b)) / 2 + 10);
  const lengthFor = (a: Mark, b: Mark) => roomFor(a, b) / Math.abs(a.position - b.position);
  const leastLength = (marks: Mark[]) =>
    Math.max(0, ...marks.slice(1).map((mark, i) => lengthFor(mark, marks[i])));
  if (scale.kind === 'classed') {
    const marks = classMarks(scale, numbers);
    const { length: count } = scale.colors;
    return [marks, count * Math.ceil(Math.max(length, leastLength(marks)) / count)];
  }
  const ends = endMarks(scale, numbers);
  for (let count = Math.round(length / 50); count > 1; count--) {
    const ticks = tickMarks(scale, numbers, count);
    if (leastLength(ticks) > length) continue;
    if (!showEnds) return [ticks, length];
    return [
      [...ends, ...ticks.filter((tick) => ends.every((end) => lengthFor(tick, end) <= length))],
      length,
    ];
  }
  return [ends, Math.max(length, leastLength(ends))];
}

function barOf(scale: NumberScale, options: LegendOptions): UIElement {
  const isUpright = options.orientation === 'Vertical';
  const [marks, length] = layOutMarks(scale, options);
  // The edge lies over the colours, so that the bar keeps its full length.
  const bar = (width: number, height: number) =>
    new Border({ width, height, background: scaleBrush(scale, isUpright), child: new Border(EDGE) });
  const indent = BAR_WIDTH + TICK_LENGTH;
  const tickAt = (position: number) => Math.min(position * length, length - 1);
  const tick = (width: number, height: number) => new Border({ width, height, background: TICK_COLOR });
  if (isUpright) {
    const children = marks.flatMap(({ text, position }) => [
      placed(tick(TICK_LENGTH, 1), BAR_WIDTH, tickAt(1 - position)),
      placed(new TextBlock({ text }), indent + 3, (1 - position) * length - LINE_HEIGHT / 2),
    ]);
    return new Canvas({
      width: Math.ceil(indent + 3 + Math.max(...marks.map(widthOf))),
      height: length,
      margin: [0, LINE_HEIGHT / 2 + 2, 0, LINE_HEIGHT / 2],
      horizontalAlignment: 'Left',
      children: [bar(BAR_WIDTH, length), ...children],
    });
  }
  // Each label is centred in a box that is wider than any font makes the text.
  const children = marks.flatMap((mark) => {
    const width = 2 * Math.ceil(widthOf(mark));
    const label = new TextBlock({ text: mark.text, width, textAlignment: 'Center' });
    return [
      placed(tick(1, TICK_LENGTH), tickAt(mark.position), BAR_WIDTH),
      placed(label, mark.position * length - width / 2, indent),
    ];
  });
  const overhang = (distanceOf: (mark: Mark) => number) =>
    Math.ceil(Math.max(0, ...marks.map((mark) => widthOf(mark) / 2 - distanceOf(mark) * length)));
  return new Canvas({
    width: length,
    height: indent + LINE_HEIGHT,
    margin: [overhang(({ position }) => position), 5, overhang(({ position }) => 1 - position), 0],
    horizontalAlignment: 'Left',
    children: [bar(length, BAR_WIDTH), ...children],
  });
}

function swatchOf([label, ...colors]: Swatch): UIElement {
  const patch = new Border({
    width: SWATCH_SIDE,
    height: SWATCH_SIDE,
    cornerRadius: 2,
    margin: '0,0,6,0',
    background: colors.length > 1 ? new LinearGradientBrush({ gradientStops: bandStops(colors) }) : colors[0],
    ...EDGE,
  });
  const text = abridged(label, LONGEST_LABEL);
  return new StackPanel({
    orientation: 'Horizontal',
    margin: '0,3,16,0',
    children: [patch, new TextBlock({ text })],
  });
}

/** The swatches that stand for a scale instead of a bar, if it has categories, very many classes, one value or none. */
function swatchesOf(scale: ColorScale, options: LegendOptions): Swatch[] | undefined {
  const { colors } = scale;
  if (scale.kind === 'category') return scale.names.map((name, i) => [name, colors[i]]);
  const { low, high, hasGivenBreaks } = scale;
  if (Number.isNaN(low) || (low === high && !hasGivenBreaks))
    return endMarks(scale, options.numbers ?? {}).map(({ text }) => [text, colors[colors.length >> 1]]);
  if (scale.kind !== 'classed' || options.orientation === 'Vertical') return undefined;
  const [marks, length] = layOutMarks(scale, options);
  if (length <= Math.max(LONGEST_BAR, (options.length ?? 0) + colors.length)) return undefined;
  const textAt = (edge: number) =>
    marks.find(({ position }) => position === edge / colors.length)?.text.replace(/\+$/, '');
  return colors.map((color, i) => {
    const [from, to] = [textAt(i), textAt(i + 1)];
    const until = scale.hasValueOnBreak && i + 1 < colors.length ? 'to under' : 'to';
    return [
      textAt(i + 0.5) ?? (from && to ? `${from} ${until} ${to}` : from ? `${from} or more` : `Under ${to}`),
      color,
    ];
  });
}

/** A title, a colour bar or the swatches of the scale, and any other swatches. */
export function legendOf(scale: ColorScale | undefined, options: LegendOptions = {}): StackPanel {
  const { title, orientation, swatches = [] } = options;
  const children: UIElement[] = [];
  if (title)
    children.push(
      new TextBlock({ text: title, fontWeight: 600, fontSize: FONT_SIZE + 1, textWrapping: 'Wrap' }),
    );
  const own = scale ? swatchesOf(scale, options) : [];
  if (!own)
    children.push(
      new Viewbox({
        child: barOf(scale as NumberScale, options),
        stretchDirection: 'DownOnly',
        horizontalAlignment: 'Left',
      }),
    );
  const entries = { children: [...(own ?? []), ...swatches].map(swatchOf) };
  if (entries.children.length > 0)
    children.push(orientation === 'Vertical' ? new StackPanel(entries) : new WrapPanel(entries));
  const legend = new StackPanel({ children });
  legend.setValue(TextBlock.properties.fontSize, FONT_SIZE);
  return legend;
}
