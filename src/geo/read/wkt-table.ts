import type { Table } from '../layers/table.js';

const START =
  /^[ \t]*"?(?:SRID=\d+;\s*)?(?:(?:MULTI)?(?:POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION)\s*(?:(?:ZM?|M)\s*)?(?:\(|EMPTY)/gim;

/** Whether a line is empty, a comment, or the name of a query's only column. */
const isPreamble = (line: string) => /^(#.*|"?\w*"?)$/.test(line.trim());
const breaksIn = (piece: string) => piece.split('\n').length - 1;

/** Reads text that has nothing but WKT geometries, each of which starts a line. Returns undefined for other text. */
export function wktTable(text: string, name: string): Table | undefined {
  const starts = Array.from(text.matchAll(START), ({ index }) => index);
  const preamble = text.slice(0, starts[0]);
  if (starts.length === 0 || !preamble.split(/[\r\n]/).every(isPreamble)) return undefined;
  const pieces = starts.map((start, i) => text.slice(start, starts.at(i + 1)));
  const lines = [1 + breaksIn(preamble)];
  for (const piece of pieces.slice(0, -1)) lines.push(lines[lines.length - 1] + breaksIn(piece));
  return { name, lines, rows: pieces.map((piece) => ({ geometry: piece.trim().replace(/^"|"?;?$/g, '') })) };
}
