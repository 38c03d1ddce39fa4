// The title, legend and credit, built from WPF's own elements so that they can be saved as XAML.
import type { Color } from '../../math/index.js';
import { numberLabels } from '../../scales/number-labels.js';
import { isDark } from '../../scales/palettes.js';
import { Grid, RowDefinition, type UIElement } from '../../ui/core/index.js';
import { legendOf, type Swatch } from '../../ui/legend/legend.js';
import { WrapPanel } from '../../ui/panels/index.js';
import { TextBlock } from '../../ui/text/index.js';
import { NO_VALUE_COLOR, ZERO_COLOR } from '../style/color-scale.js';
import type { Appearance } from './appearance.js';

/** What is drawn around the map itself. */
export interface Captions {
  readonly title: string | undefined;
  readonly legends: readonly Appearance[];
  readonly credits: readonly string[];
  readonly background: Color;
}

const EDGE = 28;

function keyOf({ scale: colors, measure, missing }: Appearance): UIElement {
  const { column, scale, numbers, hasZeros } = colors ?? {};
  const swatches: Swatch[] = [];
  if (hasZeros) swatches.push([numberLabels([0], { ...numbers, decimals: 0 })[0], ZERO_COLOR]);
  if (missing) swatches.push([`No value (${missing.toLocaleString('en-US')})`, NO_VALUE_COLOR]);
  const title = scale?.kind === 'log' ? `${column} (log colours)` : column;
  const legend = legendOf(scale, { title, numbers, swatches, showEnds: true, length: 300 });
  if (measure && measure.column !== column) {
    const range = numberLabels([...new Set([measure.least, measure.most])], measure.numbers).join(' to ');
    legend.children.insert(
      0,
      new TextBlock({ text: `Height: ${measure.column}, ${range}`, margin: '0,0,0,4' }),
    );
  }
  return Object.assign(legend, { margin: '0,0,32,0', verticalAlignment: 'Bottom' });
}

function inRow<Element extends UIElement>(element: Element, row: number): Element {
  element.setValue(Grid.rowProperty, row);
  return element;
}

/** Builds the whole picture: a title above the `middle` elements, and the legends and credits below them. */
export function withCaptions(
  middle: readonly UIElement[],
  { title, legends, credits, background }: Captions,
): Grid {
  const [strong, faint] = isDark(background) ? ['#EEF2F6', '#98A3B0'] : ['#1F2A37', '#76808D'];
  const rowDefinitions = ['Auto', '*', 'Auto', 'Auto'].map((height) => new RowDefinition({ height }));
  const root = new Grid({
    background,
    rowDefinitions,
    children: middle.map((element) => inRow(element, 1)),
  });
  root.setValue(TextBlock.properties.foreground, strong);
  const text = { textWrapping: 'Wrap' } as const;
  if (title)
    root.children.add(
      new TextBlock({ ...text, text: title, fontSize: 30, fontWeight: 600, margin: [EDGE, 20, EDGE, 0] }),
    );
  if (legends.length > 0) {
    const margin = [EDGE, 0, EDGE, credits.length > 0 ? 0 : 20] as const;
    root.children.add(inRow(new WrapPanel({ margin, children: legends.map(keyOf) }), 2));
  }
  if (credits.length > 0) {
    const credit = {
      ...text,
      text: credits.join('  ·  '),
      fontSize: 10,
      foreground: faint,
      textAlignment: 'Right',
    } as const;
    root.children.add(inRow(new TextBlock({ ...credit, margin: [EDGE, 0, EDGE / 2, 10] }), 3));
  }
  return root;
}
