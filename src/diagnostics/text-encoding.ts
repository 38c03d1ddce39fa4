// Turns the bytes of a text file into text, in Node and in a page.
// Node 20's own TextDecoder reads windows-1252 wrongly, so this one is used; a page's build maps it to the browser's.
import { labelToName, TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { InputError, quote } from './input-error.js';
import { SourceText } from './source-text.js';

/** The Windows code pages that the Encoding Standard does not know as `cp` and a number. */
const CODE_PAGES: Readonly<Record<string, string | undefined>> = {
  874: 'windows-874',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  1200: 'utf-16le',
  65001: 'utf-8',
};

const REPLACEMENT_CHARACTER = /\uFFFD/;
const REPLACEMENT_OR_XML_COMMENT = /\uFFFD|<!--[^]*?(?:-->|$)/g;

/** The advice that follows an error about text that is not UTF-8. */
export const ENCODING_ADVICE =
  'Name its code page with --encoding, or the option encoding: windows-1252 is Western European, windows-1250 Central European and windows-1251 Cyrillic. Or save the file as UTF-8, which Excel calls "CSV UTF-8".';

/** The standard name for a label such as `latin1`, `cp1251` or `932`. Throws an InputError for an unknown label. */
export function encodingNamed(label: string): string {
  const number = /^(?:cp|windows)?[- ]?(\d+)$/i.exec(label.trim())?.[1];
  const name = labelToName(number ? (CODE_PAGES[number] ?? `cp${number}`) : label);
  if (name && name !== 'replacement') return name;
  throw new InputError(`there is no encoding named ${quote(label)}`, {
    wayOut:
      'Give a name from the WHATWG Encoding Standard, such as windows-1252, windows-1251, shift_jis or gbk.',
  });
}

function isValid(bytes: Uint8Array, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * The name of the encoding of `bytes`. A byte order mark or an XML declaration wins. One option serves all the files
 * of a run, so `fallback` applies only to those that are not UTF-8. Zero bytes are valid UTF-8, but in text they mean UTF-16.
 */
export function encodingOf(bytes: Uint8Array, fallback: string | undefined): string {
  const isOther = fallback !== undefined && (bytes.includes(0) || !isValid(bytes, 'utf-8'));
  return getEncoding(bytes, { defaultEncoding: isOther ? encodingNamed(fallback) : 'utf-8' });
}

/** The text of `bytes`, with U+FFFD for whatever cannot be decoded. `encoding` is the user's option. */
export function decodeText(bytes: Uint8Array, encoding?: string): string {
  return new TextDecoder(encodingOf(bytes, encoding)).decode(bytes);
}

/** Like `decodeText`, but throws an InputError at the first character that cannot be decoded, outside XML comments. */
export function decodeFile(bytes: Uint8Array, file: string, encoding?: string): string {
  const used = encodingOf(bytes, encoding);
  const text = new TextDecoder(used).decode(bytes);
  if (!REPLACEMENT_CHARACTER.test(text) || isValid(bytes, used)) return text;
  for (const { 0: found, index } of text.matchAll(REPLACEMENT_OR_XML_COMMENT)) {
    if (found.startsWith('<!--')) continue;
    const isDeclared = getEncoding(bytes, { defaultEncoding: 'x-user-defined' }) !== 'x-user-defined';
    throw new SourceText(file, text).error(
      index,
      `this character is not ${used}${isDeclared ? ', which the file says that it is' : ''}`,
      isDeclared
        ? 'Save the file again as UTF-8, or correct its declaration, which --encoding does not override.'
        : ENCODING_ADVICE,
    );
  }
  return text;
}
