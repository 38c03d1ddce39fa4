// Chooses the columns to join on. Without `--on`, every believable pair of a table column and a layer column is tried,
// and the pair that matches the most keys wins. The choice is refused if another good pair would give a row to a
// different feature, because a wrong join draws a map that looks right.
import { counted, InputError, quote } from '../../../diagnostics/input-error.js';
import { cellOf, columnsOf, featureName, findColumn, plainName, textOf, unknownColumn } from '../columns.js';
import { layerName } from '../layer.js';
import { type Table, tableColumns, tableName } from '../table.js';
import { isContainerHeader, isRankHeader, isStateHeader, type Key, type KeySet } from './keys.js';
import { describePairing, type KeyPair, type LayerIndex, type Pairing, pairingOf } from './matching.js';

/** A table with such a column is about places smaller than a state. */
const SMALL_PLACE_HEADER =
  /^(county|parish|city|town|place|area|location|zip|zcta|tract|fips|geoid)?(name|code|fips)?$/;

const hasSimilarHeaders = ({ table, layer }: KeyPair): boolean => {
  const [short, long] = [table.column, layer.column].map(plainName).sort((a, b) => a.length - b.length);
  return short === long || (short.length > 2 && long.includes(short));
};

/** Row numbers and quantities can be equal by chance, so such a pair gives way to names and codes. */
const isWeak = ({ table, layer }: KeyPair): boolean =>
  [table, layer].some(({ numbers = 'codes' }) => numbers !== 'codes');

/** The pairs of keys that can be compared at all. */
function comparablePairs(table: KeySet, index: LayerIndex): KeyPair[] {
  return table.keys.flatMap((ours) =>
    index.keys
      .filter(({ kind, isPart }) => kind === ours.kind && !(ours.isPart && (isPart || kind === 'state')))
      .map((layer) => ({ table: ours, layer })),
  );
}

/** Whether the pair may be chosen automatically, without `--on`. */
function isBelievable(pair: KeyPair, table: KeySet, index: LayerIndex): boolean {
  const { table: ours, layer: theirs } = pair;
  if (ours.kind !== 'value') return true;
  if (ours.system && theirs.system && ours.system !== theirs.system) return false;
  // States are compared only with states. Washington is also the name of 30 counties.
  const hasStates = ({ keys }: KeySet) => keys.some(({ kind }) => kind === 'state');
  if ([ours, theirs].some(({ column }) => isStateHeader(column)) && hasStates(table) && hasStates(index))
    return false;
  if (ours.numbers && isRankHeader(ours.column) && (isWeak(pair) || /rank/i.test(ours.column))) return false;
  if (!isWeak(pair) || hasSimilarHeaders(pair)) return true;
  const areLong = ours.values.every((value) => !/^\d{1,3}$/.test(value) || value === '0');
  return areLong && [ours, theirs].some(({ numbers }) => numbers === 'codes');
}

/** Whether a row has a feature under the pair. It is a quick test that spares most pairs the full matching. */
const overlaps = (pair: KeyPair, index: LayerIndex): boolean =>
  pair.table.values.some((_, row) => index.featuresFor(pair, row).length > 0);

const isGrouping = ({ index, pairs }: Pairing): boolean => index.isGrouping(pairs[0].layer);
const matchedRows = ({ matches }: Pairing): number => matches.filter(({ length }) => length > 0).length;
const sharedRows = ({ matches }: Pairing): number => matches.filter(({ length }) => length > 1).length;
const isOfficialCode = ({ kind, system }: Key): boolean => kind === 'county' || system !== undefined;

/** The number of matched keys. An official code counts double, and a key that only groups features counts half. */
function scoreOf(pairing: Pairing): number {
  const [pair] = pairing.pairs;
  const isOfficial = (isOfficialCode(pair.table) && !isWeak(pair)) || pair.layer.column === 'iso3';
  const weight = isGrouping(pairing) ? 0.5 : isOfficial ? 2 : 1;
  const tieBreak =
    (isWeak(pair) ? 0 : 0.02) + (hasSimilarHeaders(pair) ? 0.01 : 0) + (isGrouping(pairing) ? 0 : 0.04);
  return pairing.matchedKeys * weight + tieBreak;
}

/** The pairings that match anything, with the best first. */
function ranked(pairings: readonly Pairing[]): Pairing[] {
  return pairings.filter(({ matchedKeys }) => matchedKeys > 0).sort((a, b) => scoreOf(b) - scoreOf(a));
}

/** The first row that the two pairings give to different features, or -1. */
function firstConflict(a: Pairing, b: Pairing): number {
  if (a.index !== b.index || isGrouping(a) || isGrouping(b)) return -1;
  return a.matches.findIndex(
    (features, row) =>
      features.length > 0 &&
      b.matches[row].length > 0 &&
      !features.some((each) => b.matches[row].includes(each)),
  );
}

/** Adds the columns that say where a named place is, and any others that tell apart features with the same key. */
function narrowed(start: Pairing, table: KeySet): Pairing {
  const { index } = start;
  let best = start;
  for (const pair of comparablePairs(table, index)) {
    const isUsed = best.pairs.some((used) => used.table.column === pair.table.column);
    // Beside a code, "Country Name" is the place's own name, whose spelling need not agree.
    const isContainer =
      plainName(pair.layer.column) !== 'name' &&
      start.pairs[0].table.names !== undefined &&
      isContainerHeader(pair.table.column) &&
      hasSimilarHeaders(pair);
    if (isUsed || !(isContainer || sharedRows(best) > 0)) continue;
    if (!isBelievable(pair, table, index) || !overlaps(pair, index)) continue;
    const next = pairingOf(table, index, [...best.pairs, pair]);
    if (isContainer || (sharedRows(next) < sharedRows(best) && matchedRows(next) >= 0.9 * matchedRows(best)))
      best = next;
  }
  return best;
}

function conflictError(table: Table, pairings: readonly [Pairing, Pairing]): InputError {
  const row = firstConflict(...pairings);
  const lines = pairings.map((pairing) => {
    const { index, pairs, matches } = pairing;
    const key = quote(textOf(table.rows[row][pairs[0].table.column]));
    const feature = featureName(index.layer.features[matches[row][0]]) || `feature ${matches[row][0] + 1}`;
    return `  --on ${describePairing(pairing)} matches ${counted(matchedRows(pairing), 'row')}, and gives the row with ${key} to ${feature}`;
  });
  return new InputError(
    `${tableName(table)} can be joined to ${layerName(pairings[0].index.layer)} in two ways that disagree`,
    { wayOut: [...lines, 'Correct the row, or choose one of the two.'].join('\n') },
  );
}

function automaticPairing(table: Table, keys: KeySet, indexes: readonly LayerIndex[]): Pairing | undefined {
  const hasSmallPlaces = ({ pairs }: Pairing) =>
    keys.keys.some(
      ({ column, values }) =>
        column !== pairs[0].table.column &&
        !keys.keys.some((key) => key.column === column && key.kind === 'state' && !key.isPart) &&
        SMALL_PLACE_HEADER.test(plainName(column)) &&
        !values.every((value) => /^\d{0,2}$/.test(value)),
    );
  const spreadsOverState = (pairing: Pairing) =>
    pairing.pairs[0].table.kind === 'state' &&
    (isGrouping(pairing) || pairing.index.keys.some(({ kind }) => kind === 'county'));
  const all = ranked(
    indexes.flatMap((index) =>
      comparablePairs(keys, index)
        .filter((pair) => isBelievable(pair, keys, index) && overlaps(pair, index))
        .map((pair) => pairingOf(keys, index, [pair])),
    ),
    // A county whose name matches nothing must not give its value to its whole state.
  ).filter((pairing) => !(spreadsOverState(pairing) && hasSmallPlaces(pairing)));
  const strong = all.find((pairing) => !isWeak(pairing.pairs[0]) && !isGrouping(pairing));
  const candidates = all.filter(
    (pairing) => !strong || !isWeak(pairing.pairs[0]) || firstConflict(strong, pairing) < 0,
  );
  const best = candidates.at(0);
  if (!best) return undefined;

  const columnOf = ({ pairs }: Pairing) => pairs[0].table.column;
  const isBestForColumn = (pairing: Pairing) =>
    candidates.find((each) => columnOf(each) === columnOf(pairing)) === pairing;
  const rival = candidates.find(
    (pairing) =>
      2 * pairing.matchedKeys >= best.matchedKeys &&
      (isBestForColumn(pairing) || scoreOf(pairing) === scoreOf(best)) &&
      firstConflict(best, pairing) >= 0,
  );
  if (rival) throw conflictError(table, [best, rival]);

  // Neighbouring states share some county names, so a few matches by name alone are no sign of the right layer.
  const { layer } = best.index;
  const isCertain =
    best.pairs.length > 1 || best.pairs[0].table.kind === 'state' || isOfficialCode(best.pairs[0].table);
  if (
    !isCertain &&
    2 * matchedRows(best) < table.rows.length &&
    2 * new Set(best.matches.flat()).size < layer.features.length
  )
    throw new InputError(
      `only ${matchedRows(best)} of the ${counted(table.rows.length, 'row')} in ${tableName(table)} match ${layerName(layer)}, so the table may be about other places`,
      { wayOut: `If those rows are the right ones, say so with --on ${describePairing(best)}.` },
    );
  return narrowed(best, keys);
}

function requestedPairing(
  table: Table,
  keys: KeySet,
  indexes: readonly LayerIndex[],
  on: string,
): Pairing | undefined {
  const columns = tableColumns(table);
  const layerColumns = indexes.flatMap(({ layer }) => columnsOf(layer));
  const hasCommaInName = columns.some((column) => column.includes(',') && column === on.split('=')[0]);
  const parts = (hasCommaInName ? [on] : on.split(',')).map((part) => {
    const [written, target] = part.split('=').map((name) => name.trim()) as [string, string?];
    const column = findColumn(columns, written);
    if (column === undefined) throw unknownColumn(written, columns, tableName(table));
    if (target !== undefined && !findColumn(layerColumns, target))
      throw unknownColumn(target, layerColumns, layerName(indexes[0].layer));
    return { column, target };
  });
  const pairings = indexes.flatMap((index) => {
    const chosen = parts.flatMap(({ column, target }) => {
      const targetColumn = target && findColumn(columnsOf(index.layer), target);
      const pairs = comparablePairs(keys, index).filter(
        (pair) =>
          pair.table.column === column &&
          (!target || pair.layer.column === targetColumn) &&
          overlaps(pair, index),
      );
      const believable = pairs.filter((pair) => isBelievable(pair, keys, index));
      // Each part is scored alone here, without the state that another part may supply.
      const alone = (believable.length > 0 ? believable : pairs).map((pair) =>
        pairingOf({ keys: [] }, index, [pair]),
      );
      return ranked(alone).slice(0, 1);
    });
    if (chosen.length < parts.length) return [];
    const narrowestFirst = chosen.sort((a, b) => Number(isGrouping(a)) - Number(isGrouping(b)));
    return pairingOf(
      keys,
      index,
      narrowestFirst.map(({ pairs }) => pairs[0]),
    );
  });
  return ranked(pairings).at(0);
}

/** The way to join the table to one of the layers, which are given from the top down. */
export function choosePairing(
  table: Table,
  keys: KeySet,
  indexes: readonly LayerIndex[],
  on: string | undefined,
): Pairing {
  const pairing =
    on === undefined ? automaticPairing(table, keys, indexes) : requestedPairing(table, keys, indexes, on);
  if (pairing) return pairing;
  const { layer } = indexes[0];
  const sample = (columns: string[], cellIn: (column: string) => unknown) =>
    columns
      .slice(0, 8)
      .map((column) => `${column} ${quote(textOf(cellIn(column)))}`)
      .join(', ');
  const row = sample(tableColumns(table), (column) => table.rows[0][column]);
  const feature = sample(columnsOf(layer), (column) => cellOf(layer.features[0], column));
  throw new InputError(`no key in ${tableName(table)} matches anything in ${layerName(layer)}`, {
    wayOut: `The first row has ${row}; the first feature has ${feature}.\nName the columns that should match with --on TABLE_COLUMN=LAYER_COLUMN.`,
  });
}
