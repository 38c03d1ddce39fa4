import { optionalBrush } from '../../paint/brushes/brush.js';
import { dataContextProperty } from '../../properties/binding/data-context.js';
import { ValueLayer } from '../../properties/cell.js';
import {
  collectionOf,
  collectionProperty,
  declareClass,
  DependencyObject,
  enumeration,
  instanceOf,
  nullable,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import { notA } from '../../properties/value-types.js';
import { fontProperties } from '../core/font-properties.js';
import { optionalStyle } from '../core/styling.js';
import { UIElement } from '../core/ui-element.js';

const decoration = enumeration('TextDecorations', [
  'None',
  'Underline',
  'Strikethrough',
  'OverLine',
  'Baseline',
]);
export type Decoration = ReturnType<typeof decoration.from>;

/** The type of TextDecorations: names such as Underline, separated by commas. */
export const textDecorations: ValueType<readonly Decoration[], readonly Decoration[] | string | null> = {
  typeName: 'TextDecorationCollection',
  choices: decoration.choices,
  from: (input) =>
    (typeof input === 'string' ? input.split(',') : [input ?? []].flat())
      .filter((name) => typeof name !== 'string' || name.trim())
      .map((name) => decoration.from(name as Decoration)),
};

const layout = { affects: 'layout' } as const;

/** A part of a TextBlock's text. It also owns the font properties that any element can set. */
export abstract class TextElement extends declareClass(
  'TextElement',
  DependencyObject,
  {
    ...fontProperties,
    background: property(optionalBrush, null),
    style: property(optionalStyle, null, { link: 'none' }),
    dataContext: dataContextProperty,
  },
  { abstract: true, ...layout },
) {
  protected override get hasOneParent(): boolean {
    return true;
  }
}

export type InlineLike = Inline | UIElement | string;

const baselineAlignment = enumeration('BaselineAlignment', [
  'Top',
  'Center',
  'Bottom',
  'Baseline',
  'TextTop',
  'TextBottom',
  'Subscript',
  'Superscript',
]);

/** The base of the parts of a TextBlock's text. */
export abstract class Inline extends declareClass(
  'Inline',
  TextElement,
  {
    textDecorations: property(textDecorations, null),
    baselineAlignment: property(baselineAlignment, 'Baseline'),
  },
  { abstract: true, ...layout },
) {
  static from(input: InlineLike): Inline {
    if (input instanceof Inline) return input;
    if (input instanceof UIElement) return new InlineUIContainer(input);
    if (typeof input !== 'string')
      throw notA('Inline', input, 'Give text, a Run, a Span, a LineBreak or an element.');
    return new Run(input);
  }
}

export class InlineCollection extends collectionOf<Inline, InlineLike>('InlineCollection', Inline, 'layout') {
  static readonly keepsSpaces = true;
}

/** A piece of text in one style. */
export class Run extends declareClass(
  'Run',
  Inline,
  { text: property(nullable(string), '') },
  { content: 'text', positional: ['text'], ...layout },
) {}

/** Starts a new line. */
export class LineBreak extends declareClass('LineBreak', Inline, {}) {}

/** An element that stands in a line of text. */
export class InlineUIContainer extends declareClass(
  'InlineUIContainer',
  Inline,
  { child: property(nullable(instanceOf(UIElement)), null) },
  { content: 'child', positional: ['child'], ...layout },
) {}

/** Inlines that share a style. */
export class Span extends declareClass(
  'Span',
  Inline,
  { inlines: collectionProperty(InlineCollection) },
  { content: 'inlines', positional: ['inlines'], ...layout },
) {}

/** The base for a span that has a look of its own. */
function styledSpan(typeName: string, look: Readonly<Record<string, string>>): typeof Span {
  return class extends Span {
    static override readonly typeName = typeName;

    constructor(...args: unknown[]) {
      super(...(args as []));
      for (const [name, value] of Object.entries(look)) {
        const styled = this.propertyNamed(name);
        this.cell(styled).set(ValueLayer.defaultStyle, styled.convert(value));
      }
    }
  };
}

/** Inlines in bold type. */
export class Bold extends styledSpan('Bold', { fontWeight: 'Bold' }) {}
/** Inlines in italics. */
export class Italic extends styledSpan('Italic', { fontStyle: 'Italic' }) {}
/** Underlined inlines. */
export class Underline extends styledSpan('Underline', { textDecorations: 'Underline' }) {}
/** Text that is drawn as a link. Clicking it does not navigate. */
export class Hyperlink extends styledSpan('Hyperlink', {
  textDecorations: 'Underline',
  foreground: '#0066CC',
}) {}
