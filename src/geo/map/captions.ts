// The title, legend and credit, built from WPF's own elements so that they can be saved as XAML.
import { GradientStop, LinearGradientBrush } from '../../paint/brushes/index.js';
import type { Color } from '../../math/index.js';
import { Border, Grid, RowDefinition, type UIElement } from '../../ui/core/index.js';
import { StackPanel, WrapPanel } from '../../ui/panels/index.js';
import { TextBlock } from '../../ui/text/index.js';
import { NO_VALUE_COLOR, type Ramp, ZERO_COLOR } from '../style/color-scale.js';
import { shortNumber } from '../style/measure.js';
import { isDark } from '../style/palettes.js';
import type { Appearance } from './appearance.js';

/** What is drawn around the map itself. */
export interface Captions {
  readonly title: string | undefined;
  readonly legends: readonly Appearance[];
  readonly credits: readonly string[];
  readonly background: Color;
}

const RAMP_WIDTH = 240;
const EDGE = 28;

function rampOf({ colors, ticks }: Ramp): UIElement[] {
  const gradientStops = colors.map((color, i) => new GradientStop(color, i / (colors.length - 1)));
  const background = new LinearGradientBrush({ gradientStops, startPoint: [0, 0], endPoint: [1, 0] });
  const values = ticks.map(([value, share]) => {
    const horizontalAlignment = share === 0 ? 'Left' : share === 1 ? 'Right' : 'Center';
    return new TextBlock({ text: shortNumber(value), horizontalAlignment });
  });
  const bar = { width: RAMP_WIDTH, horizontalAlignment: 'Left' } as const;
  return [
    new Border({ ...bar, height: 10, cornerRadius: 2, margin: '0,4,0,3', background }),
    new Grid({ ...bar, children: values }),
  ];
}

function swatchOf([text, background]: readonly [string, Color]): UIElement {
  const patch = new Border({ width: 12, height: 12, cornerRadius: 2, margin: '0,0,6,0', background });
  // White would be lost on the default background.
  if (background === ZERO_COLOR) Object.assign(patch, { borderBrush: NO_VALUE_COLOR, borderThickness: 1 });
  return new StackPanel({
    orientation: 'Horizontal',
    margin: '0,3,16,0',
    children: [patch, new TextBlock({ text: text.slice(0, 60) })],
  });
}

function legendOf({ scale, measure, missing }: Appearance): UIElement {
  const heading = (text: string) => new TextBlock({ text, fontWeight: 600, fontSize: 13 });
  const children: UIElement[] = [];
  if (scale) children.push(heading(scale.column + (scale.ramp?.isLog ? ' (log colours)' : '')));
  if (scale?.ramp) children.push(...rampOf(scale.ramp));
  const swatches = [...(scale?.swatches ?? [])];
  if (missing) swatches.push([`No value (${missing.toLocaleString('en-US')})`, NO_VALUE_COLOR]);
  if (measure && measure.column !== scale?.column) {
    const range = `${shortNumber(measure.least)} to ${shortNumber(measure.most)}`;
    children.unshift(new TextBlock({ text: `Height: ${measure.column}, ${range}`, margin: '0,0,0,4' }));
  }
  children.push(new WrapPanel({ children: swatches.map(swatchOf) }));
  return new StackPanel({ margin: '0,0,32,0', verticalAlignment: 'Bottom', children });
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
    root.children.add(inRow(new WrapPanel({ margin, children: legends.map(legendOf) }), 2));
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
