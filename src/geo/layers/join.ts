// Adds a table's columns to the features that its rows are about.
import { counted, InputError, type Problem, quote } from '../../diagnostics/input-error.js';
import {
  cellOf,
  columnsOf,
  featureName,
  findColumn,
  isMissing,
  keyOf,
  plainName,
  textOf,
  unknownColumn,
} from './columns.js';
import { numberIn } from '../../scales/cells.js';
import { unitIn } from '../read/units.js';
import { withBothEditions, withFullerEditions } from './editions.js';
import { examplesOf, type Layer, layerName, type MapFeature, withWarnings } from './layer.js';
import { pickRows, type Row, rowError, type Table, tableColumns, tableName } from './table.js';
import { stateNamed } from './us-states.js';
import { conditionColumn, filterLayers, filterTable } from './where.js';
import { choosePairing } from './pairing/choose-pairing.js';
import { type KeySet, keySetOf } from './pairing/keys.js';
import { describePairing, LayerIndex, type Pairing } from './pairing/matching.js';

/** A table's column gets this prefix if the layer has a column of the same name. */
const PREFIX = 'joined_';

/** The Census Bureau's downloads have a second header row, which describes each column in words. */
function withoutSecondHeader(table: Table): Table {
  const isHeader = Object.entries(table.rows.at(0) ?? {}).some(
    ([column, cell]) => plainName(column) === 'geoid' && /^(geography|id)$/i.test(textOf(cell)),
  );
  return isHeader ? pickRows(table, (row) => row > 0) : table;
}

/** The cells that identify a row, for a message. */
function describeRow(table: Table, { pairs }: Pairing, row: number): string {
  const columns = new Set(pairs.map((pair) => pair.table.column));
  return quote([...columns].map((column) => textOf(table.rows[row][column])).join(', '));
}

function ambiguityError(table: Table, pairing: Pairing, row: number): InputError {
  const { layer } = pairing.index;
  const places = pairing.matches[row].slice(0, 4).map((i) => {
    const feature = layer.features[i];
    const details = columnsOf(layer)
      .slice(0, 4)
      .map((column) => textOf(cellOf(feature, column)));
    return `${featureName(feature)} (${details.filter((text) => text !== featureName(feature)).join(' ')})`;
  });
  return rowError(
    table,
    row,
    `${describeRow(table, pairing, row)} could be any of ${counted(pairing.matches[row].length, 'feature')} in ${layerName(layer)}: ${examplesOf(places)}`,
    'Add a column that tells them apart, such as the state or a FIPS code, or end the name in "County" or "city".',
  );
}

function duplicateError(
  table: Table,
  pairing: Pairing,
  row: number,
  earlier: number,
  columns: string[],
): InputError {
  // A column such as the year has fewer different values than the measurements have.
  const variety = (column: string) => new Set(table.rows.map((each) => textOf(each[column]))).size;
  const [column] = columns.sort((a, b) => variety(a) - variety(b));
  const [first, second] = [earlier, row].map((each) => textOf(table.rows[each][column]));
  return rowError(
    table,
    row,
    `${tableName(table)} has two different rows for ${describeRow(table, pairing, row)}: ${column} is ${quote(first)} in one and ${quote(second)} in the other`,
    `Pick one row for each feature with a condition such as --where ${quote(`${column}=${second}`)}, or match on more columns with --on.`,
  );
}

/** Whether a row is blank, as the first row is, or has the sums of two or more rows beneath it, up to one of the `ends` or the table's end. */
function isSubtotal({ rows }: Table, nameColumn: string, row: number, ends: readonly number[]): boolean {
  const filled = (at: number) =>
    Object.keys(rows[at]).filter((each) => each !== nameColumn && !isMissing(rows[at][each]));
  const columns = filled(row);
  if (columns.length === 0) return row > 0 && filled(0).length === 0 && filled(1).length > 0;
  return columns.some((column) => {
    const valueAt = (at: number) => numberIn(textOf(rows[at][column]));
    let sum = 0;
    for (let at = row + 1; at < rows.length; at++) {
      sum += valueAt(at) || 0;
      const isEnd = at > row + 1 && (at + 1 === rows.length || ends.includes(at + 1));
      if (isEnd && Math.abs(sum / valueAt(row) - 1) < 1e-3) return true;
    }
    return false;
  });
}

/**
 * A pivot table lists each state as a heading above its counties, so a row does not say which state it is in. The
 * headings cannot supply the states, because "Washington" or "Iowa" may be a heading or a county.
 */
function checkNoStateHeadings(table: Table, keys: KeySet, { index, pairs, matches }: Pairing): void {
  const { column, names } = pairs[0].table;
  const stateAt = (row: number) => stateNamed(textOf(table.rows[row][column]))?.code;
  if (keys.state || !names || !stateAt(0)) return;
  // A list of cities may start with New York, and have Washington too.
  const mayBeCity = (row: number) => index.isPoint(0) && ['NY', 'WA'].includes(stateAt(row) ?? '');
  const named = [...matches.keys()].filter(stateAt);
  const stateOf = (feature: number) =>
    stateNamed(textOf(cellOf(index.layer.features[feature], 'state')))?.code;
  // A heading such as Washington also matches a county. The rows beneath it then show that it is a heading.
  const leadsOwnRows = (row: number, i: number): boolean => {
    const beneath = matches.slice(row + 1, named.at(i + 1));
    const isElsewhere = (features: readonly number[]) =>
      features.length === 0 || features.some((each) => stateOf(each) === stateAt(row));
    const isAbroad = matches[row].every((feature) => stateOf(feature) !== stateAt(row));
    return isAbroad && beneath.length > 1 && 2 * beneath.filter(isElsewhere).length > beneath.length;
  };
  const headings = named.filter((row, i) =>
    matches[row].length === 0 && !mayBeCity(row)
      ? true
      : isSubtotal(table, column, row, named) || (!mayBeCity(row) && leadsOwnRows(row, i)),
  );
  const misread = headings.find((row) => matches[row].length > 0);
  if (new Set(headings.map(stateAt)).size < 2 && !(headings[0] === 0 && misread !== undefined)) return;
  throw rowError(
    table,
    misread ?? headings[1],
    `the ${column} of ${tableName(table)} has states as headings, so a row could go to a place of the same name in another state`,
    'Give the state a column of its own. In an Excel pivot table, choose Show in Tabular Form and Repeat All Item Labels.',
  );
}

/** Gives each feature at most one row. The result maps a feature's index to its row's index. */
function assignRows(table: Table, pairing: Pairing, warnings: Problem[]): Map<number, number> {
  const { index, pairs, matches } = pairing;
  const valueColumns = tableColumns(table).filter(
    (column) => !pairs.some((pair) => pair.table.column === column),
  );
  // Beside "Baltimore city", a plain "Baltimore" is the county.
  const taken = new Set(matches.filter(({ length }) => length === 1).flat());
  const rowOf = new Map<number, number>();
  const [unmatched, ambiguous, shared]: number[][] = [[], [], []];
  matches.forEach((matched, row) => {
    let features = matched;
    if (index.areDistinct(matched, pairs[0].layer)) {
      features = matched.filter((feature) => !taken.has(feature));
      // Towns in one state may share a name, and no column of the layer tells them apart.
      if (features.length !== 1 && index.isPoint(matched[0])) return ambiguous.push(row);
      if (features.length !== 1) throw ambiguityError(table, pairing, row);
    }
    if (features.length === 0) unmatched.push(row);
    if (features.length > 1 && !index.isGrouping(pairs[0].layer)) shared.push(row);
    for (const feature of features) {
      const earlier = rowOf.get(feature) ?? row;
      rowOf.set(feature, earlier);
      if (earlier === row) continue;
      const differing = valueColumns.filter(
        (each) => textOf(table.rows[row][each]) !== textOf(table.rows[earlier][each]),
      );
      if (differing.length > 0) throw duplicateError(table, pairing, row, earlier, differing);
    }
  });
  if (rowOf.size === 0) throw ambiguityError(table, pairing, ambiguous[0]);

  const target = `${pairs[0].layer.column} in ${layerName(index.layer)}`;
  const warn = (rows: number[], what: string) => {
    const examples = examplesOf(rows.slice(0, 4).map((row) => describeRow(table, pairing, row)));
    const subject = `the ${pairs[0].table.column} of ${counted(rows.length, 'row')}`;
    if (rows.length > 0) warnings.push({ reason: `${tableName(table)}: ${subject} ${what}: ${examples}` });
  };
  warn(unmatched, `matches no ${target}`);
  warn(ambiguous, `could be more than one ${target}, and is left out`);
  warn(shared, `matches more than one ${target}, and gives each the same values`);
  return rowOf;
}

/** The table's columns that are to be added, each with the name that it gets in the layer. */
function addedColumns(
  table: Table,
  keys: KeySet,
  { index, pairs }: Pairing,
  rowOf: ReadonlyMap<number, number>,
  warnings: Problem[],
): [from: string, to: string][] {
  const own = columnsOf(index.layer);
  const columns = tableColumns(table);
  return columns.flatMap((column): [string, string][] => {
    if (column === pairs[0].table.column) return [];
    const clash = findColumn(own, column);
    if (clash === undefined) return [[column, column]];
    if (pairs.some((pair) => pair.table.column === column)) return [];
    const [ours, theirs] = [
      keys.keys.find((key) => key.column === column),
      index.keys.find((key) => key.column === clash),
    ];
    const isSame = ([feature, row]: [number, number]) =>
      ours?.names && theirs
        ? [ours.names[row].full, ours.names[row].short].includes(theirs.values[feature])
        : keyOf(table.rows[row][column]) === keyOf(cellOf(index.layer.features[feature], clash));
    let name = PREFIX + column;
    while (findColumn([...own, ...columns], name)) name = PREFIX + name;
    if (![...rowOf].every(isSame))
      warnings.push({
        reason: `${layerName(index.layer)} keeps its own column ${clash}, so the ${column} of ${tableName(table)} is called ${name}`,
      });
    return [[column, name]];
  });
}

interface Join {
  readonly pairing: Pairing;
  /** The layer that the table is about. */
  readonly target: Layer;
  /** That layer with the table's columns added. */
  readonly joined: Layer;
  /** The features of `joined` that have a row. */
  readonly matched: ReadonlySet<MapFeature>;
}

function joinRows(layers: readonly Layer[], table: Table, on: string | undefined): Join {
  if (table.rows.length === 0) throw new InputError(`${tableName(table)} has no rows`);
  const targets = layers.filter(({ isGround, features }) => !isGround && features.length > 0).reverse();
  const indexes = targets.map((layer) => new LayerIndex(withBothEditions(layer)));
  if (indexes.length === 0) throw new InputError(`there are no features to join ${tableName(table)} to`);
  const keys = keySetOf(tableColumns(table), (column) => table.rows.map((row) => row[column]));
  const pairing = choosePairing(table, keys, indexes, on);
  checkNoStateHeadings(table, keys, pairing);
  const { layer } = pairing.index;
  const warnings: Problem[] = [];
  const rowOf = assignRows(table, pairing, warnings);
  const added = addedColumns(table, keys, pairing, rowOf, warnings);
  const features = layer.features.map((feature, i) => {
    const row = rowOf.get(i);
    const cells = added.map(
      ([from, to]) => [to, row === undefined ? null : (table.rows[row][from] ?? null)] as const,
    );
    return {
      ...feature,
      properties: Object.fromEntries([...Object.entries(feature.properties ?? {}), ...cells]),
    };
  });
  const target = targets[indexes.indexOf(pairing.index)];
  const joinedOf = (given: readonly MapFeature[]) =>
    given.map((feature) => features[layer.features.indexOf(feature)]);
  const editions = layer.editions?.map(({ shown, reserve }) => ({
    shown: joinedOf(shown),
    reserve: joinedOf(reserve),
  }));
  const joined = withFullerEditions(
    { ...target, editions, features: features.slice(0, target.features.length) },
    added.map(([, to]) => to),
  );
  const matched = new Set<MapFeature>([...rowOf.keys()].map((i) => features[i]));
  const isMatched = (feature: MapFeature) => matched.has(feature);
  const inBoth = editions?.find(({ shown, reserve }) => shown.some(isMatched) && reserve.some(isMatched));
  if (inBoth && !pairing.index.isGrouping(pairing.pairs[0].layer))
    warnings.push({
      reason: `${tableName(table)} has rows for areas that were redrawn, such as ${featureName(inBoth.reserve[0])}, and for those that replaced them; the set with more values is drawn`,
    });
  const shownMatches = joined.features.filter(isMatched).length;
  const usedRows = pairing.matches.filter((each) => each.some((feature) => rowOf.has(feature))).length;
  const share = (part: number, all: number, noun: string) =>
    `${part.toLocaleString('en-US')} of ${counted(all, noun)}`;
  const joinSummary = `joined ${tableName(table)} to ${layerName(layer)} on ${describePairing(pairing)}: ${share(usedRows, table.rows.length, 'row')} matched ${share(shownMatches, joined.features.length, 'feature')}`;
  const units = {
    ...layer.units,
    ...Object.fromEntries(added.map(([from, to]) => [to, unitIn(table.units, from)])),
  };
  return { pairing, target, matched, joined: withWarnings({ ...joined, joinSummary, units }, warnings) };
}

/**
 * Adds a table's columns to the layer that the table matches, and describes the join in that layer's `joinSummary`.
 * A join that could give a row to the wrong feature throws an `InputError`.
 * @param on The table's columns to match, with commas between. Each may be KEY=COLUMN, to name the layer's column too.
 * @param where Conditions as for `filterLayers`. A condition on a column of the table picks rows before the join.
 * @example joinTable(await readLayers('us/counties'), await readTable('years.csv'), 'county,state', ['year=2021'])
 */
export function joinTable<Given extends Layer>(
  layers: readonly Given[],
  table: Table,
  on?: string,
  where: readonly string[] = [],
): Given[] {
  const own = layers.flatMap((layer) => (layer.isGround ? [] : columnsOf(layer)));
  const whole = withoutSecondHeader(table);
  const tableColumnOf = (condition: string) => {
    const written = conditionColumn(condition);
    if (findColumn(own, written)) return undefined;
    return (
      findColumn(tableColumns(whole), written) ?? findColumn(tableColumns(whole), written.replace(PREFIX, ''))
    );
  };
  const onRows = where.filter((condition) => tableColumnOf(condition) !== undefined);
  const onLayers = where.filter((condition) => findColumn(own, conditionColumn(condition)));
  const misspelt = where.find((condition) => !onRows.includes(condition) && !onLayers.includes(condition));
  if (misspelt !== undefined)
    throw unknownColumn(conditionColumn(misspelt), [...own, ...tableColumns(whole)], tableName(table));
  const picked = onRows.reduce(
    (rest, condition) =>
      filterTable(rest, condition, tableColumnOf(condition) as string, layers.at(-1)?.missing),
    whole,
  );
  const filtered = onLayers.reduce<Given[]>(filterLayers, [...layers]);
  const { pairing, target, joined, matched } = joinRows(filtered, picked, on);

  // A condition that chooses among a feature's rows, such as a year, leaves every feature on the map. Where each
  // feature has one row, a condition on that row is a condition on the feature.
  const keyColumns = pairing.pairs.map((pair) => pair.table.column);
  const idOf = (row: Row) => keyColumns.map((column) => textOf(row[column])).join('\n');
  const pickedIds = new Set(picked.rows.map(idOf));
  const keepsAll =
    onRows.length === 0 || whole.rows.filter((row) => pickedIds.has(idOf(row))).length > picked.rows.length;
  const features = joined.features.filter((feature) => keepsAll || matched.has(feature));
  return filtered.map((layer) => (layer === target ? { ...layer, ...joined, features } : layer));
}
