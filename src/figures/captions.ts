// The title and the legends of a figure, and the room that they leave for the box.
import { Rect, Size } from '../math/index.js';
import type { Brush } from '../paint/brushes/brush.js';
import { ScaleTransform } from '../paint/brushes/transforms.js';
import { fontProperties } from '../ui/core/font-properties.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { legendOf, type Swatch } from '../ui/legend/legend.js';
import { StackPanel, Viewbox } from '../ui/panels/index.js';
import { TextBlock } from '../ui/text/index.js';
import { GeneratedElement } from './generated-element.js';
import type { Coloring } from './coloring.js';

/** The font size for which legends are made. */
const LEGEND_FONT_SIZE = 12;
// These lengths are in ems.
const [PADDING, TITLE_SIZE, TITLE_GAP, LEGEND_GAP, WIDEST_LEGEND] = [1.2, 1.42, 0.8, 1.75, 13];

/** What the captions say, and how. */
export interface CaptionContent {
  readonly title: string | null;
  readonly bars: readonly Coloring[];
  readonly swatches: readonly Swatch[];
  readonly fontSize: number;
  readonly ink: Brush;
}

function headingOf({ title, fontSize, ink }: CaptionContent): UIElement | undefined {
  if (!title) return undefined;
  const text = { text: title, foreground: ink, fontSize: TITLE_SIZE * fontSize, fontWeight: 600 };
  return new TextBlock({
    ...text,
    textAlignment: 'Center',
    textWrapping: 'Wrap',
    margin: [0, 0, 0, TITLE_GAP * fontSize],
  });
}

/** The legends in a column, beside the box or beneath it. `side` is the length of the figure's side along which they lie. */
function legendsOf(
  { bars, swatches, fontSize, ink }: CaptionContent,
  isBeside: boolean,
  side: number,
): UIElement {
  const zoom = fontSize / LEGEND_FONT_SIZE;
  const orientation = isBeside ? 'Vertical' : 'Horizontal';
  const length = Math.round(((isBeside ? (bars.length > 1 ? 0.27 : 0.48) : 0.65) * side) / zoom);
  const children = bars.map((bar) => bar.legend({ orientation, length }));
  if (swatches.length > 0) children.push(legendOf(undefined, { orientation, swatches }));
  const gap = LEGEND_GAP * LEGEND_FONT_SIZE;
  for (const legend of children) legend.margin = isBeside ? [gap, gap / 4, 0, gap / 4] : [0, gap / 2, 0, 0];
  const maxWidth = isBeside ? WIDEST_LEGEND * LEGEND_FONT_SIZE : (0.9 * side) / zoom;
  const child = new StackPanel({ children, maxWidth, layoutTransform: new ScaleTransform(zoom, zoom) });
  child.setValue(fontProperties.foreground, ink);
  return new Viewbox({ child, stretchDirection: 'DownOnly' });
}

/** The elements around a figure's box. */
export class Captions {
  readonly elements = [new GeneratedElement(), new GeneratedElement()];

  /** Lays the captions out, and returns the area for the box. That area's width is at most `widest` times its height. */
  arrange(content: CaptionContent, size: Size, widest: number): Rect {
    const [heading, legends] = this.elements;
    const { title, bars, swatches, fontSize, ink } = content;
    const padding = Math.min(PADDING * fontSize, size.width / 10, size.height / 10);
    const width = size.width - 2 * padding;
    heading.show([title, fontSize, ink], () => headingOf(content));
    heading.measure(new Size(width, size.height / 3));
    heading.arrange(new Rect(padding, padding, width, heading.desiredSize.height));
    const top = padding + heading.desiredSize.height;
    const height = size.height - padding - top;

    const isBeside = size.width >= size.height;
    const side = isBeside ? size.height : size.width;
    legends.show([isBeside, side, fontSize, ink, ...bars, ...swatches.flat()], () =>
      legendsOf(content, isBeside, side),
    );
    legends.measure(isBeside ? new Size(width / 3, height) : new Size(width, height / 3));
    const { width: across, height: down } = legends.desiredSize;
    // The legends stay next to the box, however much room there is.
    if (isBeside) {
      const used = Math.min(width - across, widest * height);
      const area = new Rect(padding + (width - across - used) / 2, top, used, height);
      legends.arrange(new Rect(area.right, top + (height - down) / 2, across, down));
      return area;
    }
    const used = Math.min(height - down, 0.95 * width);
    const area = new Rect(padding, top + (height - down - used) / 2, width, used);
    legends.arrange(new Rect(padding + (width - across) / 2, area.bottom, across, down));
    return area;
  }
}
