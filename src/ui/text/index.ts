export { addFont } from './fonts.js';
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
