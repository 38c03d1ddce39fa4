// A classed county map: a table is joined by FIPS code and coloured by natural breaks, and the legend keeps its % sign.
// node counties.js [OUTPUT]. The rates are the U.S. Bureau of Labor Statistics' (public domain), from vega-datasets.
import { buildMap, joinTable } from 'viewport3d/geo';
import { readLayers, readTable, saveMap } from 'viewport3d/node';

const table = await readTable(new URL('unemployment.csv', import.meta.url));
const [counties] = joinTable(await readLayers('us/counties'), table);
const [borders] = await readLayers('us/borders');
const map = buildMap(
  [
    { ...counties, credit: 'Bureau of Labor Statistics' },
    { ...borders, color: '#5A4038' },
  ],
  {
    title: 'Unemployment by county, 2009',
    color: 'Unemployment rate',
    classes: 'jenks:7',
    palette: 'YlOrRd',
    view: [0, 66],
    margin: 0.02,
  },
);
await saveMap(map, process.argv[2] ?? 'counties.png', { size: '1200x800' });
