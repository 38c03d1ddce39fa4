// Reads a dBASE table, which holds the names and values of a shapefile's shapes.
// The parser in shpjs keeps deleted rows and puts dates in the local time zone, so it is not used.
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { InputError, quote } from '../../diagnostics/input-error.js';
import { ENCODING_ADVICE, encodingNamed } from '../../diagnostics/text-encoding.js';
import type { Row } from '../layers/table.js';

/** Offsets in the file's header. */
const [ROW_COUNT, HEADER_LENGTH, ROW_LENGTH, LANGUAGE] = [4, 8, 10, 29];
/** The size of a field's descriptor, and offsets in the descriptor. */
const [DESCRIPTOR_LENGTH, FIELD_TYPE, FIELD_LENGTH] = [32, 11, 16];
const [END_OF_FIELDS, DELETED] = [0x0d, 0x2a];

/** Code pages, by the header's code for the language. */
// prettier-ignore
const CODE_PAGES: Partial<Record<number, number>> = {
  3: 1252, 19: 932, 38: 866, 77: 936, 78: 949, 79: 950, 80: 874, 87: 1252, 88: 1252, 89: 1252, 101: 866, 120: 950,
  121: 949, 122: 936, 123: 932, 124: 874, 125: 1255, 126: 1256, 200: 1250, 201: 1251, 202: 1254, 203: 1253, 204: 1257,
};

/** A .cpg file spells a code page in many ways: 1252, ANSI 1252 or CP1252; 88591 or ISO 8859-1. */
function knownEncoding(label: string | number = ''): string | undefined {
  const standard = String(label)
    .replace(/^(ansi|oem) ?/i, '')
    .replace(/^.*8859[-_]?(?=\d+$)/, 'iso-8859-');
  try {
    return encodingNamed(standard);
  } catch {
    return undefined;
  }
}

/** A date is text such as 2024-01-31, because it has no time zone. An empty number, date or flag is null. */
function cellOf(type: string, bytes: Uint8Array, decode: (bytes: Uint8Array) => string): unknown {
  const view = () => new DataView(bytes.buffer, bytes.byteOffset);
  // Visual FoxPro stores these types in binary.
  if (type === 'I') return view().getInt32(0, true);
  if (type === 'B' && bytes.length === 8) return view().getFloat64(0, true);
  const text = decode(bytes);
  if (type === 'D') return /^[1-9]\d{7}$/.test(text) ? text.replace(/(....)(..)/, '$1-$2-') : null;
  if (type === 'L') return /^[ytnf]/i.test(text) ? /^[yt]/i.test(text) : null;
  if (type !== 'N' && type !== 'F') return text;
  // An identifier of more digits would be rounded as a number.
  if (/^\d{16,}$/.test(text)) return text;
  const number = parseFloat(text.replace(',', '.'));
  return Number.isNaN(number) ? null : number;
}

function readRows(dbf: Uint8Array, name: string, decode: (bytes: Uint8Array) => string): (Row | null)[] {
  const header = new DataView(dbf.buffer, dbf.byteOffset, dbf.length);
  const count = header.getUint32(ROW_COUNT, true);
  const [start, rowLength] = [header.getUint16(HEADER_LENGTH, true), header.getUint16(ROW_LENGTH, true)];
  if (start + count * Math.max(rowLength, 1) > dbf.length)
    throw new InputError(`the .dbf file of ${name} is cut short: its header promises ${count} rows`);
  const fields: { name: string; type: string; from: number; to: number }[] = [];
  for (let at = DESCRIPTOR_LENGTH; at < start - 1 && dbf[at] !== END_OF_FIELDS; at += DESCRIPTOR_LENGTH) {
    // The first byte of a row says whether the row is deleted.
    const from = fields.at(-1)?.to ?? 1;
    const type = String.fromCharCode(dbf[at + FIELD_TYPE]);
    fields.push({
      name: decode(dbf.subarray(at, at + FIELD_TYPE)),
      type,
      from,
      to: from + dbf[at + FIELD_LENGTH],
    });
  }
  // A copy of this row has every column as its own property, even one named __proto__.
  const blank = Object.fromEntries<unknown>(fields.map((field) => [field.name, null]));
  return Array.from({ length: count }, (_, i) => {
    const at = start + i * rowLength;
    if (dbf[at] === DELETED) return null;
    const row = { ...blank };
    for (const { name, type, from, to } of fields)
      row[name] = cellOf(type, dbf.subarray(at + from, at + to), decode);
    return row;
  });
}

/**
 * Returns the rows, with null for each that is deleted. `name` is the shapefile's, and `cpg` is the text of its .cpg
 * file. The text is read in the first of these encodings that fits it: the .cpg file's, UTF-8, the user's, the header's.
 */
export function readDbf(dbf: Uint8Array, name: string, cpg: string, encoding?: string): (Row | null)[] {
  const declared = knownEncoding(cpg);
  const candidates = [
    declared,
    'UTF-8',
    encoding && encodingNamed(encoding),
    knownEncoding(CODE_PAGES[dbf[LANGUAGE]]),
  ];
  const garbled: string[] = [];
  for (const candidate of candidates.filter(Boolean)) {
    const decoder = new TextDecoder(candidate);
    const faultsBefore = garbled.length;
    const rows = readRows(dbf, name, (bytes) => {
      const end = bytes.indexOf(0);
      let text = decoder.decode(end < 0 ? bytes : bytes.subarray(0, end)).trim();
      // A writer that shortens a value to fit its field may cut the last letter in two.
      if (candidate === declared && bytes[bytes.length - 1] > 127) text = text.replace(/\uFFFD$/, '');
      if (garbled.length === faultsBefore && text.includes('\uFFFD')) garbled.push(text);
      return text;
    });
    if (garbled.length === faultsBefore) return rows;
  }
  throw new InputError(`${name}: ${quote(garbled[0])} in its .dbf file is not ${declared ?? 'UTF-8'}`, {
    wayOut: `${cpg && !declared ? `The code page ${quote(cpg)} in its .cpg file is not known. ` : ''}${ENCODING_ADVICE}`,
  });
}
