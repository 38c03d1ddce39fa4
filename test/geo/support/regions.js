// Two regions, one with a lake and an island, written in each format by the format's own rules.
import { layerOf, polygon, square } from './shapes.js';

const concave = [
  [-95, 45],
  [-93, 45],
  [-93, 47],
  [-94, 45.875],
  [-95, 47],
  [-95, 45],
];

/** Each is a list of polygons, with counter-clockwise outlines and clockwise holes. */
export const REGIONS = [
  { name: 'West', polygons: [[concave]] },
  {
    name: 'East',
    polygons: [[square(-93, 45, 2), square(-92.5, 45.5, 1).toReversed()], [square(-92.25, 45.75, 0.5)]],
  },
];

export const geoJson = layerOf(
  ...REGIONS.map(({ name, polygons }) => ({
    ...polygon([], { name }),
    geometry: { type: 'MultiPolygon', coordinates: polygons },
  })),
);

const bracket = (items, write) => `(${items.map(write).join(', ')})`;
export const wktOf = ({ polygons }) =>
  `MULTIPOLYGON ${bracket(polygons, (rings) => bracket(rings, (ring) => bracket(ring, (point) => point.join(' '))))}`;

/** name, ring, sequence, latitude, longitude */
export const pointRows = REGIONS.flatMap(({ name, polygons }) =>
  polygons.flat().flatMap((ring, number) => ring.map(([x, y], sequence) => [name, number, sequence, y, x])),
);

const packer =
  (size, method) =>
  (...values) =>
    Buffer.concat(
      values.map((value) => {
        const bytes = Buffer.alloc(size);
        bytes[method](value);
        return bytes;
      }),
    );
const [ints, bigInts, doubles] = [
  packer(4, 'writeInt32LE'),
  packer(4, 'writeInt32BE'),
  packer(8, 'writeDoubleLE'),
];

export function wkbOf({ polygons }) {
  const ringBytes = (ring) => [ints(ring.length), doubles(...ring.flat())];
  const parts = polygons.flatMap((rings) => [
    Buffer.of(1),
    ints(3, rings.length),
    ...rings.flatMap(ringBytes),
  ]);
  return Buffer.concat([Buffer.of(1), ints(6, polygons.length), ...parts]);
}

export function kmlOf(regions = REGIONS) {
  const ring = (points) =>
    `<LinearRing><coordinates>${points.map((point) => `${point},0`).join(' ')}</coordinates></LinearRing>`;
  const area = ([outline, ...holes]) =>
    `<Polygon><outerBoundaryIs>${ring(outline)}</outerBoundaryIs>${holes.map((hole) => `<innerBoundaryIs>${ring(hole)}</innerBoundaryIs>`).join('')}</Polygon>`;
  const marks = regions.map(
    ({ name, polygons }) =>
      `<Placemark><name>${name}</name><MultiGeometry>${polygons.map(area).join('')}</MultiGeometry></Placemark>`,
  );
  return `<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document>${marks.join('')}</Document></kml>`;
}

/** By ESRI's description, in which outlines run clockwise. */
export function shapefileOf(project = (point) => point, regions = REGIONS, column = 'name') {
  const records = regions.map(({ polygons }, i) => {
    const rings = polygons.flat().map((ring) => ring.toReversed().map(project));
    const starts = rings.map((_, ring) => rings.slice(0, ring).flat().length);
    const body = Buffer.concat([
      ints(5),
      doubles(0, 0, 0, 0),
      ints(rings.length, rings.flat().length, ...starts),
      doubles(...rings.flat(2)),
    ]);
    return Buffer.concat([bigInts(i + 1, body.length / 2), body]);
  });
  const body = Buffer.concat(records);
  const shp = Buffer.concat([
    bigInts(9994, 0, 0, 0, 0, 0, 50 + body.length / 2),
    ints(1000, 5),
    Buffer.alloc(64),
    body,
  ]);
  const header = Buffer.alloc(65);
  header.set([3, 99, 1, 1, ...ints(regions.length), 65, 0, 11, 0]);
  header.write(column, 32);
  header.write('C', 43);
  [header[48], header[64]] = [10, 13];
  return {
    shp,
    dbf: Buffer.concat([header, Buffer.from(regions.map(({ name }) => ` ${name.padEnd(10)}`).join(''))]),
  };
}

/** A multipolygon as [MS-SSCLRT] 2.1 lays it out. Geography has latitude first. */
export function sqlServerBytesOf({ polygons }, type) {
  const rings = polygons.flat();
  const points = rings.flat().flatMap(([x, y]) => (type === 'geography' ? [y, x] : [x, y]));
  const figures = rings.flatMap((ring, i) => [
    Buffer.of(polygons.some(([outline]) => outline === ring) ? 2 : 0),
    ints(rings.slice(0, i).flat().length),
  ]);
  const shapes = polygons.flatMap(([outline]) => [ints(0, rings.indexOf(outline)), Buffer.of(3)]);
  return Buffer.concat([
    ...[ints(4326), Buffer.of(1, 4), ints(points.length / 2), doubles(...points)],
    ...[ints(rings.length), ...figures],
    ...[ints(polygons.length + 1, -1, 0), Buffer.of(6), ...shapes],
  ]);
}
