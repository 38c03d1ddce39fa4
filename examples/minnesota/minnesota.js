// Minnesota with its counties, ZIP codes and cities, from an SQLite file.
// node minnesota.js [OUTPUT]: a .png, .html, .glb, .stl or .xaml file.
import { existsSync } from 'node:fs';
import { buildMap } from 'viewport3d/geo';
import { readLayers, saveMap } from 'viewport3d/node';
import { fillDatabase } from './fill-database.js';

const DATABASE = 'minnesota.sqlite';
if (!existsSync(DATABASE)) await fillDatabase(DATABASE, 'MN');

const select = async (query, ...params) => (await readLayers(DATABASE, { query, params }))[0];
const counties = await select('SELECT * FROM boundary_points WHERE kind = ?', 'county');
const zips = await select('SELECT * FROM places WHERE kind = ?', 'zip');
const cities = await select('SELECT * FROM places WHERE kind = ?', 'city');

const map = buildMap(
  [
    {
      ...counties,
      caption: 'Counties',
      height: 16,
      palette: ['#2F6F86', '#357C91', '#2A647C', '#3D889A'],
      outlines: '#70CFEAF0',
      credit: 'U.S. Census Bureau',
    },
    { ...zips, caption: 'ZIP codes', height: 0.8, radius: 1.3, color: '#BFE6EE' },
    {
      ...cities,
      height: 'population',
      maxHeight: 190,
      radius: 3,
      palette: ['#FFF0B8', '#FFB454', '#FF6B57', '#F0407E'],
      credit: 'Cities: GeoNames (CC BY 4.0)',
    },
  ],
  { title: 'Minnesota: counties, ZIP codes and cities', background: '#111B26', view: [0, 42], margin: 0.035 },
);
await saveMap(map, process.argv[2] ?? 'minnesota.png');
