import { SaxesParser } from 'saxes';
import type { InputError } from '../../diagnostics/input-error.js';
import type { SourceText } from '../../diagnostics/source-text.js';

/** An attribute, with the offsets of its name and its value. */
export interface XmlAttribute {
  readonly name: string;
  readonly value: string;
  readonly offset: number;
  readonly valueOffset: number;
}

/** Receives the pieces of a document in order. */
export interface XmlHandler {
  open(name: string, attributes: readonly XmlAttribute[], offset: number): void;
  text(text: string, offset: number): void;
  /** `end` is just after the element. */
  close(end: number): void;
}

// Nearly all of a large file is lists of numbers. The XML parser is given a short placeholder for each list,
// and the list is put back into the parsed value. The parser would otherwise take as long over a list as
// converting its numbers does, and would copy every list that has line breaks.
const NUMBER_LIST_START = /["'>]\s{0,99}[-+.]?\d[-+.,\deE \t\r\n]{256}/g;
const NUMBER_LIST_END = /[^-+.,\deE \t\r\n]/g;
const MARK = '\uFDD0';
const MARK_BY_NUMBER = /&#(x0*FDD0|0*64976);/i;
const MARKED = new RegExp(`${MARK}(\\d+);`, 'g');

class Parser extends SaxesParser {
  constructor(private readonly refuse: (message: string) => never) {
    super();
  }

  override fail(message: string): never {
    return this.refuse(message);
  }
}

/** Reads well-formed XML with no DTD, telling where each piece starts. */
export function readXml(source: SourceText, handler: XmlHandler): void {
  const { text } = source;
  const parser = new Parser(refuse);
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

  // Add no more handlers: with an eighth, V8 keeps the parser's fields in a hash table, and parsing takes three
  // times as long.
  parser.on('opentagstart', ({ name }) => {
    const offset = text.lastIndexOf('<', position() - 2);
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
    handler.close(position());
    pass();
  });
  parser.on('text', (value) => {
    if (openTags.length > 0) handler.text(restore(value), cursor);
    cursor = Math.max(cursor, position() - 1);
  });
  parser.on('cdata', (value) => {
    handler.text(restore(value), text.indexOf('<![CDATA[', cursor) + '<![CDATA['.length);
    pass();
  });
  parser.on('doctype', () => {
    const offset = text.indexOf('<!DOCTYPE', cursor);
    throw source.error(offset, 'XAML cannot have a DTD', 'Remove the DOCTYPE, and write out its entities.');
  });

  function refuse(message: string): never {
    const at = Math.max(Math.min(position(), text.length) - 1, 0);
    if (message.startsWith('unexpected close tag') && closedTag) {
      const { name, offset } = closedTag;
      const reason = `this tag does not close the <${name}> of line ${source.locate(offset).line}`;
      throw source.error(
        text.lastIndexOf('<', at),
        reason,
        `Close that element first, with </${name}> or />.`,
      );
    }
    const unclosed = message.startsWith('unclosed tag') ? openTags.at(-1) : undefined;
    throw (
      strayAmpersand(source, cursor, at) ??
      (unclosed &&
        source.error(unclosed.offset, `<${unclosed.name}> is never closed`, 'The file may be cut short.')) ??
      source.error(
        at,
        `this is not well-formed XML: ${message.replace(/\.$/, '')}`,
        wayOutOf(message, text, at),
      )
    );
  }

  let written = 0;
  for (const [start, end] of numberLists(text)) {
    const mark = `${MARK}${lists.push(text.slice(start, end)) - 1};`;
    parser.write(text.slice(written, start)).write(mark);
    skipped += end - start - mark.length;
    written = end;
  }
  parser.write(text.slice(written)).close();
}

/** The start and end of each long attribute or text that is nothing but numbers. */
function* numberLists(text: string): Generator<[number, number]> {
  if (text.includes(MARK) || MARK_BY_NUMBER.test(text)) return;
  for (let end = 0; ;) {
    NUMBER_LIST_START.lastIndex = end;
    const start = NUMBER_LIST_START.exec(text)?.index;
    if (start === undefined) return;
    NUMBER_LIST_END.lastIndex = start + 1;
    end = NUMBER_LIST_END.exec(text)?.index ?? text.length;
    if (/["'<]/.test(text.charAt(end))) yield [start + 1, end];
  }
}

/** The parser takes all that follows an ampersand for an entity's name, and so complains far from it. */
function strayAmpersand(source: SourceText, start: number, end: number): InputError | undefined {
  const from = source.skipSpace(start);
  const unread = source.text.slice(from, end + 1);
  const index = /^<[!?]/.test(unread) ? -1 : unread.search(/&(?!(amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/);
  if (index < 0 || source.text.startsWith('&lt;', from + index)) return undefined;
  return source.error(
    from + index,
    'this & starts no reference that XML knows',
    'Write &amp; for the sign itself, and other characters by number, such as &#160;.',
  );
}

function wayOutOf(message: string, text: string, at: number): string {
  if (text.includes('\0')) return 'This is not text, or is UTF-16 with no byte order mark. Save it as UTF-8.';
  if (/[^\P{C}\t\r\n\p{Cs}]|[^\P{Z} ]/u.test(text.charAt(at))) {
    const code = text.charCodeAt(at).toString(16).toUpperCase().padStart(4, '0');
    return `There is an invisible character here, U+${code}. Remove it, or put a plain space in its place.`;
  }
  if (message.includes('malformed comment')) return 'A comment cannot have -- inside it.';
  if (/^\s*&lt;/.test(text)) return 'This is the source of a web page. Copy the XAML from the page as shown.';
  if (message.includes('unquoted')) return 'Put the value between straight quotes: Name="value".';
  if (message.includes('declaration')) return '<?xml ...?> must be the first thing in the file.';
  if (/root/.test(message)) return 'A XAML file is one element, such as <Viewport3D>...</Viewport3D>.';
  return 'Look for a missing quote, space or > here or just before.';
}
