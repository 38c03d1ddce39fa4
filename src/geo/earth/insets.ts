import { geoConicEqualArea } from 'd3-geo';
import type { Position } from 'geojson';
import { wrapped } from './extent.js';

/** The Earth's mean radius in kilometres. */
export const EARTH_RADIUS = 6371.0088;

// The far parts of the United States, moved next to the rest as in an atlas. Places are in km from the middle.
// prettier-ignore
const PARTS = [
  { name: 'Lower 48', west: -126, east: -66, south: 24, north: 49.5, middle: [-96, 38], parallels: [29.5, 45.5], scale: 1, place: [0, 0] },
  { name: 'Alaska', west: 170, east: 231, south: 50, north: 72, middle: [-154, 62], parallels: [55, 65], scale: 0.35, place: [-1650, -1100] },
  { name: 'Hawaii', west: -179, east: -154, south: 18, north: 29, middle: [-157, 20.5], parallels: [8, 18], scale: 1, place: [-800, -1300] },
  { name: 'Puerto Rico', west: -68.5, east: -64, south: 17, north: 19, middle: [-66, 18], parallels: [8, 18], scale: 1, place: [2000, -1400] },
  { name: 'Marianas', west: 144, east: 147, south: 13, north: 21, middle: [145, 14], parallels: [8, 18], scale: 1, place: [2300, -1000] },
  { name: 'Samoa', west: -172, east: -168, south: -15, north: -11, middle: [-170, -14], parallels: [-18, -8], scale: 1, place: [700, -1450] },
] as const;

/** Returns the index of the part of the United States that holds a position: 0 for the lower 48, or -1 for none. */
export function partAt(position: Position): number {
  const longitude = position[0];
  const latitude = position[1];
  return PARTS.findIndex(
    ({ west, east, south, north }) =>
      latitude >= south &&
      latitude <= north &&
      Math.abs(wrapped(longitude - (west + east) / 2)) <= (east - west) / 2,
  );
}

/** Returns a projection for each part, in the order of `partAt`. */
export function partProjections(): ReturnType<typeof geoConicEqualArea>[] {
  return PARTS.map(({ middle, parallels, scale, place }) =>
    geoConicEqualArea()
      .parallels([...parallels])
      .rotate([-middle[0], 0])
      .center([0, middle[1]])
      .scale(EARTH_RADIUS * scale)
      .reflectY(true)
      .translate([...place]),
  );
}
