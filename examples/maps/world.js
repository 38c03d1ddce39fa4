// A world map: a table is joined by the countries' names, and coloured by breaks that are given.
// node world.js [OUTPUT]. The figures are Gapminder's (gapminder.org, CC BY 4.0), from vega-datasets, and are rounded.
import { buildMap, joinTable } from 'viewport3d/geo';
import { readLayers, readTable, saveMap } from 'viewport3d/node';

const table = await readTable(new URL('life-expectancy.csv', import.meta.url));
const [countries] = joinTable(await readLayers('world'), table);
const map = buildMap(
  { ...countries, credit: 'Gapminder (CC BY 4.0)  ·  Natural Earth' },
  {
    title: 'How long people live',
    color: 'Life expectancy in years',
    classes: [55, 60, 65, 70, 75, 80],
    palette: 'viridis_r',
    labels: false,
    margin: 0.02,
  },
);
await saveMap(map, process.argv[2] ?? 'world.png', { size: '1200x680' });
