import { InputError, type SourceLocation } from '../../diagnostics/index.js';
import { checkFileLimit, defaultLimits, type Limits } from '../../diagnostics/limits.js';
import { plainName } from '../layers/columns.js';
import type { Table } from '../layers/table.js';
import { delimiterOf, isNumeric, layoutOf, type Line, linesIn } from './csv-layout.js';
import { markShownBy, plainNumber } from './numbers.js';
import type { ReadOptions } from './options.js';
import { isCoordinateName } from './roles.js';
import { looksLikeShape } from './shapes.js';
import { sampleOf, unitOf } from './units.js';

function namesIn({ cells }: Line, location: SourceLocation): string[] {
  if (cells.every(isNumeric) || cells.some(looksLikeShape))
    throw new InputError('the table has no header row', {
      location,
      wayOut: 'Add one that names the columns, such as latitude,longitude.',
    });
  const names = cells.map((cell, i) => cell || `column ${i + 1}`);
  const seen = new Set<string>();
  const twice = names.find((name) => seen.size === seen.add(name).size);
  if (twice)
    throw new InputError(`two columns are named ${twice}`, { location, wayOut: 'Rename one of them.' });
  return names;
}

/** Whether the last row holds totals. A place may be named Total too, and then its coordinates are not the columns' sums. */
function endsInTotals(body: readonly Line[], columns: readonly string[]): boolean {
  const last = body.at(-1);
  if (!last || !/^(grand )?totals?:?$/i.test(last.cells[0])) return false;
  const degreesIn = ({ cells }: Line, column: number) =>
    parseFloat(cells.at(column)?.replace(',', '.') ?? '');
  const isOwn = (column: number) => {
    const sum = body.slice(0, -1).reduce((sum, line) => sum + degreesIn(line, column), 0);
    return Math.abs(degreesIn(last, column)) <= 180 && !(Math.abs(degreesIn(last, column) - sum) < 0.01);
  };
  return columns.filter((name, column) => isCoordinateName(name) && isOwn(column)).length < 2;
}

/**
 * Reads a table with commas, semicolons, tabs or bars between its cells. Cells stay text, so codes keep their
 * leading zeros; numbers get a decimal point and lose their thousands marks.
 */
export function parseCsv(
  text: string,
  options: Pick<ReadOptions, 'decimal'> & { readonly name?: string; readonly limits?: Limits } = {},
): Table {
  const { name = 'the table', limits = defaultLimits } = options;
  const clean = text.replace(/^\ufeff/, '');
  const delimiter = delimiterOf(clean);
  const all = linesIn(clean, delimiter);
  if (all.length === 0) throw new InputError(`${name} is empty`);
  const locate = (line: number): SourceLocation => ({
    file: name,
    line,
    column: 1,
    lineText: clean.split(/\r\n?|\n/, line)[line - 1],
  });
  const { header } = layoutOf(all);
  const columns = namesIn(all[header], locate(all[header].line));
  const isHeader = (cells: string[]) =>
    columns.every((column, i) => plainName(column) === plainName(cells[i] ?? ''));
  const body = all
    .slice(header + 1)
    .filter(({ cells }) => cells[0] !== all[header].cells[0] || !isHeader(cells));
  if (endsInTotals(body, columns)) body.pop();
  const wide = body.find(({ cells }) => cells.length > columns.length);
  if (wide)
    throw new InputError(`this row has ${wide.cells.length} cells, and the header has ${columns.length}`, {
      location: locate(wide.line),
      wayOut: `Put quotes around any cell that has a "${delimiter}" in it.`,
    });

  // Short rows are filled out to the header's width.
  checkFileLimit(limits, 'fileBytes', body.length * columns.length, `${name}, written out in full,`);
  const ownMarks = columns.map((_, i) => markShownBy(body.map(({ cells }) => cells[i] ?? '')));
  const shown = new Set(ownMarks.filter(Boolean));
  const usualMark = shown.size === 1 ? [...shown][0] : delimiter === ',' ? 'point' : undefined;
  const areCoordinates = columns.map(isCoordinateName);
  // A copy of this row is quick to make, and has every column as its own property, even a column named __proto__.
  const blank = Object.fromEntries<unknown>(columns.map((column) => [column, '']));
  const rows = body.map(({ cells, line }) => {
    const row = { ...blank };
    cells.forEach((cell, i) => {
      // Latitudes and longitudes never have thousands separators.
      const fallback = areCoordinates[i] ? (cell.includes(',') ? 'comma' : 'point') : usualMark;
      row[columns[i]] = plainNumber(cell, options.decimal ?? ownMarks[i] ?? fallback, () => locate(line));
    });
    return row;
  });
  const units = columns.flatMap((column, i) => {
    const cells = sampleOf(body).map(({ cells }) => cells[i]);
    const unit = unitOf(cells, options.decimal ?? ownMarks[i] ?? usualMark);
    return unit ? [[column, unit] as const] : [];
  });
  return { name, rows, lines: body.map(({ line }) => line), units: Object.fromEntries(units) };
}
