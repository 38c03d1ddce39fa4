// The Census Bureau's 2017 cartographic boundaries at 1:10 million, from the us-atlas package.
import { createRequire } from 'node:module';
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import { InputError } from '../../../diagnostics/index.js';
import { nearestName } from '../../../diagnostics/suggest.js';
import { plainName } from '../../../geo/layers/columns.js';
import type { MapFeature } from '../../../geo/layers/layer.js';

export const loadData = createRequire(import.meta.url);

/** Postal codes in the order of their FIPS codes, from 01. A dash is a code that is not used. */
const POSTAL_CODES = (
  'AL AK - AZ AR CA - CO CT DE DC FL GA - HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK ' +
  'OR PA - RI SC SD TN TX UT VT VA - WA WV WI WY - - - AS - - - - - GU - - MP - - PR - - - - - VI'
).split(' ');

/** Too small to see on a map of the country, and shown only when they are named. */
const ISLAND_AREAS = ['AS', 'GU', 'MP', 'VI'];

export interface State {
  readonly code: string;
  readonly name: string;
}

type Atlas = Topology<Record<string, GeometryCollection<{ name: string }>>>;

const codeOf = (fips: unknown) => POSTAL_CODES[Number(String(fips).slice(0, 2)) - 1];

function allStates(): State[] {
  const { geometries } = (loadData('us-atlas/states-10m.json') as Atlas).objects.states;
  return geometries.map(({ id, properties }) => ({ code: codeOf(id), name: (properties as State).name }));
}

/** By postal code or name, with commas between. With none, the country. */
export function statesNamed(written: string | undefined): State[] {
  const states = allStates();
  if (written === undefined) return states.filter(({ code }) => !ISLAND_AREAS.includes(code));
  return written.split(',').map((each) => {
    const wanted = plainName(each);
    const found = states.find(({ code, name }) => [code, name].map(plainName).includes(wanted));
    if (found) return found;
    const near =
      states.find(({ code }) => wanted.length === 2 && plainName(code) === wanted[1] + wanted[0]) ??
      states.find(({ name }) => wanted.length > 1 && plainName(name).startsWith(wanted)) ??
      states.find(({ code }) => wanted.length < 3 && plainName(code).startsWith(wanted.charAt(0))) ??
      states.find(
        ({ name }) =>
          name ===
          nearestName(
            each,
            states.map((state) => state.name),
          ),
      );
    throw new InputError(`there is no state ${each}`, {
      wayOut: near
        ? `Did you mean ${near.code} (${near.name})?`
        : 'Give a postal code such as MN, or a name.',
    });
  });
}

export function boundariesIn(states: readonly State[], level: 'states' | 'counties'): MapFeature[] {
  const atlas = loadData(`us-atlas/${level}-10m.json`) as Atlas;
  const codes = new Set(states.map(({ code }) => code));
  const geometries = atlas.objects[level].geometries.filter(({ id }) => codes.has(codeOf(id)));
  return feature(atlas, { type: 'GeometryCollection', geometries }).features.map(
    ({ id, geometry, properties }) => ({
      type: 'Feature',
      geometry,
      properties: { name: (properties as State).name, state: codeOf(id), fips: id },
    }),
  );
}
