// Seeded geography. Runs in pages too.
import { coast } from '../../scenes/boundaries.js';
import { seededRandom, times } from '../../support/random.js';

const SIDE_POINTS = 16;
const [WEST, SOUTH, SPAN] = [10, 44, 6];

/** Regions that tile a square, with ragged shared borders and about so many points in all. */
export function regions(points) {
  const across = Math.max(1, Math.round(Math.sqrt(points / (4 * SIDE_POINTS))));
  const random = seededRandom(5);
  const pointAt = (u, v) => {
    const x = u + 0.1 * Math.sin(7 * v + 3 * Math.round(u)) * Math.sin(Math.PI * v);
    const y = v + 0.1 * Math.sin(9 * u + 5 * Math.round(v)) * Math.sin(Math.PI * u);
    return [WEST + (SPAN * x) / across, SOUTH + (SPAN * y) / across].map((part) => Number(part.toFixed(6)));
  };
  return times(across ** 2, (i) => {
    const [u, v] = [i % across, Math.floor(i / across)];
    const sides = [
      (t) => [u + t, v],
      (t) => [u + 1, v + t],
      (t) => [u + 1 - t, v + 1],
      (t) => [u, v + 1 - t],
    ];
    const ring = sides.flatMap((side) => times(SIDE_POINTS, (step) => pointAt(...side(step / SIDE_POINTS))));
    return { name: `Area ${i}`, value: Math.round(1000 * random()), polygons: [[[...ring, ring[0]]]] };
  });
}

/** Places scattered over the same square. */
export function places(count) {
  const random = seededRandom(9);
  const along = (start) => Number((start + SPAN * random()).toFixed(5));
  return times(count, (i) => ({ name: `Town ${i}`, value: i % 997, point: [along(WEST), along(SOUTH)] }));
}

/** Winding roads over the same square, as GeoJSON. Each is about a twentieth of the square's side long. */
export function roads(count) {
  const random = seededRandom(19);
  const features = places(count).map(({ name, point: [x, y] }) => {
    let heading = 2 * Math.PI * random();
    const coordinates = times(10, () => {
      heading += random() - 0.5;
      return [(x += (SPAN / 200) * Math.cos(heading)), (y += (SPAN / 200) * Math.sin(heading))];
    });
    return { type: 'Feature', properties: { name }, geometry: { type: 'LineString', coordinates } };
  });
  return { type: 'FeatureCollection', features };
}

/** One region with so many square lakes. */
export function lakeland(lakes) {
  const across = Math.ceil(Math.sqrt(lakes));
  const random = seededRandom(3);
  const square = (x, y, side) => [
    [x, y],
    [x + side, y],
    [x + side, y + side],
    [x, y + side],
    [x, y],
  ];
  const cell = SPAN / across;
  const lake = (i) => {
    const [x, y] = [i % across, Math.floor(i / across)].map((place) => cell * (place + 0.1 + 0.4 * random()));
    return square(WEST + x, SOUTH + y, 0.4 * cell).reverse();
  };
  const shore = square(WEST - 0.1, SOUTH - 0.1, SPAN + 0.2);
  return [{ name: 'Lakeland', value: 1, polygons: [[shore, ...times(lakes, lake)]] }];
}

/** One region round most of the square, with a ragged shore of so many points. */
export function island(points) {
  const flat = coast(points, 1);
  const ring = times(points, (i) => [
    WEST + (SPAN * (1 + flat[2 * i])) / 2,
    SOUTH + (SPAN * (1 + flat[2 * i + 1])) / 2,
  ]);
  return [{ name: 'Island', value: 1, polygons: [[[...ring, ring[0]]]] }];
}

export function geoJsonOf(items) {
  const features = items.map(({ polygons, point, ...properties }) => ({
    type: 'Feature',
    properties,
    geometry: point ? { type: 'Point', coordinates: point } : { type: 'MultiPolygon', coordinates: polygons },
  }));
  return { type: 'FeatureCollection', features };
}
