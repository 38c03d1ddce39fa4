// The rings in a list of points that does not say where one ends.
import type { Position } from 'geojson';
import { findContacts } from '../solids/contacts.js';
import { encloses } from '../solids/inside.js';
import { ringFrom } from '../solids/rings.js';

export const isSame = (a: Position, b: Position): boolean => a[0] === b[0] && a[1] === b[1];

/** A new ring starts after each return to the start. */
export function splitRings(points: readonly Position[]): Position[][] {
  const rings: Position[][] = [[]];
  for (const point of points) {
    const ring = rings[rings.length - 1];
    if (ring.length === 1 && isSame(point, ring[0])) continue;
    if (ring.push(point) > 3 && isSame(point, ring[0])) rings.push([]);
  }
  return rings.filter((ring) => ring.length > 0);
}

/** The first point is not returned to, and the rest close a ring: around it, or with nothing left over. */
export function startsAtCentre([first, ...rest]: readonly Position[]): boolean {
  if (rest.length < 4 || rest.some((point) => isSame(point, first))) return false;
  const rings = splitRings(rest);
  const isClosed = (ring: Position[]) => ring.length > 3 && isSame(ring[0], ring[ring.length - 1]);
  return rings.every(isClosed) || (isClosed(rings[0]) && encloses(rings[0].flat(), first[0], first[1]));
}

/** Whether the points close a ring, or could without crossing their own way. */
export function isOutline(points: readonly Position[]): boolean {
  const [ring] = splitRings(startsAtCentre(points) ? points.slice(1) : points);
  return (
    ring.length > 2 && (isSame(ring[0], ring[ring.length - 1]) || findContacts([ringFrom(ring)]).length === 0)
  );
}
