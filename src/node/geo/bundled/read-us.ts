import { InputError } from '../../../diagnostics/index.js';
import { nearestName, suggestName } from '../../../diagnostics/suggest.js';
import type { MapLayer } from '../../../geo/style/options.js';
import { plainName } from '../../../geo/layers/columns.js';
import { type State, stateNamed, STATES } from '../../../geo/layers/us-states.js';
import { bordersOf, citiesIn, countiesIn, outlinesOf, zipsIn } from './us-data.js';

const CENSUS = 'U.S. Census Bureau';
const GEONAMES = 'Cities: GeoNames (CC BY 4.0)';

const PLACES = {
  cities: { read: citiesIn, credit: GEONAMES, subject: 'cities' },
  zips: { read: zipsIn, credit: CENSUS, subject: 'ZIP codes' },
};
const CELLS = { 'approximate-city-areas': PLACES.cities, 'approximate-zip-areas': PLACES.zips };
const LEVELS = [
  'states',
  'counties',
  'counties-2017',
  'borders',
  ...Object.keys(PLACES),
  ...Object.keys(CELLS),
];

/** These territories are too small to see on a map of the country, so they are drawn only when named. */
const ISLAND_AREAS = ['AS', 'GU', 'MP', 'VI'];

/** The state that a mistyped postal code or name most likely means. */
function nearestState(written: string): State | undefined {
  const typed = plainName(written);
  const nearest = nearestName(
    written,
    STATES.map(({ name }) => name),
  );
  return (
    (typed.length === 2 ? stateNamed(typed[1] + typed[0]) : undefined) ??
    STATES.find(({ name }) => typed.length > 1 && plainName(name).startsWith(typed)) ??
    STATES.find(({ code }) => typed.length < 3 && plainName(code).startsWith(typed.charAt(0))) ??
    STATES.find(({ name }) => name === nearest)
  );
}

/** The states in a list with commas between, or the whole country if there is no list. */
function statesIn(list: string | undefined): State[] {
  if (list === undefined) return STATES.filter(({ code }) => !ISLAND_AREAS.includes(code));
  return list.split(',').map((written) => {
    const state = stateNamed(written);
    if (state) return state;
    const near = nearestState(written);
    throw new InputError(`there is no state ${written}`, {
      wayOut: near
        ? `Did you mean ${near.code} (${near.name})?`
        : 'Give a postal code such as MN, or a name.',
    });
  });
}

/** Reads us, us:MN or us:MN,WI, each with an optional /level. */
export async function readUs(name: string): Promise<MapLayer[]> {
  const [, written, given = 'states'] = /^us(?::([^/]*))?(?:\/(.*))?$/is.exec(name) as (string | undefined)[];
  const level = given.toLowerCase();
  if (!LEVELS.includes(level))
    throw new InputError(`there is no ${name}`, {
      wayOut: suggestName(level.startsWith('zip') ? 'zips' : level, LEVELS),
    });
  const states = statesIn(written);
  const region = written === undefined ? 'United States' : states.map((state) => state.name).join(', ');
  const areas = { name, title: region, credit: CENSUS };
  if (level === 'counties') return [{ ...areas, caption: 'Counties', ...countiesIn(states) }];
  if (level === 'counties-2017') {
    const { features, editions } = countiesIn(states);
    const kept = features.filter((feature) => !editions.some(({ shown }) => shown.includes(feature)));
    return [
      { ...areas, caption: 'Counties', features: [...kept, ...editions.flatMap(({ reserve }) => reserve)] },
    ];
  }
  if (level === 'borders') {
    const features = bordersOf(states);
    if (features.length === 0)
      throw new InputError(`${name} is empty, because a border needs two states that touch`);
    // This width in kilometres is about a pixel on a map of these states.
    const width = 0.7 * Math.sqrt(states.length);
    return [{ name, credit: CENSUS, caption: 'State borders', labels: false, width, features }];
  }
  const outlines = { caption: states.length > 1 ? 'States' : region, features: outlinesOf(states) };
  if (level === 'states') return [{ ...areas, ...outlines }];

  const ground = { name: region, credit: CENSUS, isGround: true, ...outlines };
  const { read, credit, subject } = { ...PLACES, ...CELLS }[level as keyof typeof PLACES];
  const places = read(states);
  const caption = subject[0].toUpperCase() + subject.slice(1);
  if (level in PLACES) {
    const height = level === 'cities' ? 'population' : undefined;
    return [ground, { name, title: `${region}: ${subject}`, caption, credit, height, features: places }];
  }
  const { cellsAround } = await import('./cells.js');
  const features = ground.features.flatMap((state) => cellsAround(places, state));
  const caveat = [credit === CENSUS ? [] : credit, 'Areas are drawn around points'].flat().join('  ·  ');
  return [
    ground,
    { name, title: `${region}: ${subject}, approximate areas`, caption, credit: caveat, features },
  ];
}
