import { InputError } from '../../diagnostics/index.js';

export type Row = Readonly<Record<string, unknown>>;

/** Rows of a CSV file or a query. */
export interface Table {
  readonly rows: readonly Row[];
  /** For messages. */
  readonly name?: string;
  /** The line of the file that each row is on. */
  readonly lines?: readonly number[];
}

export function tableName(table: Table): string {
  return table.name ?? 'the table';
}

export function tableColumns({ rows }: Table): string[] {
  return Object.keys(rows.at(0) ?? {});
}

export function rowError(table: Table, index: number, reason: string, wayOut?: string): InputError {
  const [file, { lines }] = [tableName(table), table];
  if (!lines) return new InputError(`${file}, row ${index + 1}: ${reason}`, { wayOut });
  return new InputError(reason, { wayOut, location: { file, line: lines[index], column: 1 } });
}
