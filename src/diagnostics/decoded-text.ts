import { SourceText } from './source-text.js';

const LOST_OR_COMMENT = /\uFFFD|<!--[^]*?(?:-->|$)/g;

function isUnicode(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    // UTF-16's byte order mark.
    return bytes[0] >= 0xfe;
  }
}

/** The text of a file, unless decoding loses one of its letters. What an XML comment loses is not missed. */
export function wholeText(bytes: Uint8Array, file: string, decode: (bytes: Uint8Array) => string): string {
  const text = decode(bytes);
  if (!text.includes('\uFFFD') || isUnicode(bytes)) return text;
  for (const { 0: found, index } of text.matchAll(LOST_OR_COMMENT)) {
    if (found.length === 1)
      throw new SourceText(file, text).error(
        index,
        'this character is not UTF-8, and the file does not say what it is',
        'Save the file as UTF-8. Notepad has that under Encoding, and Excel as the type "CSV UTF-8".',
      );
  }
  return text;
}
