// Reads the files in data/ as features. tools/make-us-data.js writes those files.
import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import { featureOf, type MapFeature } from '../../../geo/layers/layer.js';
import { type State, stateNumbered } from '../../../geo/layers/us-states.js';
import { packageFile } from '../../package-files.js';

type Atlas = Topology<Record<string, GeometryCollection<{ name: string }>>>;
type CityRow = [
  name: string,
  stateCode: string,
  population: number | null,
  longitude: number,
  latitude: number,
];
type ZipRow = [zip: string, stateFips: string, longitude: number, latitude: number];

function readData(name: string): unknown {
  const file = packageFile(`data/us-${name}.json.br`);
  return JSON.parse(brotliDecompressSync(readFileSync(file)).toString());
}

/** The outlines of these states, or of their counties. */
export function boundariesIn(states: readonly State[], level: 'states' | 'counties'): MapFeature[] {
  const atlas = readData(level) as Atlas;
  const stateOf = (fips: unknown) => stateNumbered(Number(String(fips).slice(0, 2))) as State;
  const geometries = atlas.objects[level].geometries.filter(({ id }) => states.includes(stateOf(id)));
  return feature(atlas, { type: 'GeometryCollection', geometries }).features.map(
    ({ id, geometry, properties }) =>
      featureOf(geometry, { name: properties.name, state: stateOf(id).code, fips: id }),
  );
}

/** Places of about 1,000 people or more, the largest first. */
export function citiesIn(states: readonly State[]): MapFeature[] {
  const codes = new Set(states.map(({ code }) => code));
  return (readData('cities') as CityRow[])
    .filter(([, state]) => codes.has(state))
    .map(([name, state, population, ...coordinates]) =>
      featureOf({ type: 'Point', coordinates }, { name, state, population }),
    );
}

/** A point inside each ZIP Code Tabulation Area. */
export function zipsIn(states: readonly State[]): MapFeature[] {
  const codes = new Map(states.map(({ fips, code }) => [fips, code]));
  return (readData('zips') as ZipRow[])
    .filter(([, fips]) => codes.has(fips))
    .map(([zip, fips, ...coordinates]) =>
      featureOf({ type: 'Point', coordinates }, { zip, state: codes.get(fips) }),
    );
}
