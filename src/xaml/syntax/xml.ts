import { SaxesParser } from 'saxes';
import type { InputError } from '../../diagnostics/input-error.js';
import type { SourceText } from './source-text.js';

export interface XmlAttribute {
  readonly name: string;
  readonly value: string;
  readonly offset: number;
  readonly valueOffset: number;
}

export interface XmlHandler {
  open(name: string, attributes: readonly XmlAttribute[], offset: number): void;
  text(text: string, offset: number): void;
  close(): void;
}

// Nearly all of a large file is lists of numbers. The parser gets a short mark in place of each, which
// saves as much time as reading the numbers takes, and a copy of every list that has line breaks.
const NUMBER_LIST = /(?<=["'>])(?=\s*[-+.]?\d)[-+.,\deE \t\r\n]{1024,}(?=["'<])/g;
const MARK = '\uFDD0';
const MARKED = /\uFDD0(\d+);/g;

/** Reads well-formed XML with no DTD, telling where each piece starts. */
export function readXml(source: SourceText, handler: XmlHandler): void {
  const { text } = source;
  const parser = new SaxesParser({ position: false });
  const lists: string[] = [];
  const openTags: { name: string; offset: number }[] = [];
  let attributes: XmlAttribute[] = [];
  let closedTag: (typeof openTags)[number] | undefined;
  let skipped = 0;
  /** The end of the last piece that was read. */
  let cursor = 0;

  const position = (): number => parser.position + skipped;
  const restore = (value: string): string =>
    lists.length > 0 && value.includes(MARK)
      ? value.replace(MARKED, (_, index: string) => lists[Number(index)])
      : value;
  const pass = (): void => {
    cursor = position();
  };

  parser.on('opentagstart', ({ name }) => {
    const offset = text.indexOf('<', cursor);
    openTags.push({ name, offset });
    attributes = [];
    cursor = offset + name.length + 1;
  });
  parser.on('attribute', ({ name, value }) => {
    const offset = text.indexOf(name, cursor);
    pass();
    if (attributes.length < 100 && attributes.some((known) => known.name === name))
      throw source.error(offset, `the attribute ${name} is given twice`, 'Remove one of them.');
    const valueOffset = text.indexOf(text[cursor - 1], offset) + 1;
    attributes.push({ name, value: restore(value), offset, valueOffset });
  });
  parser.on('opentag', ({ name }) => {
    handler.open(name, attributes, openTags[openTags.length - 1].offset);
    pass();
  });
  parser.on('closetag', () => {
    closedTag = openTags.pop();
    handler.close();
    pass();
  });
  parser.on('text', (value) => {
    if (openTags.length > 0) handler.text(restore(value), cursor);
    cursor = Math.max(cursor, position() - 1);
  });
  parser.on('cdata', (value) => {
    handler.text(restore(value), cursor + '<![CDATA['.length);
    pass();
  });
  parser.on('comment', pass);
  parser.on('processinginstruction', pass);
  parser.on('xmldecl', pass);
  parser.on('doctype', () => {
    const offset = text.indexOf('<!DOCTYPE', cursor);
    throw source.error(offset, 'XAML cannot have a DTD', 'Remove the DOCTYPE, and write out its entities.');
  });
  parser.on('error', ({ message }) => {
    const at = Math.max(Math.min(position(), text.length) - 1, 0);
    if (message.startsWith('unexpected close tag') && closedTag) {
      const { name, offset } = closedTag;
      const reason = `this tag does not close the <${name}> of line ${source.locate(offset).line}`;
      throw source.error(text.lastIndexOf('<', at), reason, `Close that first, with </${name}> or />.`);
    }
    const unclosed = message.startsWith('unclosed tag') ? openTags.at(-1) : undefined;
    throw (
      strayAmpersand(source, cursor, at) ??
      (unclosed &&
        source.error(unclosed.offset, `<${unclosed.name}> is never closed`, 'The file may be cut short.')) ??
      source.error(at, `this is not well-formed XML: ${message.replace(/\.$/, '')}`, wayOutOf(message))
    );
  });

  let written = 0;
  for (const { 0: list, index } of text.includes(MARK) ? [] : text.matchAll(NUMBER_LIST)) {
    const mark = `${MARK}${lists.push(list) - 1};`;
    parser.write(text.slice(written, index)).write(mark);
    skipped += list.length - mark.length;
    written = index + list.length;
  }
  parser.write(text.slice(written)).close();
}

/** The parser takes all that follows an ampersand for an entity's name, and so complains far from it. */
function strayAmpersand(source: SourceText, start: number, end: number): InputError | undefined {
  const unread = source.text.slice(start, end + 1);
  const index = /^\s*<[!?]/.test(unread)
    ? -1
    : unread.search(/&(?!(amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/);
  if (index < 0) return undefined;
  return source.error(
    start + index,
    'this & starts no reference that XML knows',
    'Write &amp; for the sign itself, and other characters by number, such as &#160;.',
  );
}

function wayOutOf(message: string): string {
  if (message.includes('unquoted')) return 'Put the value between straight quotes: Name="value".';
  if (message.includes('declaration')) return '<?xml ...?> must be the first thing in the file.';
  if (/root/.test(message)) return 'A XAML file is one element, such as <Viewport3D>...</Viewport3D>.';
  return 'Look for a missing quote, space or > here or just before.';
}
