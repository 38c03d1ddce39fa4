import { getOrInsert } from '../../math/groups.js';
import { type Point3D, type Size, Thickness } from '../../math/index.js';
import { type Brush, optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { VisualBrush } from '../../paint/brushes/index.js';
import { fontWeight } from '../../paint/text/font-weight.js';
import { fontsOf } from '../../paint/text/fonts.js';
import { Watcher } from '../../properties/binding/watcher.js';
import { type Affects, Changeable } from '../../properties/changeable.js';
import type { Accessors } from '../../properties/declare-class.js';
import {
  boolean,
  Collection,
  declareClass,
  DependencyObject,
  instanceOf,
  nullable,
  type Property,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import { ownProperty } from '../../properties/property.js';
import { servicesOf } from '../../properties/scene-services.js';
import type { ClassOf } from '../../properties/value-types.js';
import type { MaterialLayer } from '../../scene/materials.js';
import { Border, inset } from '../../ui/core/border.js';
import { FontFamily } from '../../ui/core/font-properties.js';
import { horizontalAlignment, verticalAlignment } from '../../ui/core/layout-values.js';
import { type ItemsSource, itemsSource, watchItems } from '../../ui/styles/item-lists.js';
import { TextBlock } from '../../ui/text/text-block.js';
import { LONGEST_RUN, warnOfFonts } from '../../ui/text/words.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { ABSTRACT, finite, point, size } from '../visuals/value-types.js';
import { LabelBrush } from './label-brush.js';

/** Something that is placed by one point. The alignments say which of its sides are at the point. */
export interface Anchored {
  readonly position: Point3D;
  readonly horizontalAlignment: string;
  readonly verticalAlignment: string;
}

const ANCHORS: Readonly<Partial<Record<string, number>>> = { Left: 0, Bottom: 0, Right: 1, Top: 1 };

/** The share of the width that is left of the position, and the share of the height that is below it. */
export function anchorOf({ horizontalAlignment, verticalAlignment }: Anchored): number[] {
  return [ANCHORS[horizontalAlignment] ?? 0.5, ANCHORS[verticalAlignment] ?? 0.5];
}

/** A visual that may show text. A page lays its scene out again when a font arrives, which changes the text's size. */
abstract class LabelVisual3D extends ProceduralVisual3D {
  /** @internal */
  override touch(affects: Affects): void {
    if (affects === 'layout') this.discard();
    super.touch(affects);
  }
}

/** A visual that is placed by one point. */
export abstract class AnchoredVisual3D extends declareClass(
  'AnchoredVisual3D',
  LabelVisual3D,
  {
    position: property(point, [0, 0, 0]),
    /** Which side is at the position. */
    horizontalAlignment: property(horizontalAlignment, 'Center'),
    verticalAlignment: property(verticalAlignment, 'Center'),
  },
  ABSTRACT,
) {}

const BLACK = new SolidColorBrush('Black').freeze();

const styleProperties = () => ({
  foreground: property(optionalBrush, BLACK),
  background: property(optionalBrush, null),
  borderBrush: property(optionalBrush, null),
  borderThickness: property(inset, 1),
  padding: property(inset, 0),
  fontFamily: property(nullable(FontFamily), null),
  /** 0 stands for 12. */
  fontSize: property(size, 0),
  fontWeight: property(fontWeight, 'Normal'),
  /**
   * Gives the viewport correct transparency, so that the label's clear parts hide nothing and glass does not hide the
   * label. It is false by default in Helix's XAML namespace, which keeps Helix's picture.
   */
  staysWhole: property(boolean, true),
});

type TextProperties = ReturnType<typeof styleProperties> & {
  /** The text, which may have several lines. */
  text: Property<string | null, string | null>;
  /** Counter-clockwise about the position, in degrees. */
  angle: Property<number, number | string>;
};

/** Declares the properties of a visual that shows one text. */
export function labelProperties(): TextProperties {
  return { ...styleProperties(), text: property(nullable(string), null), angle: property(finite, 0) };
}

type Style = Accessors<ReturnType<typeof styleProperties>> & Changeable;

/** A text with its background and border, as a material of a size in pixels. */
export interface RenderedText {
  readonly material: MaterialLayer;
  readonly size: Size;
}

type MaterialType = new (brush: Brush) => MaterialLayer;

const NO_BORDER = new Thickness();
const isSolid = (brush: Brush | null): boolean => !brush || brush instanceof SolidColorBrush;

/** Returns a function that lays out texts in a visual's style. */
export function textRenderer(visual: Style, type: MaterialType): (text: string) => RenderedText {
  const { foreground, background, borderBrush, padding } = visual;
  const [family, fontSize] = [visual.fontFamily ?? 'Segoe UI', visual.fontSize || 12];
  const fonts = fontsOf(visual);
  const typeface = fonts.typeface(family, visual.fontWeight, false);
  const border = borderBrush ? Thickness.from(visual.borderThickness.toArray().map(Math.round)) : NO_BORDER;
  const hasSolidBrushes = isSolid(foreground) && isSolid(background) && isSolid(borderBrush);

  const plain = (text: string): [Brush, Size] => {
    const brush = new LabelBrush(text, {
      foreground,
      background,
      borderBrush,
      border,
      padding,
      typeface,
      fontSize,
    });
    warnOfFonts({ source: brush, typeface, size: fontSize }, family, text);
    return [brush, brush.size];
  };
  /** Gradients, images, tabs and long texts need the elements' own layout and painting. */
  const rich = (text: string): [Brush, Size] => {
    const element = new Border({
      // Without a background, the brush would stretch the letters' bounding box over the whole label.
      background: background ?? 'Transparent',
      borderBrush,
      borderThickness: border,
      useLayoutRounding: true,
      child: new TextBlock({
        text,
        foreground,
        padding,
        fontFamily: family,
        fontSize,
        fontWeight: visual.fontWeight,
      }),
    });
    // The element is laid out before it joins the scene, so it cannot find the scene's fonts by itself.
    servicesOf(element).fonts = fonts;
    element.layOut();
    return [new VisualBrush(element), element.desiredSize];
  };
  return (text) => {
    const isPlain = hasSolidBrushes && text.length <= LONGEST_RUN && !text.includes('\t');
    const [brush, size] = isPlain ? plain(text) : rich(text);
    const material = new type(brush);
    material.isLabel = true;
    material.needsSorting = visual.staysWhole;
    return { material, size };
  };
}

/** The base of the items of a text group. By default the text's top left corner is at the position. */
export abstract class TextItem extends declareClass(
  'TextItem',
  DependencyObject,
  {
    text: property(nullable(string), null),
    position: property(point, [0, 0, 0]),
    horizontalAlignment: property(horizontalAlignment, 'Left'),
    verticalAlignment: property(verticalAlignment, 'Top'),
  },
  { abstract: true },
) {}

/** Declares a text group's Items, which is a collection at first, and may be replaced by any list. */
export function textItems<Item>(): Property<Iterable<Item> | null, Iterable<Item> | null> {
  return ownProperty(
    itemsSource as ValueType<Iterable<Item> | null, Iterable<Item> | null>,
    () => new Collection<Item>(),
  );
}

/** The base of the visuals that show many texts in one style. */
export abstract class TextGroup extends declareClass(
  'TextGroup',
  LabelVisual3D,
  styleProperties(),
  ABSTRACT,
) {
  protected readonly watcher = new Watcher((watcher) => {
    watchItems(watcher.value(this, this.propertyNamed('items')) as ItemsSource, watcher);
    this.invalidate();
  }).start();

  /** Pairs each item that has a text with the rendered text. Items with the same text share one material. */
  protected renderItems<Item extends TextItem>(
    items: Iterable<unknown> | null,
    type: ClassOf<Item>,
    materialType: MaterialType,
  ): [Item, RenderedText][] {
    if (items instanceof Changeable) this.rebuildOnChange(items);
    const [render, itemType] = [textRenderer(this, materialType), instanceOf(type)];
    const rendered = new Map<string, RenderedText>();
    return Array.from(items ?? [], (item) => itemType.from(item as Item)).flatMap((item) => {
      const { text } = item;
      return text ? [[item, getOrInsert(rendered, text, () => render(text))]] : [];
    });
  }
}
