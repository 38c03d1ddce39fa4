// The `world` source: every country, or those that are named.
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import { InputError } from '../../../diagnostics/index.js';
import { nearestName } from '../../../diagnostics/suggest.js';
import { featureOf, type Layer } from '../../../geo/layers/layer.js';
import { parsePlaceName } from '../../../geo/layers/pairing/place-names.js';
import type { MapLayer } from '../../../geo/style/options.js';
import { readData } from './read-data.js';

type Country = Record<'iso2' | 'iso3' | 'iso_numeric', string | null> & { name: string };
type Atlas = Topology<{ countries: GeometryCollection<Country> }> & Required<Pick<Layer, 'aliases'>>;

/** Antarctica would fill much of a map of the world, and tables seldom have it, so it is drawn only when named. */
const ANTARCTICA = 'ATA';
/** A name has at most this many parts with commas between, as "Korea, Rep." has two. */
const MAX_NAME_PARTS = 3;

const comparable = (text: string) => parsePlaceName(text.trim().replace(/^0+(?=\d)/, '')).full;

/** The countries in a list of names and codes with commas between. */
function countriesIn(list: string, countries: readonly Country[], aliases: Atlas['aliases']): Set<Country> {
  const spellings = new Map(
    countries.flatMap((country) =>
      Object.values(country)
        .flatMap((cell) => (cell ? [cell, ...(aliases[cell] ?? [])] : []))
        .map((spelling) => [spelling, country] as const),
    ),
  );
  const known = new Map([...spellings].map(([spelling, country]) => [comparable(spelling), country]));
  const found = new Set<Country>();
  const parts = list.split(',');
  while (parts.length > 0) {
    const countryOf = (count: number) => known.get(comparable(parts.slice(0, count).join()));
    let count = Math.min(MAX_NAME_PARTS, parts.length);
    // A comma may be part of a name only if the text after it names no country, or else the US and A make USA.
    while (
      count > 1 &&
      (!countryOf(count) || parts.slice(0, count).every((part) => known.has(comparable(part))))
    )
      count--;
    const country = countryOf(count);
    if (!country) {
      const names = [...spellings.keys()].filter(({ length }) => length > 3);
      const near = spellings.get(nearestName(parts[0], names) ?? '');
      throw new InputError(`there is no country ${parts[0].trim() || 'without a name'}`, {
        wayOut: near
          ? `Did you mean ${near.name}?`
          : 'Give an English name, or an ISO code such as FR, FRA or 250.',
      });
    }
    found.add(country);
    parts.splice(0, count);
  }
  return found;
}

/** Reads world, world:FRA or world:France,Germany, each with an optional /countries. */
export function readWorld(name: string): MapLayer[] {
  const [, list, level] = /^world(?::([^/]*))?(?:\/(.*))?$/is.exec(name) as (string | undefined)[];
  if (level !== undefined && level.toLowerCase() !== 'countries')
    throw new InputError(`there is no ${name}`, {
      wayOut: 'Only whole countries are bundled. Name them as in world:FRA or world:France,Germany.',
    });
  const atlas = readData('world') as Atlas;
  const { aliases, objects } = atlas;
  const all = objects.countries.geometries.map(({ properties }) => properties as Country);
  const wanted =
    list === undefined
      ? new Set(all.filter(({ iso3 }) => iso3 !== ANTARCTICA))
      : countriesIn(list, all, aliases);
  const geometries = objects.countries.geometries.filter((_, i) => wanted.has(all[i]));
  const features = feature(atlas, { type: 'GeometryCollection', geometries }).features.map(
    ({ geometry, properties }) => featureOf(geometry, properties),
  );
  const title = wanted.size <= 4 ? [...wanted].map((country) => country.name).join(', ') : undefined;
  const caption = wanted.size > 1 ? 'Countries' : title;
  return [{ name, title, caption, credit: 'Natural Earth', aliases, features }];
}
