// A city block: floors stand at their true heights and are coloured by use, among streets, a river and a park.
// node city-block.js [OUTPUT]. The town is invented, and is laid out here in metres east and north of a corner.
import { buildMap } from 'viewport3d/geo';
import { saveMap } from 'viewport3d/node';

const feature = (type, coordinates, properties = {}) => ({
  type: 'Feature',
  properties,
  geometry: { type, coordinates },
});
const box = (x, y, width, depth) => [
  [x, y],
  [x + width, y],
  [x + width, y + depth],
  [x, y + depth],
];
const steps = (count, at) => Array.from({ length: count }, (_, i) => at(i));
const oval = (x, y, east, north) =>
  steps(40, (i) => [x + east * Math.cos((i * Math.PI) / 20), y + north * Math.sin((i * Math.PI) / 20)]);

/** A feature for each floor, from the ground up. `uses` says how many floors each use takes. */
function building(rings, uses, level = 0) {
  return Object.entries(uses).flatMap(([use, floors]) =>
    steps(floors, () => {
      const base = level;
      level += use === 'Shops' ? 5 : 3.5;
      return feature('Polygon', rings, { Use: use, base, 'above the street': level });
    }),
  );
}

const floors = [
  building([box(12, 112, 72, 66), box(26, 126, 44, 38)], { Shops: 1, Homes: 5 }),
  building([box(108, 112, 76, 66)], { Shops: 2 }),
  building([box(112, 142, 32, 32)], { Offices: 13, Hotel: 6 }, 10),
  building([box(117, 147, 22, 22)], { Hotel: 3 }, 76.5),
  building([oval(166, 132, 13, 15)], { Offices: 4, Homes: 9 }, 10),
  building([box(12, 62, 30, 28)], { Parking: 3, Offices: 6 }),
  building([box(52, 62, 32, 28)], { Shops: 1, Hotel: 5 }),
  steps(6, (i) => building([box(12 + 12 * i, 14, 11.4, 20)], { Shops: 1, Homes: 2 + ((i * i) % 3) })).flat(),
  building([box(252, 112, 26, 26)], { Shops: 1, Homes: 7 }),
  building([box(252, 150, 26, 28)], { Parking: 2, Homes: 9 }),
  building(
    [
      [
        [250, 16],
        [280, 16],
        [280, 88],
        [262, 88],
        [262, 36],
        [250, 36],
      ],
    ],
    { School: 3 },
  ),
].flat();

const line = (name, width, points) => feature('LineString', points, { name, width });
const streets = [
  line('Bridge Street', 12, [
    [6, 101],
    [284, 101],
  ]),
  line('Market Street', 12, [
    [96, 6],
    [96, 184],
  ]),
  line('Mill Lane', 7, [
    [4, 48],
    [96, 48],
  ]),
];
const bank = (x) => steps(39, (i) => [x + 10 * Math.sin(i / 6), 5 * i]);
const river = feature('Polygon', [[...bank(205), ...bank(231).reverse()]]);
const paths = [
  line(
    'Park Walk',
    2.5,
    steps(21, (i) => [109 + 3.9 * i, 51 + 14 * Math.sin(i / 3.2)]),
  ),
];
const trees = [
  ...steps(30, (i) => [
    148 + 6.2 * Math.sqrt(i + 2) * Math.cos(2.4 * i),
    51 + 6.2 * Math.sqrt(i + 2) * Math.sin(2.4 * i),
  ]).filter(([x, y]) => Math.abs(y - 51 - 14 * Math.sin((x - 109) / 12.5)) > 6),
  ...bank(200).filter(([, y]) => y % 15 === 10 && y !== 100 && y < 190),
].map((point) => feature('Point', point));

// Plain x and y are taken to be in the unit of the heights. With latitudes and longitudes, leave out `isPlanar`.
const layer = (caption, features, style) => ({ caption, features, isPlanar: true, labels: false, ...style });
const map = buildMap(
  [
    layer('Pavement', [feature('Polygon', [box(0, 0, 290, 190)])], { color: '#E7E3DA' }),
    layer('Park', [feature('Polygon', [box(108, 12, 80, 78)])], { color: '#C9E0AE', outlines: false }),
    layer('River', [river], { color: '#9CC8E2', outlines: false }),
    layer('Path', paths, { color: '#F7F1DF', width: 'width' }),
    layer('Streets', streets, { color: '#AEB2B9', width: 'width' }),
    layer('Trees', trees, { color: '#6FAF6B', height: 6, heightUnit: 'm', radius: 2.6, bevel: 1.6 }),
    layer('Floors', floors, { color: 'Use', base: 'base', height: 'above the street' }),
  ],
  {
    title: 'Riverside, floor by floor',
    palette: '#EFC88B,#A58BC4,#6C9BC9,#8A7F78,#5DB5A4,#E07A66',
    margin: 0.03,
  },
);
await saveMap(map, process.argv[2] ?? 'city-block.png', { size: '1200x800' });
