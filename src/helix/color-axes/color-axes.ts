import { scaleLinear } from 'd3-scale';
import { Matrix, Rect, Size } from '../../math/index.js';
import type { Mark } from '../../scales/marks.js';
import { spacedTicks, ticksBetween } from '../../scales/ticks.js';
import { optionalBrush } from '../../paint/brushes/brush.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { fillBorder, fillRect } from '../../paint/painter/fill.js';
import { applyFormat, toText } from '../../properties/binding/string-format.js';
import { Watcher } from '../../properties/binding/watcher.js';
import {
  anything,
  boolean,
  declareClass,
  enumeration,
  nullable,
  property,
  string,
} from '../../properties/index.js';
import { Control } from '../../ui/core/control.js';
import { ANY_SIZE, rectOf } from '../../ui/core/layout-values.js';
import type { UIElement } from '../../ui/core/ui-element.js';
import { Canvas } from '../../ui/panels/canvas.js';
import { itemsSource, watchItems } from '../../ui/styles/item-lists.js';
import { TextBlock } from '../../ui/text/text-block.js';
import { finite, size } from '../visuals/value-types.js';

export const colorAxisPosition = enumeration('ColorAxisPosition', ['Left', 'Right']);

/** Labels may overlap by this share of their height, which is mostly empty. */
const LABEL_OVERLAP = 0.3;
const LAYOUT = { affects: 'layout' } as const;

/** The ticks and labels of a bar. A position runs from 0 at the top of the bar to 1 at the bottom. */
interface Marks {
  readonly ticks: readonly number[];
  readonly labels: readonly Mark[];
  /** Whether labels that would overlap are left out. */
  readonly thinsLabels?: boolean;
}

/** The base of legends: an upright bar of a brush, with ticks and labels beside it. */
export abstract class ColorAxis extends declareClass(
  'ColorAxis',
  Control,
  {
    colorScheme: property(optionalBrush, null),
    /** Turns the brush upside down. */
    flipColorScheme: property(boolean, false),
    /** The side at which the bar is. The labels are on the other side. */
    position: property(colorAxisPosition, 'Left'),
    barWidth: property(size, 20),
    tickLength: property(size, 3),
    textMargin: property(finite, 2),
  },
  { ...LAYOUT, abstract: true },
) {
  private readonly canvas = new Canvas();
  /** The labels are kept between layouts, since adding a label asks for another layout. */
  private readonly blocks: TextBlock[] = [];
  private marks: Marks | undefined = undefined;

  override onRender(context: DrawingContext): void {
    const { marks, bar, foreground, tickLength } = this;
    const [outer, inner] = [rectOf(this.renderSize), rectOf(this.renderSize, this.borderThickness)];
    fillRect(context, this.background, inner);
    fillBorder(context, this.borderBrush, outer, inner);
    if (!marks) return;
    const halfTurn = new Matrix(-1, 0, 0, -1, bar.x + bar.right, bar.y + bar.bottom);
    context.group({ transform: this.flipColorScheme ? halfTurn : undefined }, () =>
      fillRect(context, this.colorScheme, bar),
    );
    const left = this.position === 'Left' ? bar.x : bar.x - tickLength;
    const lines = [
      ...[bar.x, bar.right].map((x) => new Rect(x - 0.5, bar.y, 1, bar.height)),
      ...marks.ticks.map(
        (tick) => new Rect(left, bar.y + tick * bar.height - 0.5, bar.width + tickLength, 1),
      ),
    ];
    for (const line of lines) fillRect(context, foreground, line, true);
  }

  override containsPoint(): boolean {
    return this.background !== null;
  }

  /** Returns undefined if there is nothing to show. */
  protected abstract createMarks(): Marks | undefined;

  protected override createDefaultLook(): UIElement {
    return this.canvas;
  }

  protected override measureOverride(available: Size): Size {
    const { blocks, canvas } = this;
    const marks = this.createMarks();
    const labels = marks?.labels ?? [];
    // With no colour scheme nothing is drawn, but the labels still take their room.
    this.marks = this.colorScheme ? marks : undefined;
    canvas.visibility = this.marks ? 'Visible' : 'Hidden';
    for (const block of blocks.splice(labels.length)) canvas.children.remove(block);
    for (const [i, { text }] of labels.entries()) {
      if (i === blocks.length) canvas.children.add((blocks[i] = new TextBlock()));
      blocks[i].text = text;
    }
    super.measureOverride(available);
    for (const block of blocks) block.measure(ANY_SIZE);
    const textWidth = blocks.reduce((widest, { desiredSize }) => Math.max(widest, desiredSize.width), 0);
    const width = textWidth + this.barWidth + this.tickLength + this.textMargin + this.padding.horizontal;
    return new Size(Math.max(0, width), this.borderThickness.vertical);
  }

  protected override arrangeOverride(size: Size): Size {
    this.setRenderSize(size);
    const { bar, blocks, marks } = this;
    const placed = (marks?.labels ?? []).map(({ position }, i) => ({
      block: blocks[i],
      y: bar.y + position * bar.height,
    }));
    const gap = marks?.thinsLabels ? (1 - LABEL_OVERLAP) * blocks[0].desiredSize.height : 0;
    const shown = new Set(spacedTicks(placed, ({ y }) => y, gap));
    const indent = this.tickLength + this.textMargin;
    for (const label of placed) {
      const { block, y } = label;
      Canvas.setLeft(
        block,
        this.position === 'Left' ? bar.right + indent : bar.x - indent - block.desiredSize.width,
      );
      Canvas.setTop(block, y - block.desiredSize.height / 2);
      block.visibility = shown.has(label) ? 'Visible' : 'Hidden';
    }
    return super.arrangeOverride(size);
  }

  /** As in Helix, the border moves the bar right and down, but takes nothing from the bar's size. */
  private get bar(): Rect {
    const { padding, barWidth, renderSize, borderThickness } = this;
    const x =
      this.position === 'Left' ? padding.left : Math.max(0, renderSize.width - padding.right - barWidth);
    return new Rect(
      x + borderThickness.left,
      padding.top + borderThickness.top,
      barWidth,
      Math.max(0, renderSize.height - padding.vertical),
    );
  }
}

/** A legend for numbers, with Minimum at the bottom. */
export class RangeColorAxis extends declareClass(
  'RangeColorAxis',
  ColorAxis,
  {
    minimum: property(finite, 0),
    maximum: property(finite, 100),
    step: property(finite, 10),
    /** Where Minimum is on the bar, from 0 at the bottom to 1 at the top. */
    minimumTextureCoordinate: property(finite, 0),
    maximumTextureCoordinate: property(finite, 1),
    /** A .NET number format, such as 0.00. */
    formatString: property(nullable(string), null),
    /** Has no effect: numbers are written as in en-US. */
    formatProvider: property(anything, null, { link: 'none' }),
  },
  LAYOUT,
) {
  protected createMarks(): Marks | undefined {
    const { minimum, maximum, step, formatString } = this;
    if (maximum <= minimum || step <= 0) return undefined;
    const scale = scaleLinear(
      [minimum, maximum],
      [1 - this.minimumTextureCoordinate, 1 - this.maximumTextureCoordinate],
    );
    const labels = ticksBetween(minimum, maximum, step).map((value) => ({
      text: applyFormat(formatString ?? '', [value]),
      position: scale(value),
    }));
    return { labels, ticks: labels.map(({ position }) => position), thinsLabels: true };
  }
}

/** A legend whose bar is divided equally among categories, the first at the top. */
export class CategorizedColorAxis extends declareClass(
  'CategorizedColorAxis',
  ColorAxis,
  { categories: property(itemsSource, null, { link: 'none' }) },
  LAYOUT,
) {
  private texts: string[] = [];
  protected readonly watcher = new Watcher((watcher) => {
    this.texts = Array.from(
      watchItems(watcher.value(this, CategorizedColorAxis.categoriesProperty), watcher),
      toText,
    );
    this.touch('layout');
  }).start();

  protected createMarks(): Marks | undefined {
    const { texts } = this;
    if (texts.length === 0) return undefined;
    const scale = scaleLinear([0, texts.length], [0, 1]);
    return {
      ticks: [...texts.keys(), texts.length].map(scale),
      labels: texts.map((text, i) => ({ text, position: scale(i + 0.5) })),
    };
  }
}
