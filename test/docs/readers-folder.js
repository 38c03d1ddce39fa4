// The files that the manual's samples speak of.
import { mkdirSync, symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import sqlite from 'node-sqlite3-wasm';
import { animate, RICH_GLB } from '../formats/gltf-samples.js';
import { panorama, radianceFile } from '../lighting/support.js';
import { binaryStl, obj, squareGlb } from '../formats/support.js';
import { pointRows, REGIONS, shapefileOf } from '../geo/support/regions.js';
import { flatImage, NAMESPACES, workspace } from '../support/workspace.js';
import { PROJECT, read, samplesOf } from './samples.js';

/** XAML that begins with a file's name in a comment is that file. */
const shownFiles = samplesOf('xml').flatMap(({ code }) => {
  const name = /^<!-- (\S+\.xaml) -->/.exec(code)?.[1];
  return name ? [[name, code]] : [];
});

function zippedShapefile(column, values) {
  const regions = REGIONS.map((region, i) => ({ ...region, name: values[i] }));
  const { shp, dbf } = shapefileOf(undefined, regions, column);
  return zipSync({ 'a.shp': shp, 'a.dbf': dbf });
}

const featureOf = (type, coordinates, properties) =>
  JSON.stringify({ type: 'Feature', properties, geometry: { type, coordinates } });

const cube = read('examples/cube.xaml');
const [brown, red] = ['brown', 'red'].map((color) => flatImage(color, 64, 48));
const FILES = {
  ...Object.fromEntries(shownFiles),
  'cube.xaml': cube,
  'scene.xaml': cube,
  'teapot.xaml': cube,
  'house.xaml': cube.replace('<ModelVisual3D>', '<ModelUIElement3D x:Name="door" /><ModelVisual3D>'),
  'window.xaml': cube,
  'MainWindow.xaml': cube,
  'scenes/a.xaml': cube,
  'scenes/b.xaml': cube,
  'chart.xaml': read('examples/bar-chart.xaml'),
  'cuboid.xaml': read('test/rules/mesh/cuboids-white-light.xaml'),
  'form.xaml': `<TextBox ${NAMESPACES} x:Name="title" Width="120" Height="30" />`,
  'wood.jpg': await brown.clone().jpeg().toBuffer(),
  'before.jpg': await brown.clone().jpeg().toBuffer(),
  'after.jpg': await red.clone().jpeg().toBuffer(),
  'brick.png': await red.clone().png().toBuffer(),
  'window.png': await red.clone().png().toBuffer(),
  'NotoSansSC-Regular.otf': read('fonts/selawik-300-normal.ttf', null),
  'verdana.ttf': read('fonts/selawik-400-normal.ttf', null),
  'part.stl': binaryStl(),
  'chair.obj': obj(),
  'robot.glb': await squareGlb(({ document }) => document.getRoot().listNodes()[0].setName('Head')),
  'shoe.glb': RICH_GLB,
  'ring.glb': RICH_GLB,
  'room.glb': await squareGlb(({ document, scene }) =>
    scene.addChild(
      document.createNode().setTranslation([0, 0, 5]).setCamera(document.createCamera('Kitchen')),
    ),
  ),
  'fox.glb': await squareGlb((parts) =>
    animate(parts, parts.node, 'translation', [0, 1], [0, 0, 0, 1, 0, 0], { name: 'Run' }),
  ),
  'sunset.hdr': radianceFile(panorama(16, () => [1, 0.5, 0.2])),
  'room.xaml': cube,
  'MainWindow.ts': 'export const title: string = "Demo";',
  'years.csv': 'county,state,year,rate\nPolk,MN,2020,1\nPolk,MN,2021,2\nPolk,IA,2021,3\n',
  'rates.csv': 'fips,rate\n27053,3.1\n27123,4.2\n',
  'gdp.csv': 'Country Code,2023\nFRA,3.05\nKOR,1.71\nWLD,106\n',
  'stores.csv': 'lat,lon,sales\n45,-93,10\n45.01,-93,20\n40,-100,5\n',
  'cars.csv': 'Weight,Power,Price,Fuel\n1200 kg,70,"$21,000",Petrol\n1900 kg,150,"$43,500",Electric\n',
  'buildings.geojson': featureOf(
    'Polygon',
    [
      [
        [-93, 45],
        [-92.999, 45],
        [-93, 45.001],
      ],
    ],
    { height: '12 m', min_height: 3, use: 'home' },
  ),
  'streets.geojson': featureOf(
    'LineString',
    [
      [-93.001, 45],
      [-93, 45.002],
    ],
    { class: 'lane' },
  ),
  'flights.geojson': featureOf(
    'LineString',
    [
      [139.7, 35.6],
      [-118.4, 33.9],
    ],
    { airline: 'A' },
  ),
  'cb_2020_27_place_500k.zip': zippedShapefile('ALAND', ['100', '250']),
  'cb_2020_us_zcta520_500k.zip': zippedShapefile('ZCTA5CE20', ['55401', '10001']),
};

/** A workspace with those files, the examples, and the package installed. */
export function readersFolder(more = {}) {
  const folder = workspace({ ...FILES, ...more });
  mkdirSync(folder.path('node_modules'));
  symlinkSync(fileURLToPath(PROJECT), folder.path('node_modules/viewport3d'), 'junction');
  for (const name of ['data', 'dist', 'examples', 'fonts'])
    symlinkSync(fileURLToPath(new URL(name, PROJECT)), folder.path(name), 'junction');
  const database = new sqlite.Database(folder.path('places.sqlite'));
  database.exec("BEGIN; CREATE TABLE points (name, ring, sequence, latitude, longitude, state DEFAULT 'MN')");
  for (const row of pointRows) database.run("INSERT INTO points VALUES (?, ?, ?, ?, ?, 'MN')", row);
  database.exec('COMMIT');
  database.close();
  return folder;
}
