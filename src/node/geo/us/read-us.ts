import { InputError } from '../../../diagnostics/index.js';
import { suggestName } from '../../../diagnostics/suggest.js';
import type { MapLayer } from '../../../geo/style/options.js';
import { boundariesIn, statesNamed } from './atlas.js';
import { citiesIn, zipsIn } from './places.js';

const CENSUS = 'U.S. Census Bureau';
const GEONAMES = 'Cities: GeoNames (CC BY 4.0)';

const PLACES = {
  cities: { read: citiesIn, credit: GEONAMES, subject: 'cities' },
  zips: { read: zipsIn, credit: CENSUS, subject: 'ZIP codes' },
};
const CELLS = { 'approximate-city-areas': PLACES.cities, 'approximate-zip-areas': PLACES.zips };
const LEVELS = ['states', 'counties', ...Object.keys(PLACES), ...Object.keys(CELLS)];

/** Reads us, us:MN or us:MN,WI, each with an optional /level. */
export async function readUs(name: string): Promise<MapLayer[]> {
  const [, written, given = 'states'] = /^us(?::([^/]*))?(?:\/(.*))?$/is.exec(name) as (string | undefined)[];
  const level = given.toLowerCase();
  if (!LEVELS.includes(level))
    throw new InputError(`there is no ${name}`, {
      wayOut: suggestName(level.startsWith('zip') ? 'zips' : level, LEVELS),
    });
  const states = statesNamed(written);
  const region = written === undefined ? 'United States' : states.map((state) => state.name).join(', ');
  if (level === 'states' || level === 'counties')
    return [{ name, title: region, credit: CENSUS, features: boundariesIn(states, level) }];

  const ground = { name: region, credit: CENSUS, isGround: true, features: boundariesIn(states, 'states') };
  const { read, credit, subject } = { ...PLACES, ...CELLS }[level as keyof typeof PLACES];
  const places = read(ground.features);
  if (level in PLACES) {
    const height = level === 'cities' ? 'population' : undefined;
    return [ground, { name, title: `${region}: ${subject}`, credit, height, features: places }];
  }
  const { cellsAround } = await import('./cells.js');
  const features = ground.features.flatMap((state) => cellsAround(places, state));
  const caveat = [credit === CENSUS ? [] : credit, 'Areas are drawn around points'].flat().join('  ·  ');
  return [ground, { name, title: `${region}: ${subject}, approximate areas`, credit: caveat, features }];
}
