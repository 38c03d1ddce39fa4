export { addFont } from '../../paint/text/fonts.js';
export { FormattedText, Typeface } from './formatted-text.js';
export {
  Bold,
  Hyperlink,
  Inline,
  InlineCollection,
  type InlineLike,
  InlineUIContainer,
  Italic,
  LineBreak,
  Run,
  Span,
  TextElement,
  Underline,
} from './inlines.js';
export { TextBlock } from './text-block.js';
