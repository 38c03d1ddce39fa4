// Conditions such as state=MN, which keep some features of a layer or some rows of a table.
import { InputError, quote, counted } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';
import {
  cellOf,
  columnsOf,
  findColumn,
  keyOf,
  numberOf,
  plainName,
  textOf,
  unknownColumn,
} from './columns.js';
import { type Layer, layerName, withWarnings } from './layer.js';
import { numbersOf } from './no-data.js';
import { pickRows, type Table, tableName } from './table.js';
import { stateNamed } from './us-states.js';

const CONDITION = /^(.+?)(!=|<>|<=|>=|==?|<|>)(.*)$/s;
const ORDERS: Partial<Record<string, (cell: number, limit: number) => boolean>> = {
  '<': (cell, limit) => cell < limit,
  '<=': (cell, limit) => cell <= limit,
  '>': (cell, limit) => cell > limit,
  '>=': (cell, limit) => cell >= limit,
};

function parseCondition(condition: string): [column: string, operator: string, value: string] {
  const [, column, operator, value] = CONDITION.exec(condition.trim())?.map((part) => part.trim()) ?? [];
  if (column) return [column, operator, value];
  throw new InputError(`${quote(condition)} is not a condition`, {
    wayOut: 'Write a column, one of = != < <= > >=, and a value, such as state=MN.',
  });
}

/** The column that a condition tests, as the user wrote it. */
export function conditionColumn(condition: string): string {
  return parseCondition(condition)[0];
}

/** Whether each cell meets the condition. The answer is undefined where a number is needed and the cell has none. */
function evaluate(
  condition: string,
  cells: readonly unknown[],
  owner: string,
  missing: Layer['missing'],
): (boolean | undefined)[] {
  const [column, operator, value] = parseCondition(condition);
  // A state's postal code equals its name.
  const comparable = (cell: unknown) =>
    (plainName(column) === 'state' && stateNamed(textOf(cell))?.code) || keyOf(cell);
  const order = ORDERS[operator];
  const limit = numberOf(value);
  if (order && Number.isNaN(limit)) throw new InputError(`${operator} needs a number, not ${quote(value)}`);
  const unquoted = (text: string) => text.trim().replace(/^(['"])(.*)\1$/s, '$2');
  const wanted = new Set([value, ...value.split(',')].map((text) => comparable(unquoted(text))));
  const results = order
    ? Array.from(numbersOf(cells, missing), (number) =>
        Number.isNaN(number) ? undefined : order(number, limit),
      )
    : cells.map((cell) => wanted.has(comparable(cell)) === operator.startsWith('='));
  if (results.includes(true)) return results;
  throw new InputError(`nothing in ${owner} has ${condition}`, {
    wayOut: order ? undefined : suggestName(value, new Set(cells.map(textOf))),
  });
}

/** Keeps the rows whose cell in `column` meets the condition. */
export function filterTable(
  table: Table,
  condition: string,
  column: string,
  missing: Layer['missing'],
): Table {
  const results = evaluate(
    condition,
    table.rows.map((row) => row[column]),
    tableName(table),
    missing,
  );
  return pickRows(table, (row) => results[row] === true);
}

/**
 * Keeps the features that meet a condition such as "state=MN,WI" or "population>=5000", in each layer that has its column.
 */
export function filterLayers<Given extends Layer>(layers: readonly Given[], condition: string): Given[] {
  const written = conditionColumn(condition);
  const columns = layers.map((layer) => (layer.isGround ? [] : columnsOf(layer)));
  if (!findColumn(columns.flat(), written))
    throw unknownColumn(written, columns.flat(), layerName(layers[layers.length - 1]));
  return layers.map((layer, i) => {
    const column = findColumn(columns[i], written);
    if (column === undefined) return layer;
    const cells = layer.features.map((feature) => cellOf(feature, column));
    const results = evaluate(condition, cells, layerName(layer), layer.missing);
    const features = layer.features.filter((_, row) => results[row]);
    const unknown = results.filter((result) => result === undefined).length;
    const reason = `${layerName(layer)}: ${condition} left out ${counted(unknown, 'feature')} with no ${column}`;
    return withWarnings({ ...layer, features }, unknown ? [{ reason }] : []);
  });
}
