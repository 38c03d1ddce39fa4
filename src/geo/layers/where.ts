import { InputError, quote, counted } from '../../diagnostics/input-error.js';
import { suggestName } from '../../diagnostics/suggest.js';
import {
  cellOf,
  columnsOf,
  findColumn,
  isMissing,
  keyOf,
  numberOf,
  textOf,
  unknownColumn,
} from './columns.js';
import { type Layer, layerName, withWarnings } from './layer.js';

const CONDITION = /^(.+?)(!=|<>|<=|>=|==?|<|>)(.*)$/s;
const ORDERS: Partial<Record<string, (cell: number, limit: number) => boolean>> = {
  '<': (cell, limit) => cell < limit,
  '<=': (cell, limit) => cell <= limit,
  '>': (cell, limit) => cell > limit,
  '>=': (cell, limit) => cell >= limit,
};

function testOf(operator: string, value: string): (cell: unknown) => boolean {
  const order = ORDERS[operator];
  if (order) {
    const limit = numberOf(value);
    if (Number.isNaN(limit)) throw new InputError(`${operator} needs a number, not ${quote(value)}`);
    return (cell) => order(numberOf(cell), limit);
  }
  const unquoted = (text: string) => text.trim().replace(/^(['"])(.*)\1$/s, '$2');
  const wanted = new Set([value, ...value.split(',')].map((text) => keyOf(unquoted(text))));
  return (cell) => wanted.has(keyOf(cell)) === operator.startsWith('=');
}

/**
 * Keeps the features that meet a condition such as "state=MN,WI" or "population>=5000", in each layer that has its column.
 */
export function filterLayers<Given extends Layer>(layers: readonly Given[], condition: string): Given[] {
  const [, written, operator, value] = CONDITION.exec(condition.trim())?.map((part) => part.trim()) ?? [];
  if (!written)
    throw new InputError(`${quote(condition)} is not a condition`, {
      wayOut: 'Write a column, one of = != < <= > >=, and a value, such as state=MN.',
    });
  const columns = layers.map((layer) => (layer.isGround ? [] : columnsOf(layer)));
  if (!findColumn(columns.flat(), written))
    throw unknownColumn(written, columns.flat(), layerName(layers[layers.length - 1]));
  const passes = testOf(operator, value);
  return layers.map((layer, i) => {
    const column = findColumn(columns[i], written);
    if (column === undefined) return layer;
    const cells = layer.features.map((feature) => cellOf(feature, column));
    const features = layer.features.filter((_, row) => passes(cells[row]));
    if (features.length === 0)
      throw new InputError(`nothing in ${layerName(layer)} has ${condition}`, {
        wayOut: ORDERS[operator] ? undefined : suggestName(value, new Set(cells.map(textOf))),
      });
    const unknown = ORDERS[operator] ? cells.filter(isMissing).length : 0;
    const reason = `${layerName(layer)}: ${condition} left out ${counted(unknown, 'feature')} with no ${column}`;
    return withWarnings({ ...layer, features }, unknown ? [{ reason }] : []);
  });
}
