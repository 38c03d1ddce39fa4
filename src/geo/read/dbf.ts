// A shapefile's table of names and values.
import * as shpjs from 'shpjs';
import { InputError, quote } from '../../diagnostics/input-error.js';
import type { Row } from '../layers/table.js';

/** The package's published types describe an older version. */
const { parseDbf } = shpjs as unknown as { parseDbf: (dbf: Uint8Array, encoding?: string) => Row[] };

const [ROW_COUNT, HEADER_LENGTH, LANGUAGE] = [4, 8, 29];
const [FIELD_LENGTH, FIELDS_END] = [32, 13];

/** Windows's code pages, by the header's code for the language. */
// prettier-ignore
const CODE_PAGES: Partial<Record<number, string>> = {
  3: '1252', 19: '932', 77: '936', 78: '949', 79: '950', 87: '1252', 88: '1252', 89: '1252', 200: '1250', 201: '1251',
};
// prettier-ignore
const NAMED_PAGES: Partial<Record<string, string>> = {
  866: 'ibm866', 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5', 65001: 'utf-8',
};

/** A .cpg file spells one code page in many ways: 1252, ANSI 1252 or CP1252; 88591 or ISO 8859-1. */
function encodingNamed(written: string): string | undefined {
  const part = /8859[-_]?(\d+)$/.exec(written)?.[1];
  const page = /^(?:ansi|cp|windows)?[ -]?(\d+)$/i.exec(written)?.[1];
  const label = part ? `iso-8859-${part}` : page ? (NAMED_PAGES[page] ?? `windows-${page}`) : written;
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/** The library takes the rows to follow the fields at once, but some programs put more between them. */
function withPlainHeader(dbf: Uint8Array, headerLength: number): Uint8Array {
  let end = FIELD_LENGTH;
  while (end < headerLength && dbf[end] !== FIELDS_END) end += FIELD_LENGTH;
  if (end + 1 >= headerLength) return dbf;
  return new Uint8Array(dbf).copyWithin(end + 1, headerLength);
}

/** `name` is the shapefile's, `count` the number of its shapes, and `cpg` the text of its .cpg file. */
export function readDbf(dbf: Uint8Array, cpg: string, name: string, count: number): Row[] {
  const header = new DataView(dbf.buffer, dbf.byteOffset, dbf.length);
  // The library makes as many rows as the header says, whether or not they are there.
  const stated = header.getUint32(ROW_COUNT, true);
  if (stated !== count)
    throw new InputError(`${name} has ${count} shapes, but its .dbf file has ${stated} rows`);
  const encoding = encodingNamed(cpg || (CODE_PAGES[dbf[LANGUAGE]] ?? ''));
  const rows = parseDbf(withPlainHeader(dbf, header.getUint16(HEADER_LENGTH, true)), encoding);
  for (const row of encoding ? [] : rows) {
    const garbled = Object.values(row).find((cell) => typeof cell === 'string' && cell.includes('\uFFFD'));
    if (garbled)
      throw new InputError(`${name}: ${quote(garbled)} in its .dbf file is not UTF-8`, {
        wayOut: `${cpg ? `The code page ${quote(cpg)} is not known. ` : ''}Name the encoding, such as 1252, in a .cpg file beside it.`,
      });
  }
  return rows;
}
