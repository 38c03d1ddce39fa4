import { InputError, type Problem, quote, counted } from '../../diagnostics/input-error.js';
import {
  cellOf,
  columnsOf,
  findColumn,
  isMissing,
  keyOf,
  nameColumn,
  plainName,
  textOf,
  unknownColumn,
} from './columns.js';
import { examplesOf, type Layer, layerName, withWarnings } from './layer.js';
import { type Row, type Table, tableColumns, tableName } from './table.js';

interface Pairing {
  readonly layer: Layer;
  readonly key: string;
  readonly column: string;
  readonly score: number;
}

/** As a key, NA is Namibia or North America. */
const isKey = (cell: unknown) => cell === 'NA' || !isMissing(cell);

function chosen(columns: string[], written: string | undefined): string[] {
  return written === undefined ? columns : [findColumn(columns, written) ?? []].flat();
}

/** Each way to match the table with a layer, best first. */
function pairingsOf(layers: readonly Layer[], table: Table, key?: string, column?: string): Pairing[] {
  const keysIn = (cells: unknown[]) => new Set(cells.filter(isKey).map(keyOf));
  const ours = chosen(tableColumns(table), key).map((name) => ({
    name,
    keys: [...keysIn(table.rows.map((row) => row[name]))],
  }));
  const pairings = layers.toReversed().flatMap((layer) =>
    chosen(columnsOf(layer), column).flatMap((theirs) => {
      const known = keysIn(layer.features.map((feature) => cellOf(feature, theirs)));
      return ours.map(({ name, keys }) => {
        const matches = keys.filter((each) => known.has(each)).length;
        // Among equals, take a column that tells features apart, and then one of the same name.
        const preference =
          known.size / layer.features.length / 2 + (plainName(name) === plainName(theirs) ? 0.25 : 0);
        return { layer, key: name, column: theirs, score: matches && matches + preference };
      });
    }),
  );
  return pairings.sort((a, b) => b.score - a.score);
}

function bestPairing(layers: readonly Layer[], table: Table, name: string, on: string | undefined): Pairing {
  const [key, column] = [on?.split('=')[0].trim(), on?.split('=').at(1)?.trim()];
  if (table.rows.length === 0) throw new InputError(`${name} has no rows`);
  if (key !== undefined && !findColumn(tableColumns(table), key))
    throw unknownColumn(key, tableColumns(table), name);
  const best = pairingsOf(layers, table, key, column).at(0);
  if (!best)
    throw unknownColumn(
      column ?? 'to join on',
      layers.flatMap(columnsOf),
      layerName(layers[layers.length - 1]),
    );
  if (best.score > 0) return best;
  const ours = tableColumns(table).map((each) => `${each} ${quote(textOf(table.rows[0][each]))}`);
  const theirs = columnsOf(best.layer).map(
    (each) => `${each} ${quote(textOf(cellOf(best.layer.features[0], each)))}`,
  );
  throw new InputError(`no key in ${name} matches anything in ${layerName(best.layer)}`, {
    wayOut: `Its first row has ${ours.slice(0, 8).join(', ')}; the first feature has ${theirs.slice(0, 8).join(', ')}.\nName the columns that should match with --on TABLE_COLUMN=LAYER_COLUMN.`,
  });
}

/**
 * Adds a table's columns to the layer that it matches best. `on` is "key" or "key=column": the table's column,
 * and the layer's. Without it, the pair with the most matches is taken.
 */
export function joinTable<Given extends Layer>(layers: readonly Given[], table: Table, on?: string): Given[] {
  const name = tableName(table);
  const candidates = layers.filter((layer) => !layer.isGround);
  const { layer, key, column } = bestPairing(candidates, table, name, on);
  const rows = new Map<string, Row>();
  const matches = new Map<string, number>();
  for (const feature of layer.features) {
    const id = keyOf(cellOf(feature, column));
    matches.set(id, (matches.get(id) ?? 0) + 1);
  }
  const strays: string[] = [];
  table.rows.forEach((row, i) => {
    const id = keyOf(row[key]);
    const earlier = rows.get(id);
    if (!isKey(row[key]) || !matches.has(id)) strays.push(quote(textOf(row[key])));
    else if (!earlier) rows.set(id, row);
    else if (Object.keys(row).some((each) => textOf(row[each]) !== textOf(earlier[each])))
      throw new InputError(`${name} has two different rows for ${key} ${quote(textOf(row[key]))}`, {
        location: table.lines && { file: name, line: table.lines[i], column: 1 },
        wayOut: 'Keep one row for each feature, or match on another column with --on.',
      });
  });

  const warnings: Problem[] = [];
  const target = `${column} in ${layerName(layer)}`;
  if (strays.length > 0)
    warnings.push({
      reason: `${name}: the ${key} of ${counted(strays.length, 'row')} matches no ${target}: ${examplesOf(strays)}`,
    });
  const shared = [...rows.keys()].filter((id) => matches.get(id) !== 1);
  if (shared.length > 0)
    warnings.push({
      reason: `${name}: the ${key} of ${counted(shared.length, 'row')} matches more than one ${target}: ${examplesOf(shared)}`,
    });

  // The table's values replace the layer's own, also where it has none for a feature. Only a name stays.
  const own = columnsOf(layer);
  const naming = nameColumn(own);
  const added = tableColumns(table).flatMap((each) =>
    each === key ? [] : [[findColumn(own, each) ?? each, each]],
  );
  const features = layer.features.map((feature) => {
    const row = rows.get(keyOf(cellOf(feature, column)));
    const cells = added.map(([to, from]): [string, unknown] => [
      to,
      row?.[from] ?? (to === naming ? cellOf(feature, to) : null),
    ]);
    return { ...feature, properties: { ...feature.properties, ...Object.fromEntries(cells) } };
  });
  return layers.map((each) => (each === layer ? withWarnings({ ...each, features }, warnings) : each));
}
