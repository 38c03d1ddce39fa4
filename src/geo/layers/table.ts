import { InputError } from '../../diagnostics/index.js';
import type { Units } from '../read/units.js';

/** The cells of one row, by column. */
export type Row = Readonly<Record<string, unknown>>;

/** Rows of a CSV file or a query. */
export interface Table {
  readonly rows: readonly Row[];
  /** What messages call the table. */
  readonly name?: string;
  /** The line of the file that each row is on. */
  readonly lines?: readonly number[];
  /** What was written around each column's numbers, such as $ or %. */
  readonly units?: Units;
}

/** What messages call the table. */
export function tableName(table: Table): string {
  return table.name ?? 'the table';
}

/** The names of the table's columns, in order. */
export function tableColumns({ rows }: Table): string[] {
  return Object.keys(rows.at(0) ?? {});
}

/**
 * A row to copy, which has every column as its own property, even a column named __proto__. V8 gives a parsed object
 * room for exactly its properties, so copies of this row take a third less memory than rows that are built up.
 */
export function blankRow<Cell extends string | null>(
  columns: Iterable<string>,
  cell: Cell,
): Record<string, Cell> {
  const row = Object.fromEntries(Array.from(columns, (column) => [column, cell]));
  return JSON.parse(JSON.stringify(row)) as Record<string, Cell>;
}

/** The table with only the rows whose indexes pass the test. */
export function pickRows(table: Table, isKept: (row: number) => boolean): Table {
  return {
    ...table,
    rows: table.rows.filter((_, row) => isKept(row)),
    lines: table.lines?.filter((_, row) => isKept(row)),
  };
}

/** An error that points at the row's line, or at its number if the table is not from a file. */
export function rowError(table: Table, index: number, reason: string, wayOut?: string): InputError {
  const [file, { lines }] = [tableName(table), table];
  if (!lines) return new InputError(`${file}, row ${index + 1}: ${reason}`, { wayOut });
  return new InputError(reason, { wayOut, location: { file, line: lines[index], column: 1 } });
}
