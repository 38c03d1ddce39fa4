import { optionalBrush } from '../../paint/brushes/brush.js';
import { type Point, Rect, Size } from '../../math/index.js';
import {
  attached,
  collectionProperty,
  declareClass,
  enumeration,
  nullable,
  type Property,
  property,
  string,
} from '../../properties/index.js';
import { inset } from '../core/border.js';
import { fontProperties } from '../core/font-properties.js';
import { FrameworkElement } from '../core/framework-element.js';
import { grow, lengthOrAuto, rectOf, shrink } from '../core/layout-values.js';
import type { UIElement } from '../core/ui-element.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { fillRect } from '../../paint/painter/fill.js';
import { drawFragments } from './draw-text.js';
import { InlineCollection, textDecorations } from './inlines.js';
import { layOutParagraph, type Paragraph } from './paragraph.js';
import { type Piece, piecesOf, styleOf } from './words.js';

const inherited = <Value, Input>(name: string, declared: Property<Value, Input>) =>
  attached('TextBlock', name, declared);
const inherits = { inherits: true, affects: 'layout' } as const;
const textAlignment = enumeration('TextAlignment', ['Left', 'Right', 'Center', 'Justify']);
const lineStacking = enumeration('LineStackingStrategy', ['MaxHeight', 'BlockLineHeight']);

/** Shows text: plain, or made of inlines such as Run, Bold and LineBreak. */
export class TextBlock extends declareClass(
  'TextBlock',
  FrameworkElement,
  {
    ...fontProperties,
    /** Setting this property removes the inlines. */
    text: property(nullable(string), ''),
    inlines: collectionProperty(InlineCollection),
    background: property(optionalBrush, null, { affects: 'values' }),
    padding: property(inset, 0),
    textWrapping: property(enumeration('TextWrapping', ['NoWrap', 'Wrap', 'WrapWithOverflow']), 'NoWrap'),
    textTrimming: property(
      enumeration('TextTrimming', ['None', 'CharacterEllipsis', 'WordEllipsis']),
      'None',
    ),
    textDecorations: property(textDecorations, null, { affects: 'values' }),
    textAlignment: inherited('textAlignment', property(textAlignment, 'Left', inherits)),
    lineHeight: inherited('lineHeight', property(lengthOrAuto, NaN, inherits)),
    lineStackingStrategy: inherited('lineStackingStrategy', property(lineStacking, 'MaxHeight', inherits)),
  },
  { content: 'inlines', positional: ['text'], affects: 'layout', attached: fontProperties },
) {
  private pieces: readonly Piece[] = [];
  private paragraph: Paragraph | undefined = undefined;

  override get visualChildren(): readonly UIElement[] {
    return this.pieces.flatMap(({ element }) => element ?? []);
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    if (changed === TextBlock.properties.text) this.inlines.clear();
  }

  override onRender(context: DrawingContext): void {
    fillRect(context, this.background, rectOf(this.renderSize), this.snapsToDevicePixels);
    drawFragments(context, this.paragraph?.fragments ?? [], this.textDecorations);
  }

  override containsPoint(point: Point): boolean {
    return rectOf(this.renderSize).contains(point);
  }

  protected get shownText(): string {
    return this.text ?? '';
  }

  protected override measureOverride(available: Size): Size {
    const room = shrink(available, this.padding);
    this.pieces = piecesOf(styleOf(this), this.shownText, this.inlines.items, (element) => {
      element.measure(new Size(room.width, Infinity));
      return element.desiredSize.width;
    });
    const { width, height } = layOutParagraph(this, this.pieces, rectOf(room)).bounds;
    return grow(new Size(width, height), this.padding);
  }

  protected override arrangeOverride(size: Size): Size {
    this.paragraph = layOutParagraph(this, this.pieces, rectOf(size, this.padding));
    for (const { element, x, y } of this.paragraph.elements)
      element.arrange(new Rect(x, y, ...element.desiredSize.toArray()));
    return size;
  }
}
