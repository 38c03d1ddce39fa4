import { InputError, type SourceLocation } from '../../diagnostics/index.js';
import { checkFileLimit, checkMemory, defaultLimits, type Limits } from '../../diagnostics/limits.js';
import { occurrences } from '../../diagnostics/source-text.js';
import { markShownBy, notationOf, sampleOf, symbolIn } from '../../scales/amounts.js';
import { plainName } from '../layers/columns.js';
import { blankRow, type Table } from '../layers/table.js';
import { delimiterOf, isNumeric, layoutOf, type Line, readLines } from './csv-layout.js';
import { plainNumber } from './numbers.js';
import type { ReadOptions } from './options.js';
import { isCoordinateName } from './roles.js';
import { looksLikeShape } from './shapes.js';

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

/** The least memory that a cell takes, when its text is shared. */
const BYTES_PER_CELL = 16;
/** A column with more different texts than this, such as names or coordinates, has few that repeat. */
const MAX_SHARED_TEXTS = 16_384;

function shared(text: string, known: Map<string, string>): string {
  return known.size < MAX_SHARED_TEXTS ? (known.get(text) ?? (known.set(text, text), text)) : text;
}

/** A table's rows as they are read, with each cell as it is written. */
class Body {
  readonly rows: Record<string, string>[] = [];
  readonly lines: number[] = [];
  /** The first row that has more cells than the header. */
  wide: Line | undefined;
  private readonly blank: Record<string, string>;
  /** For each column, the texts that it has had. Rows share them, because a string for each cell takes most of a table's memory. */
  private readonly texts: Map<string, string>[];

  constructor(
    private readonly header: Line,
    readonly columns: readonly string[],
  ) {
    this.blank = blankRow<string>(columns, '');
    this.texts = columns.map(() => new Map<string, string>());
  }

  /** Adds a row, unless it repeats the header. A short row is filled out to the header's width. */
  add({ cells, line }: Line): void {
    const { columns } = this;
    const isName = (column: string, i: number) => plainName(column) === plainName(cells[i] ?? '');
    if (cells[0] === this.header.cells[0] && columns.every(isName)) return;
    if (cells.length > columns.length) this.wide ??= { cells, line };
    const row = { ...this.blank };
    for (let i = 0; i < Math.min(cells.length, columns.length); i++)
      row[columns[i]] = shared(cells[i], this.texts[i]);
    this.rows.push(row);
    this.lines.push(line);
  }

  /** Drops a last row of totals. A place may be named Total too, and then its coordinates are not the columns' sums. */
  dropTotals(): void {
    const { rows, columns } = this;
    const last = rows.at(-1);
    if (!last || !/^(grand )?totals?:?$/i.test(last[columns[0]])) return;
    const isOwn = (column: string) => {
      const degreesIn = (row: typeof last) => parseFloat(row[column].replace(',', '.'));
      const sum = rows.slice(0, -1).reduce((sum, row) => sum + degreesIn(row), 0);
      return Math.abs(degreesIn(last)) <= 180 && !(Math.abs(degreesIn(last) - sum) < 0.01);
    };
    if (columns.filter((column) => isCoordinateName(column) && isOwn(column)).length >= 2) return;
    rows.pop();
    if (this.lines.pop() === this.wide?.line) this.wide = undefined;
  }

  *cellsIn(column: string): Iterable<string> {
    for (const row of this.rows) yield row[column];
  }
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
  const locate = (line: number): SourceLocation => ({
    file: name,
    line,
    column: 1,
    lineText: clean.split(/\r\n?|\n/, line)[line - 1],
  });
  let body!: Body;
  const add = (line: Line): void => body.add(line);
  readLines(clean, delimiter, (head) => {
    if (head.length === 0) throw new InputError(`${name} is empty`);
    const { header } = layoutOf(head);
    body = new Body(head[header], namesIn(head[header], locate(head[header].line)));
    // Short rows are filled out, so a small file can have very many cells. They are counted before any is made.
    const cells = body.columns.length * Math.max(occurrences(clean, '\n'), occurrences(clean, '\r'));
    checkFileLimit(limits, 'fileBytes', cells, `${name}, written out in full,`);
    checkMemory(limits, BYTES_PER_CELL * cells, name);
    head.slice(header + 1).forEach(add);
    return add;
  });
  body.dropTotals();
  const { columns, rows, lines, wide } = body;
  if (wide)
    throw new InputError(`this row has ${wide.cells.length} cells, and the header has ${columns.length}`, {
      location: locate(wide.line),
      wayOut: `Put quotes around any cell that has a "${delimiter}" in it.`,
    });

  const ownMarks = columns.map((column) => markShownBy(body.cellsIn(column)));
  const shown = new Set(ownMarks.filter(Boolean));
  const usualMark = shown.size === 1 ? [...shown][0] : delimiter === ',' ? 'point' : undefined;
  const sample = sampleOf(rows);
  const notations = columns.map((column, i) =>
    notationOf(
      sample.map((row) => row[column]),
      options.decimal ?? ownMarks[i] ?? usualMark,
    ),
  );
  const units = notations.flatMap(({ style }, i) => (style ? [[columns[i], style] as const] : []));
  const symbols = notations.map(({ style }) => symbolIn(`${style?.prefix}${style?.suffix}`));
  const areCoordinates = columns.map(isCoordinateName);
  rows.forEach((row, index) => {
    const location = () => locate(lines[index]);
    for (let i = 0; i < columns.length; i++) {
      const cell = row[columns[i]];
      // A cell keeps its unit if the column has others, so that €5 is never taken for $5.
      if (notations[i].isMixed || (symbols[i] && !['', symbols[i]].includes(symbolIn(cell)))) continue;
      // Latitudes and longitudes never have thousands separators.
      const fallback = areCoordinates[i] ? (cell.includes(',') ? 'comma' : 'point') : usualMark;
      const plain = plainNumber(cell, options.decimal ?? ownMarks[i] ?? fallback, location);
      if (plain !== cell) (row as Record<string, unknown>)[columns[i]] = plain;
    }
  });
  return { name, rows, lines, units: Object.fromEntries(units) };
}
