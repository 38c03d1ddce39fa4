// The title, legend and credit, built from WPF's own elements so that they can be saved as XAML.
import { Color, type Size } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { ScaleTransform } from '../../paint/brushes/index.js';
import { numberLabels } from '../../scales/number-labels.js';
import { isDark } from '../../scales/palettes.js';
import { Border, Grid, RowDefinition, type UIElement } from '../../ui/core/index.js';
import { legendOf, type Swatch } from '../../ui/legend/legend.js';
import { WrapPanel } from '../../ui/panels/index.js';
import { TextBlock } from '../../ui/text/index.js';

import { sampleOf } from '../../scales/amounts.js';
import { NO_VALUE_COLOR, ZERO_COLOR } from '../style/color-scale.js';
import type { MapLayer } from '../style/options.js';
import type { SolidLayer } from './solid-layers.js';

type KeyedLayer = Pick<SolidLayer, 'layer' | 'appearance'>;

/** What is drawn around the map itself. */
export interface Captions {
  readonly title: string | undefined;
  /** The layers that the legend explains, from the bottom up. */
  readonly legends: readonly KeyedLayer[];
  readonly credits: readonly string[];
  readonly background: Color;
}

const EDGE = 20;
const PADDING = [8, 4, 8, 4] as const;
const BAR_LENGTH = 320;
/** A swatch of a layer with many colours shows this many of them. */
const MAX_STRIPES = 4;
/** Captions have their natural size in pictures between these two sizes, and shrink or grow with others. */
const [SMALL, LARGE] = [
  { width: 760, height: 570 },
  { width: 1600, height: 1200 },
];
/** The title may shrink to this share of its size, and smaller text only as far as stays legible. */
const [SMALLEST_TITLE, SMALLEST_TEXT] = [0.55, 0.85];

/** What the legend calls a layer. A file's folders and extension are left out, and a server's address is never shown. */
export function captionOf(layer: MapLayer, index: number): string {
  const name = layer.name?.includes('://') ? undefined : layer.name;
  return layer.caption ?? name?.replace(/^.*[\\/](?=.)|\.\w+(?=$|#| \()/g, '') ?? `Layer ${index + 1}`;
}

/** The key of a layer. `caption` is given if the map has other layers, from which this one must be told. */
function keyOf({ layer, appearance }: KeyedLayer, caption: string | undefined): UIElement | undefined {
  const { measure, missing, colors } = appearance;
  const { column, scale, numbers, hasZeros } = appearance.scale ?? {};
  const swatches: Swatch[] = [];
  if (caption && !scale && !layer.image) {
    const own = [...new Set(sampleOf(colors))].filter((color) => color !== NO_VALUE_COLOR);
    if (own.length > 0) swatches.push([caption, ...own.slice(0, MAX_STRIPES)]);
  }
  if (hasZeros) swatches.push([numberLabels([0], { ...numbers, decimals: 0 })[0], ZERO_COLOR]);
  if (missing) swatches.push([`No value (${missing.toLocaleString('en-US')})`, NO_VALUE_COLOR]);
  const title = scale?.kind === 'log' ? `${column} (log colours)` : column;
  const key = legendOf(scale, { title, numbers, swatches, showEnds: true, length: BAR_LENGTH });
  if (measure && measure.column !== column) {
    const range = numberLabels([...new Set([measure.least, measure.most])], measure.numbers).join(' to ');
    const text = `Height: ${measure.column}, ${range}`;
    key.children.insert(0, new TextBlock({ text, textWrapping: 'Wrap', margin: '0,0,0,2' }));
  }
  return key.children.count > 0 ? key : undefined;
}

function inRow<Element extends UIElement>(element: Element, row: number): Element {
  element.setValue(Grid.rowProperty, row);
  return element;
}

/** The whole picture. Its XAML is a plain Grid. */
class CaptionedGrid extends Grid {
  /** The transform of each caption, and the smallest scale that the caption may have. */
  private readonly captionScales = new Map<ScaleTransform, number>();

  addCaption(caption: Border | WrapPanel, row: number, smallest: number): void {
    const transform = new ScaleTransform();
    caption.layoutTransform = transform;
    this.captionScales.set(transform, smallest);
    this.children.add(inRow(caption, row));
  }

  /** Scales the captions to suit a picture of this size. */
  fitCaptions({ width, height }: Pick<Size, 'width' | 'height'>): void {
    const ratioTo = (size: typeof SMALL) => Math.min(width / size.width, height / size.height);
    const largest = Number.isFinite(ratioTo(LARGE)) ? Math.max(1, ratioTo(LARGE)) : 1;
    for (const [transform, smallest] of this.captionScales)
      transform.scaleX = transform.scaleY = largest * clamp(ratioTo(SMALL), smallest, 1);
  }

  protected override measureOverride(available: Size): Size {
    this.fitCaptions(available);
    return super.measureOverride(available);
  }
}

/** Builds the whole picture: a title above the `middle` elements, and the legends and credits below them. */
export function withCaptions(
  middle: readonly UIElement[],
  { title, legends, credits, background }: Captions,
): CaptionedGrid {
  const [strong, faint] = isDark(background) ? ['#EEF2F6', '#A6B0BC'] : ['#1F2A37', '#66707D'];
  const rowDefinitions = ['Auto', '*', 'Auto', 'Auto'].map((height) => new RowDefinition({ height }));
  const root = new CaptionedGrid({
    background,
    rowDefinitions,
    children: middle.map((element) => inRow(element, 1)),
  });
  root.setValue(TextBlock.properties.foreground, strong);
  // Each caption has a backing of the background's colour, which shows only when the map is zoomed in behind it.
  const { a, r, g, b } = background;
  const backing = {
    background: a === 255 ? Color.fromArgb(235, r, g, b) : null,
    cornerRadius: 6,
    padding: PADDING,
  };
  const text = { textWrapping: 'Wrap' } as const;
  if (title) {
    const child = new TextBlock({ ...text, text: title, fontSize: 30, fontWeight: 600 });
    const margin = [EDGE, 16, EDGE, 0] as const;
    root.addCaption(
      new Border({ ...backing, child, margin, horizontalAlignment: 'Left' }),
      0,
      SMALLEST_TITLE,
    );
  }
  const scalesFirst = legends.toSorted((a, b) => Number(!a.appearance.scale) - Number(!b.appearance.scale));
  const keys = scalesFirst.flatMap((each) => {
    const child = keyOf(each, legends.length > 1 ? captionOf(each.layer, legends.indexOf(each)) : undefined);
    return child ? new Border({ ...backing, child, margin: '0,0,4,0', verticalAlignment: 'Bottom' }) : [];
  });
  if (keys.length > 0) {
    const margin = [EDGE, 0, EDGE / 2, credits.length > 0 ? 0 : 16] as const;
    root.addCaption(new WrapPanel({ margin, children: keys }), 2, SMALLEST_TEXT);
  }
  if (credits.length > 0) {
    const child = new TextBlock({
      ...text,
      text: credits.join('  ·  '),
      fontSize: 10,
      foreground: faint,
      textAlignment: 'Right',
    });
    root.addCaption(
      new Border({ ...backing, child, margin: [EDGE, 0, 6, 6], horizontalAlignment: 'Right' }),
      3,
      SMALLEST_TEXT,
    );
  }
  return root;
}
