// Encodes edited text as its file was encoded. A line that was not edited keeps its exact bytes, and with them its
// line end, any bytes that cannot be decoded, and its spelling of a letter that the code page has twice.
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { InputError, quote } from '../../diagnostics/input-error.js';
import { decodeText, encodingOf } from '../../diagnostics/text-encoding.js';
import { DECLARED_ENCODING, withLineFeeds } from './protocol.js';

/** Matches bytes that were read as Latin-1. */
const BYTE_ORDER_MARK = /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;
const MULTI_BYTE = ['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'iso-2022-jp', 'shift_jis'];
const LINE_END = /\r\n?$|\n$/;

/** Each line has its line end. */
const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

/** The encoder throws for a letter that the encoding lacks. */
function encoderFor(encoding: string): (text: string) => Uint8Array {
  if (encoding === 'utf-8' || encoding === 'utf-16le') return (text) => Buffer.from(text, encoding);
  if (encoding === 'utf-16be') return (text) => Buffer.from(text, 'utf16le').swap16();
  return MULTI_BYTE.includes(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding);
}

/** The bytes of each line. In every encoding but UTF-16, the bytes of CR and LF are never part of another letter. */
function splitBytes(bytes: Buffer, lines: readonly string[], encoding: string): Buffer[] {
  const lengths = encoding.startsWith('utf-16')
    ? lines.map(({ length }) => 2 * length)
    : linesOf(bytes.toString('latin1')).map(({ length }) => length);
  let end = 0;
  return lengths.map((length) => bytes.subarray(end, (end += length)));
}

/** The index of each line, or undefined for a line that occurs more than once. */
function uniqueIndexes(lines: readonly string[]): Map<string, number | undefined> {
  const indexes = new Map<string, number | undefined>();
  for (const [index, line] of lines.entries()) indexes.set(line, indexes.has(line) ? undefined : index);
  return indexes;
}

/**
 * For each new line, the index of an equal old line, if there is one. The common start and end are paired first.
 * Between them, a line is looked for where it would be if the unpaired lines before it were replacements, then if they
 * were insertions, and then anywhere, provided that each text has the line only once.
 */
function pairLines(old: readonly string[], lines: readonly string[]): (number | undefined)[] {
  const shortest = Math.min(old.length, lines.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === lines[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === lines.at(-1 - end)) end++;
  const [oldPlaces, newPlaces] = [old, lines].map(uniqueIndexes);
  let [next, unpaired] = [start, 0];
  return lines.map((line, index) => {
    if (index < start) return index;
    if (index >= lines.length - end) return index + old.length - lines.length;
    const moved = newPlaces.get(line) === undefined ? undefined : oldPlaces.get(line);
    const found = [next + unpaired, next].find((place) => old[place] === line) ?? moved;
    [next, unpaired] = found === undefined ? [next, unpaired + 1] : [found + 1, 0];
    return found;
  });
}

/**
 * Encodes `text` to replace `old`, the bytes of `file`. The encoding changes only if the XML declaration was edited to
 * name another. `fallback` is the user's encoding option. Throws an InputError rather than change any letter.
 */
export function encodeLike(old: Buffer, text: string, file: string, fallback: string | undefined): Buffer {
  const oldText = decodeText(old, fallback);
  const oldEncoding = encodingOf(old, fallback).toLowerCase();
  const mark = old.subarray(0, BYTE_ORDER_MARK.exec(old.toString('latin1', 0, 3))?.[0].length ?? 0);
  const isRedeclared = DECLARED_ENCODING.exec(text)?.[2] !== DECLARED_ENCODING.exec(oldText)?.[2];
  const encoding =
    isRedeclared && mark.length === 0 ? encodingOf(Buffer.from(text), undefined).toLowerCase() : oldEncoding;
  const refusal = (cause: string) =>
    new InputError(`cannot save ${file} in its encoding, ${encoding}: ${cause}`, {
      wayOut: 'Change that text, or export the XAML, which is then UTF-8.',
    });
  const encode = encoderFor(encoding);
  const canEncode = (letters: string) => {
    try {
      return !letters.includes('\uFFFD') && encode(letters).length > 0;
    } catch {
      return false;
    }
  };

  const [oldLines, lines] = [linesOf(oldText), linesOf(withLineFeeds(text))];
  const oldBytes = splitBytes(old.subarray(mark.length), oldLines, oldEncoding);
  const pairs = pairLines(oldLines.map(withLineFeeds), lines);
  let [oldIndex, lineEnd] = [-1, '\n'];
  const parts = lines.map((line, index) => {
    // An edited line takes the line end of the line that it replaces.
    oldIndex = pairs[index] ?? oldIndex + 1;
    lineEnd = LINE_END.exec(oldLines.at(oldIndex) ?? '')?.[0] ?? lineEnd;
    if (pairs[index] !== undefined && encoding === oldEncoding) return oldBytes[oldIndex];
    if (canEncode(line)) return encode(line.replace('\n', lineEnd));
    const letter = Array.from(line).find((each) => !canEncode(each)) ?? line;
    throw refusal(
      letter === '\uFFFD'
        ? `line ${index + 1} has \uFFFD in place of a letter that could not be read`
        : `line ${index + 1} has ${quote(letter)}, which that encoding lacks`,
    );
  });
  // A line that ends in CR and an empty line that ends in LF would be read as one line end.
  const [lineFeed, carriageReturn] = ['\n', '\r'].map((end) => Buffer.from(encode(end)));
  for (let index = 1; index < parts.length; index++)
    if (lineFeed.equals(parts[index]) && carriageReturn.equals(parts[index - 1].subarray(-lineFeed.length)))
      parts[index] = encode('\r\n');
  const bytes = Buffer.concat([mark, ...parts]);
  if (withLineFeeds(decodeText(bytes, fallback)) === lines.join('')) return bytes;
  throw refusal('the file would be read back as different text');
}
