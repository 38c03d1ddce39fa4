import type { Position } from 'geojson';

/** A bounding box in degrees. `east` is above 180 for an extent that crosses the antimeridian. */
export interface EarthExtent {
  readonly west: number;
  readonly south: number;
  readonly east: number;
  readonly north: number;
}

/** Brings a longitude into the range from -180 to 180. */
export function wrapped(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

/**
 * Returns the narrowest extent that holds the rings and points. Edges go the short way round. It marks each degree of
 * longitude that they touch, and leaves out the widest gap between the marks.
 */
export function extentOf(rings: readonly (readonly Position[])[], points: Iterable<Position>): EarthExtent {
  const wests = new Float64Array(360).fill(Infinity);
  const easts = new Float64Array(360).fill(-Infinity);
  const mark = (longitude: number): void => {
    const within = wrapped(longitude);
    const degree = Math.min(Math.floor(within + 180), 359);
    if (within < wests[degree]) wests[degree] = within;
    if (within > easts[degree]) easts[degree] = within;
  };
  let [south, north] = [Infinity, -Infinity];
  for (const point of points) {
    mark(point[0]);
    south = Math.min(south, point[1]);
    north = Math.max(north, point[1]);
  }
  for (const line of rings) {
    for (let i = 0; i < line.length; i++) {
      const longitude = line[i][0];
      mark(longitude);
      const step = wrapped(line[i + 1 < line.length ? i + 1 : 0][0] - longitude);
      for (let passed = 1; passed < Math.abs(step); passed++) mark(longitude + passed * Math.sign(step));
      south = Math.min(south, line[i][1]);
      north = Math.max(north, line[i][1]);
    }
  }
  const used = [...wests.keys()].filter((degree) => wests[degree] < Infinity);
  let best = { west: -180, east: 180 };
  used.forEach((degree, i) => {
    const previous = used.at(i - 1) ?? degree;
    const [west, east] = [wests[degree], easts[previous] + (i > 0 ? 360 : 0)];
    if (east - west < Math.min(best.east - best.west, 358)) best = { west, east };
  });
  return { ...best, south, north };
}
