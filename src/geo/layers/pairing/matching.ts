// Finds the features that each row of a table matches, once the columns to compare are known.
import { cellOf, columnsOf, nameColumn, plainName, textOf } from '../columns.js';
import { type Layer, pointsOf } from '../layer.js';
import { isContainerHeader, type Key, type KeySet, keySetOf } from './keys.js';
import { parsePlaceName, type PlaceName } from './place-names.js';

/** A key of the table, and the key of the layer that it is compared with. */
export interface KeyPair {
  readonly table: Key;
  readonly layer: Key;
}

/** In these states, a county code from 510 up is a city that belongs to no county. */
const STATES_WITH_INDEPENDENT_CITIES = ['MD', 'MO', 'NV', 'VA'];
const FIRST_CITY_CODE = 510;

/** A layer's features, ready to be looked up by any of their keys. */
export class LayerIndex implements KeySet {
  readonly keys: readonly Key[];
  readonly state?: Key;
  /** Whether each feature is a county or a city, where its code or its name says. */
  private readonly types: PlaceName['type'][];
  private readonly nameColumn: string | undefined;
  private readonly lookups = new Map<Key, Map<string, number[]>>();

  constructor(readonly layer: Layer) {
    const { features } = layer;
    const { keys, state } = keySetOf(columnsOf(layer), (column) =>
      features.map((each) => cellOf(each, column)),
    );
    this.keys = keys;
    this.state = state;
    this.nameColumn = nameColumn(keys.map(({ column }) => column));
    const county = keys.find(({ kind }) => kind === 'county');
    const areCounties =
      state &&
      county &&
      new Set(county.values.map((code, i) => state.values[i] + code)).size === features.length;
    const nameKeys = keys.filter(({ column, names }) => names && plainName(column).startsWith('name'));
    const mayBeTowns =
      keys.some(({ column }) => column === 'population') &&
      !keys.some(({ column }) => /county|fips|geoid/i.test(column));
    this.types = features.map((_, i) => {
      if (!areCounties)
        return (
          nameKeys.map(({ names }) => names?.[i].type).find(Boolean) ??
          (mayBeTowns && this.isPoint(i) ? 'city' : undefined)
        );
      const isCity =
        STATES_WITH_INDEPENDENT_CITIES.includes(state.values[i]) &&
        Number(county.values[i]) >= FIRST_CITY_CODE;
      return isCity ? 'city' : 'county';
    });
  }

  /** The other spellings of a feature's cell, normalised for comparison. */
  aliasesOf({ column }: Key, feature: number): string[] {
    const { aliases, features } = this.layer;
    if (!aliases) return [];
    const cell = textOf(cellOf(features[feature], column));
    return ((Object.hasOwn(aliases, cell) && aliases[cell]) || []).map((alias) => parsePlaceName(alias).full);
  }

  /** The indexes of the features that have each of the key's values. */
  private lookup(key: Key): Map<string, number[]> {
    const known = this.lookups.get(key);
    if (known) return known;
    const lookup = new Map<string, number[]>();
    key.values.forEach((value, i) => {
      const name = key.names?.[i];
      const isCity = name && (name.type ?? this.types[i]) === 'city';
      const spellings = isCity && name.short !== value ? [value, name.short] : [value];
      for (const each of name && this.layer.aliases
        ? new Set([...spellings, ...this.aliasesOf(key, i)])
        : spellings)
        if (each && !lookup.get(each)?.push(i)) lookup.set(each, [i]);
    });
    this.lookups.set(key, lookup);
    return lookup;
  }

  /** The features whose key equals the row's. A county's name never finds a city, nor a city's name a county. */
  featuresFor({ table, layer }: KeyPair, row: number): readonly number[] {
    const [lookup, name] = [this.lookup(layer), table.names?.[row]];
    const found = lookup.get(table.values[row]);
    const typeOf = (i: number) => layer.names?.[i].type ?? this.types[i];
    if (found) return name?.type === 'county' ? found.filter((i) => typeOf(i) !== 'city') : found;
    if (!name || name.short === name.full) return [];
    // "Baltimore City" may be the city that is called Baltimore, but "Mexico City" is not Mexico.
    return (lookup.get(name.short) ?? []).filter((i) => (typeOf(i) ?? name.type) === 'city');
  }

  /** Whether the key, such as a county's state, puts the features into groups instead of telling them apart. */
  isGrouping(key: Key): boolean {
    if (key.kind === 'county') return false;
    const groups = this.lookup(key).size;
    if (key.kind === 'state' || isContainerHeader(key.column)) return groups < key.values.length;
    return key.column !== this.nameColumn && 2 * groups <= key.values.length;
  }

  /** Whether features that share a key are different places, and not the parts of one place or group. */
  areDistinct(features: readonly number[], key: Key): boolean {
    if (features.length < 2) return false;
    const differIn = (each?: Key) => features.some((i) => each?.values[i] !== each?.values[features[0]]);
    const differInType = features.some((i) => this.types[i] !== this.types[features[0]]);
    if (this.isGrouping(key)) return /county/i.test(key.column) && (differInType || differIn(this.state));
    return (
      this.isPoint(features[0]) ||
      this.keys.some((each) => (each.numbers ?? 'codes') === 'codes' && differIn(each)) ||
      differInType
    );
  }

  /** Whether the feature is a point, and not an area. */
  isPoint(feature: number): boolean {
    return pointsOf(this.layer.features[feature].geometry).length > 0;
  }
}

/** A way to join a table to a layer, and its result. */
export interface Pairing {
  readonly index: LayerIndex;
  /** The first pair finds features, and the others must agree too. */
  readonly pairs: readonly KeyPair[];
  /** For each row, the indexes of the features that it matches. */
  readonly matches: readonly (readonly number[])[];
  /** How many different keys in the table match a feature. */
  readonly matchedKeys: number;
}

/** Matches every row by these pairs, and by its state too if the table and the layer both have states. */
export function pairingOf(table: KeySet, index: LayerIndex, given: readonly KeyPair[]): Pairing {
  const [first] = given;
  const isCode = first.table.numbers !== undefined;
  // A key needs no check against a state that was read from the same code or the same name.
  const isOwnState =
    table.state?.column === first.table.column &&
    (isCode ? first.table.kind === 'value' : !table.state.isPart);
  const hasState = isOwnState || given.some((pair) => pair.table.kind === 'state');
  const pairs =
    table.state && index.state && !hasState ? [...given, { table: table.state, layer: index.state }] : given;
  const agrees = ({ table: ours, layer: theirs }: KeyPair, row: number, feature: number) =>
    ours.values[row] === theirs.values[feature] ||
    index.aliasesOf(theirs, feature).includes(ours.values[row]) ||
    // A code identifies a row that lacks its state, but a name does not.
    (ours.kind === 'state' && (!theirs.values[feature] || (isCode && !ours.values[row])));
  const others = pairs.slice(1);
  const byKey = new Map<string, readonly number[]>();
  const matches = first.table.values.map((_, row) => {
    const name = first.table.names?.[row];
    const isInNamedState = (feature: number) =>
      !name?.state || [name.state, ''].includes(index.state?.values[feature] ?? '');
    const id = [name?.type, name?.state, ...pairs.map((pair) => pair.table.values[row])].join('\n');
    const features =
      byKey.get(id) ??
      index
        .featuresFor(first, row)
        .filter((feature) => isInNamedState(feature) && others.every((pair) => agrees(pair, row, feature)));
    byKey.set(id, features);
    return features;
  });
  return {
    index,
    pairs,
    matches,
    matchedKeys: [...byKey.values()].filter(({ length }) => length > 0).length,
  };
}

/** The pairing as `--on` would be given it, such as "county=name,state=state". */
export function describePairing({ pairs }: Pairing): string {
  return [...new Set(pairs.map(({ table, layer }) => `${table.column}=${layer.column}`))].join(',');
}
