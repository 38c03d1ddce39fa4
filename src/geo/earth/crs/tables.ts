// Look-ups in the bundled tables of coordinate systems and datums.
import { gunzipSync, strFromU8, strToU8 } from 'fflate';
import { plainName } from '../../layers/columns.js';
import { DATUMS, SYSTEMS } from './packed-tables.js';

/** A Helmert transformation to WGS 84, with the area in degrees where it applies and its accuracy in metres. */
export type DatumShift = readonly [
  west: number,
  south: number,
  east: number,
  north: number,
  accuracy: number,
  ...towgs84: number[],
];

interface SystemTable {
  /** Well-known text with a # in place of each parameter's value. */
  readonly templates: readonly string[];
  readonly systems: Partial<Record<number, [template: number, ...values: number[]]>>;
}

const unpacked = new Map<string, unknown>();

function unpack(table: string): unknown {
  if (!unpacked.has(table))
    unpacked.set(table, JSON.parse(strFromU8(gunzipSync(strToU8(atob(table), true)))));
  return unpacked.get(table);
}

/** Returns the well-known text of an EPSG or Esri code. */
export function wktOfCode(code: number): string | undefined {
  const { templates, systems } = unpack(SYSTEMS) as SystemTable;
  if (!systems[code]) return undefined;
  const [template, ...values] = systems[code];
  return templates[template].replaceAll('#', () => String(values.shift()));
}

/** Esri puts D_ before a datum's name. The plus sign tells CH1903+ from CH1903. */
const datumKey = (name: string) => plainName(name.replace(/^D_| ensemble$/gi, '').replace('+', 'plus'));

/** Returns the shifts of the datum that has the first known name, or none. */
export function shiftsOfDatum(names: readonly string[]): readonly DatumShift[] {
  const datums = unpack(DATUMS) as { names: string[]; shifts: DatumShift[] }[];
  const named = (key: string) => datums.find((datum) => datum.names.some((name) => datumKey(name) === key));
  for (const name of names) {
    const datum = named(datumKey(name));
    if (datum) return datum.shifts;
  }
  return [];
}
