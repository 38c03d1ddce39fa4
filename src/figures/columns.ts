// Reads data as users have it into flat arrays of numbers.
import { counted, InputError, quote } from '../diagnostics/input-error.js';
import { suggestName } from '../diagnostics/suggest.js';
import { indexIn } from '../math/groups.js';
import { allKeysOf, memberKey } from '../properties/application-members.js';
import { isData, itemsOf } from '../properties/binding/data.js';
import { checkOneUnit, notationOf, sampleOf } from '../scales/amounts.js';
import type { NumberStyle } from '../scales/number-labels.js';
import { isNaACode, meansNoValue, numberIn } from '../scales/cells.js';

/** A table: an array of objects, an array of rows, an object with an array for each column, or what `readTable` returns. */
export type PlotData = Iterable<unknown> | Readonly<Record<string, unknown>>;

/** A list, an array of rows, a list as text, the name or index of a column of `data`, or a function. */
export type PlotColumn = Iterable<unknown> | string | number | ColumnFunction;

/** A function of a table's row, or of a grid's x and y. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- The rows are the user's own, of any type.
type ColumnFunction = (...inputs: any[]) => unknown;

/** One number for each datum. A missing value is NaN or infinite. */
export interface Column {
  /** The column's name in its table, if it has one. */
  readonly name?: string;
  readonly numbers: ArrayLike<number>;
  /** The unit that the cells were written with, such as $ or %. */
  readonly unit?: NumberStyle;
  /** If the column holds names, `numbers` are indices into this list. */
  readonly categories?: readonly string[];
  /** A grid's x and y cycle through a short list, with each item `run` times in a row. Their `numbers` are made on demand. */
  readonly pattern?: { readonly numbers: ArrayLike<number>; readonly run: number };
}

/** Words for infinity, which are missing values and not categories. */
const INFINITE = /^[-+]?inf(inity)?$/i;

/** The cells of a list. Text is split into rows at semicolons, and into cells at commas or else at spaces. */
export function cellsOf(input: unknown, label: string): ArrayLike<unknown> {
  if (typeof input === 'string') {
    const text = input.trim();
    if (/^\p{L}[^\s,;]*$/u.test(text) && !meansNoValue(text))
      throw new InputError(`${label} names the column ${text}, but the plot has no data`, {
        wayOut: 'Give a table as data.',
      });
    if (text.includes(';'))
      return text
        .replace(/;$/, '')
        .split(';')
        .map((row) => cellsOf(row, label));
    const hasWords = /[a-df-z]/i.test(text.replace(/nan|inf(inity)?/gi, ''));
    return text ? text.split(hasWords && text.includes(',') ? ',' : /\s*,\s*|\s+/) : [];
  }
  const cells = itemsOf(input);
  if (cells) return cells;
  throw new InputError(`${label} is ${quote(input)}, which is not a list`, {
    wayOut: 'Give an array, or give a table as data and name one of its columns.',
  });
}

/** Converts cells to numbers. A column in which names outnumber numbers becomes a column of categories. */
export function columnOf(cells: ArrayLike<unknown>, label: string, name?: string): Column {
  if (cells instanceof Float64Array || cells instanceof Float32Array) return { name, numbers: cells };
  const numbers = new Float64Array(cells.length);
  const textAt = (i: number): string => {
    const cell = cells[i];
    if (cell instanceof Object)
      throw new InputError(`item ${i} of ${label} is ${quote(cell)}, which is not a number or a name`, {
        wayOut: cell instanceof Date ? 'Convert dates to numbers, such as days since the first.' : undefined,
      });
    const text = String((cell as string | number | boolean | undefined) ?? '').trim();
    return meansNoValue(text) || INFINITE.test(text) ? '' : text;
  };
  let isPlain = true;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    const text = typeof cell === 'number' ? '' : textAt(i);
    numbers[i] = typeof cell === 'number' ? cell : numberIn(text);
    if (text && Number.isNaN(numbers[i])) isPlain = false;
  }
  if (isPlain) return { name, numbers };

  // Some cells are names, or numbers such as "$1,200", which may change how a plain "1.200" is read too.
  const texts = Array.from(cells, (_, i) => textAt(i));
  const notation = notationOf(sampleOf(texts.filter(Boolean)));
  checkOneUnit(notation, name ?? label);
  let surplusOfNames = 0;
  texts.forEach((text, i) => {
    if (typeof cells[i] !== 'number') numbers[i] = notation.read(text);
    if (text) surplusOfNames += Number.isFinite(numbers[i]) ? -1 : 1;
  });
  if (surplusOfNames <= 0) return { name, numbers, unit: notation.style };
  const indices = new Map<string, number>();
  const keepsNa = isNaACode(texts);
  for (let i = 0; i < cells.length; i++) {
    const text = keepsNa && cells[i] === 'NA' ? 'NA' : texts[i];
    numbers[i] = text ? indexIn(indices, text) : NaN;
  }
  return { name, numbers, categories: [...indices.keys()] };
}

/** Finds a name as written, or else in any letter case and without the spaces around it. */
function findName(names: readonly string[], written: string): string | undefined {
  const plain = (name: string) => name.trim().toLowerCase();
  return names.includes(written) ? written : names.find((name) => plain(name) === plain(written));
}

/** A plot's `data`, whose columns are found by name or by index. */
export class Table {
  /** Undefined if the table is an object of columns. */
  private readonly rows: readonly unknown[] | undefined;
  private readonly names: readonly string[];
  /** Whether the rows are arrays. */
  private readonly isIndexed: boolean;
  /** The units that `readTable` took off the cells. */
  private readonly units: ReadonlyMap<string, NumberStyle | undefined>;

  constructor(private readonly data: PlotData) {
    const read = data as { rows?: unknown; units?: Record<string, NumberStyle> };
    // An object of columns may have a column called rows, but its cells are not objects.
    const hasRows = Array.isArray(read.rows) && read.rows.every((row) => row instanceof Object);
    this.units = new Map(Object.entries((hasRows && read.units) || {}));
    const items = itemsOf(hasRows ? read.rows : data);
    const rows = items && Array.from(items);
    const first = itemsOf(rows?.[0]);
    const header = Array.from(first ?? []);
    const isName = (cell: unknown) => typeof cell === 'string' && Number.isNaN(numberIn(cell.trim()));
    const hasHeader = header.length > 0 && header.every(isName);
    this.isIndexed = first !== undefined;
    this.rows = hasHeader ? rows?.slice(1) : rows;
    if (first) this.names = hasHeader ? (header as string[]) : header.map((_, i) => String(i));
    else if (!rows) this.names = Object.keys(data);
    else {
      // A view model's getters are columns too.
      const [model] = rows;
      const names = new Set(isData(model) ? allKeysOf(model).filter((key) => memberKey(model, key)) : []);
      for (const row of rows) for (const name in row as object) names.add(name);
      this.names = [...names];
    }
  }

  /** The column to use if the plot names none: the column called `label`, or in arrays of rows, number `position`. */
  defaultFor(label: string, position: number): string | number | undefined {
    return (
      findName(this.names, label) ??
      (this.isIndexed && position >= 0 && position < this.names.length ? position : undefined)
    );
  }

  column(input: string | number | ((row: unknown, index: number) => unknown), label: string): Column {
    const { rows, names } = this;
    if (typeof input === 'function') {
      if (!rows) throw new InputError(`${label} is a function of a row, but data is not an array of rows`);
      return columnOf(
        rows.map((row, i) => input(row, i)),
        label,
      );
    }
    if (rows?.length === 0) return { name: String(input), numbers: [] };
    const name =
      findName(names, String(input)) ?? (/^\d+$/.test(String(input)) ? names.at(Number(input)) : undefined);
    if (name === undefined)
      throw new InputError(`data has no column ${input} for ${label}`, {
        wayOut: suggestName(String(input), names),
      });
    const key = this.isIndexed ? names.indexOf(name) : name;
    const cellIn = (row: unknown): unknown => (row as Record<string, unknown> | null)?.[key];
    const cells = rows ? rows.map(cellIn) : cellsOf(cellIn(this.data), name);
    const column = columnOf(cells, label, name === String(key) && this.isIndexed ? undefined : name);
    return { ...column, unit: column.unit ?? this.units.get(name) };
  }
}

/** Throws unless a column has the right length. `because` names the source of that length, such as "x has 5". */
export function checkLength(
  { numbers }: Column,
  label: string,
  count: number,
  because: string,
  wayOut?: string,
): void {
  if (numbers.length !== count)
    throw new InputError(`${label} has ${counted(numbers.length, 'value')}, but ${because}`, { wayOut });
}

/** The properties of a plot that hold data. */
export type Inputs = Readonly<Record<string, unknown>> & { readonly data: PlotData | null };

/** The columns that a table of unnamed columns has, in order. */
const COLUMN_ORDER = ['x', 'y', 'z', 'u', 'v', 'w'];

/** Reads the properties with these names as columns of equal length. An unset property gives undefined. */
export function readColumns(inputs: Inputs, labels: readonly string[]): (Column | undefined)[] {
  const table = inputs.data && new Table(inputs.data);
  const columns = labels.map((label) => {
    const input = inputs[label] ?? table?.defaultFor(label, COLUMN_ORDER.indexOf(label));
    if (input === undefined) return undefined;
    if (table && typeof input !== 'object') return table.column(input as string, label);
    return columnOf(cellsOf(input, label), label);
  });
  // The commonest length is taken as right, so that the error names the odd column.
  const lengths = columns.map((column) => column?.numbers.length);
  const votes = lengths.map(
    (length) => lengths.filter((other) => length !== undefined && other === length).length,
  );
  const usual = votes.indexOf(Math.max(...votes));
  for (const [i, column] of columns.entries())
    if (column) checkLength(column, labels[i], lengths[usual] ?? 0, `${labels[usual]} has ${lengths[usual]}`);
  return columns;
}

/** Returns the columns with these labels, which must all be set. A plot that has been given nothing has empty columns. */
export function required(
  { data }: Inputs,
  columns: readonly (Column | undefined)[],
  labels: readonly string[],
): Column[] {
  const missing = labels.filter((_, i) => !columns[i]);
  if (
    missing.length === 0 ||
    (columns.every((column) => !column) && !(data && (itemsOf(data) ?? Object.keys(data)).length > 0))
  )
    return labels.map((_, i) => columns[i] ?? { numbers: [] });
  throw new InputError(`this plot has no ${missing.join(' or ')}`, {
    wayOut: `Give ${labels.join(', ')} as arrays, or as the names of columns of data.`,
  });
}

/** The distinct finite numbers of a column, in rising order. */
export function distinctIn(column: Column): Float64Array {
  const { numbers } = column.pattern ?? column;
  const seen = new Set<number>();
  for (let i = 0; i < numbers.length; i++) if (Number.isFinite(numbers[i])) seen.add(numbers[i]);
  return Float64Array.from(seen).sort();
}
