import type { Point3D, Size } from '../../math/index.js';
import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { VisualBrush } from '../../paint/brushes/index.js';
import { fontWeight } from '../../paint/text/font-weight.js';
import { fontsOf } from '../../paint/text/fonts.js';
import { Watcher } from '../../properties/binding/watcher.js';
import { Changeable } from '../../properties/changeable.js';
import type { Accessors } from '../../properties/declare-class.js';
import {
  attached,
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
import { Border, inset } from '../../ui/core/border.js';
import { FontFamily } from '../../ui/core/font-properties.js';
import { horizontalAlignment, verticalAlignment } from '../../ui/core/layout-values.js';
import { type ItemsSource, itemsSource, watchItems } from '../../ui/styles/item-lists.js';
import { TextBlock } from '../../ui/text/text-block.js';
import { ProceduralVisual3D } from '../visuals/procedural-visual.js';
import { ABSTRACT, finite, point, REBUILDS, size } from '../visuals/value-types.js';

/** Something that is placed by one point. The alignments say which of its sides are at the point. */
export interface Anchored {
  readonly position: Point3D;
  readonly horizontalAlignment: string;
  readonly verticalAlignment: string;
}

const ANCHORS: Readonly<Partial<Record<string, number>>> = { Left: 0, Bottom: 0, Right: 1, Top: 1 };

/** The share of the width that is left of the position, and the share of the height that is below it. */
export function anchorOf({ horizontalAlignment, verticalAlignment }: Anchored): number[] {
  return [horizontalAlignment, verticalAlignment].map((side) => ANCHORS[side] ?? 0.5);
}

/** A visual that is placed by one point. */
export abstract class AnchoredVisual3D extends declareClass(
  'AnchoredVisual3D',
  ProceduralVisual3D,
  {
    position: property(point, [0, 0, 0]),
    /** Which side is at the position. */
    horizontalAlignment: property(horizontalAlignment, 'Center'),
    verticalAlignment: property(verticalAlignment, 'Center'),
  },
  ABSTRACT,
) {}

/** Declares a property that several classes share. */
const shared = <Value, Input>(name: string, type: ValueType<Value, Input>, value: NoInfer<Input>) =>
  attached('Label3D', name, property(type, value, REBUILDS));

const styleProperties = {
  foreground: shared('foreground', optionalBrush, new SolidColorBrush('Black').freeze()),
  background: shared('background', optionalBrush, null),
  borderBrush: shared('borderBrush', optionalBrush, null),
  borderThickness: shared('borderThickness', inset, 1),
  padding: shared('padding', inset, 0),
  fontFamily: shared('fontFamily', nullable(FontFamily), null),
  /** 0 stands for 12. */
  fontSize: shared('fontSize', size, 0),
  fontWeight: shared('fontWeight', fontWeight, 'Normal'),
};

/** The properties of a visual that shows one text. */
export const labelProperties = {
  ...styleProperties,
  text: shared('text', nullable(string), null),
  /** Counter-clockwise about the position, in degrees. */
  angle: shared('angle', finite, 0),
};

/** A text with its background and border, as a brush of a size in pixels. */
export interface RenderedText {
  readonly brush: VisualBrush;
  readonly size: Size;
}

/** Lays out a text in a visual's style. Returns undefined if the text is empty. */
export function renderText(
  text: string | null,
  style: Accessors<typeof styleProperties> & Changeable,
): RenderedText | undefined {
  if (!text) return undefined;
  const { foreground, borderBrush, padding } = style;
  const element = new Border({
    // Without a background, the brush would stretch the letters' bounding box over the whole label.
    background: style.background ?? 'Transparent',
    borderBrush,
    borderThickness: borderBrush ? style.borderThickness : 0,
    useLayoutRounding: true,
    child: new TextBlock({
      text,
      foreground,
      padding,
      fontFamily: style.fontFamily ?? 'Segoe UI',
      fontSize: style.fontSize || 12,
      fontWeight: style.fontWeight,
    }),
  });
  // The element is laid out before it joins the scene, so it cannot find the scene's fonts by itself.
  servicesOf(element).fonts = fontsOf(style);
  element.layOut();
  return { brush: new VisualBrush(element), size: element.desiredSize };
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
  ProceduralVisual3D,
  styleProperties,
  ABSTRACT,
) {
  protected readonly watcher = new Watcher((watcher) => {
    watchItems(watcher.value(this, this.propertyNamed('items')) as ItemsSource, watcher);
    this.invalidate();
  }).start();

  /** Pairs each item that has a text with the rendered text. Items with the same text share one texture. */
  protected renderItems<Item extends TextItem>(
    items: Iterable<unknown> | null,
    type: ClassOf<Item>,
  ): [Item, RenderedText][] {
    if (items instanceof Changeable) this.rebuildOnChange(items);
    const rendered = new Map<string | null, RenderedText | undefined>();
    return Array.from(items ?? [], (item) => instanceOf(type).from(item as Item)).flatMap((item) => {
      const text = rendered.get(item.text) ?? renderText(item.text, this);
      rendered.set(item.text, text);
      return text ? [[item, text]] : [];
    });
  }
}
