// A layer's attributes, seen as the columns of a table.
import { InputError, type Problem } from '../../diagnostics/index.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { meansNoValue, numberIn } from '../../scales/cells.js';
import { examplesOf, type Layer, type MapFeature } from './layer.js';

/** A cell such as 1.234 in a table whose decimal mark is unknown. The error is thrown only if the cell is used as a number. */
export class AmbiguousNumber {
  constructor(
    private readonly text: string,
    readonly error: () => InputError,
  ) {}

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }
}

const NAME_COLUMNS = [
  /^name(\d\d|en)?$/,
  /^(label|title|boundary|city|place)$/,
  /^(zip|zcta|postal)/,
  /name$/,
  /^(county|state|country|admin|region)$/,
  /^(geo)?id/,
];

/** A name in lower case without spaces or punctuation, which is how column names are compared. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** The names of the properties that any of the layer's features has. A feature's GeoJSON id is the column `id`. */
export function columnsOf({ features }: Layer): string[] {
  const names = new Set<string>();
  for (const { properties, id } of features) {
    for (const name in properties) names.add(name);
    if (id !== undefined) names.add('id');
  }
  return [...names];
}

/** The column that the user means by `written`, in the table's own spelling. */
export function findColumn(columns: readonly string[], written: string): string | undefined {
  return columns.includes(written) ? written : columns.find((name) => plainName(name) === plainName(written));
}

/** The error for a column that `owner` lacks, which suggests the nearest name. */
export function unknownColumn(written: string, columns: Iterable<string>, owner: string): InputError {
  return new InputError(`${owner} has no column ${written}`, {
    wayOut: suggestName(written, new Set(columns)) ?? 'It has no columns at all; add some with --join.',
  });
}

/** The column that most likely holds the features' names. */
export function nameColumn(columns: readonly string[]): string | undefined {
  return NAME_COLUMNS.flatMap((pattern) => columns.filter((name) => pattern.test(plainName(name)))).at(0);
}

/** A feature's value in a column. */
export function cellOf({ properties, id }: MapFeature, column: string): unknown {
  return properties && Object.hasOwn(properties, column)
    ? properties[column]
    : column === 'id'
      ? id
      : undefined;
}

/** A cell as trimmed text. An object becomes JSON, and a cell with no value becomes ''. */
export function textOf(cell: unknown): string {
  if (cell === undefined || cell === null) return '';
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '' : cell.toISOString();
  const isData = typeof cell === 'object' && !(cell instanceof AmbiguousNumber);
  return isData ? JSON.stringify(cell) : (cell as string | number).toString().trim();
}

/** A cell as conditions compare it: in lower case, without leading zeros, a final ".0", "County" or "Parish". */
export function keyOf(cell: unknown): string {
  return textOf(cell)
    .normalize()
    .toLowerCase()
    .replace(/^(?=\d+$)0+(?=\d)|\.(?<=^\d+\.)0+$| (county|parish)$/g, '');
}

/** Whether a cell is empty, or has a word or sign that tables use for no value. */
export function isMissing(cell: unknown): boolean {
  return typeof cell === 'number' ? Number.isNaN(cell) : meansNoValue(textOf(cell));
}

/** A cell's number, or NaN if the cell has text or no value. */
export function numberOf(cell: unknown): number {
  if (typeof cell === 'number') return Number.isFinite(cell) ? cell : NaN;
  if (cell instanceof AmbiguousNumber) throw cell.error();
  return numberIn(textOf(cell));
}

/** What a feature is called, on a label or in a message. */
export function featureName(feature: MapFeature): string {
  const column = nameColumn(Object.keys(feature.properties ?? {})) ?? 'id';
  return textOf(cellOf(feature, column));
}

/** A warning that names the first few of the features, or no warning if there are no features. */
export function warningsAbout(features: readonly MapFeature[], what: string, wayOut?: string): Problem[] {
  const names = features.slice(0, 4).map((feature) => featureName(feature) || 'unnamed');
  return features.length > 0 ? [{ reason: `${what}: ${examplesOf(names)}`, wayOut }] : [];
}
