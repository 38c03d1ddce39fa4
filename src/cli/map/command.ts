import { type Command, Option } from 'commander';
import { InputError } from '../../diagnostics/index.js';
import { PROJECTIONS } from '../../geo/earth/projection-names.js';
import { READ_OPTIONS, ROLES } from '../../geo/read/options.js';
import { MAP_OPTIONS } from '../../geo/style/options.js';

import { mapFormat } from '../../node/geo/formats.js';
import { ENCODE_OPTIONS, FILM_OPTIONS, positive, type Rule } from '../../pipeline/options.js';
import {
  addGroup,
  asList,
  asNumber,
  checked,
  densityOptions,
  encodingOption,
  limitOption,
} from '../shared-options.js';
import { timeoutOption } from '../workers.js';
import { asUsage } from '../messages.js';
import type { MapFlags } from './run.js';

const EXAMPLES = `
Sources: us, us/counties, us:MN, us:MN/counties, us:MN/cities, us:MN/zips, us:MN/approximate-zip-areas;
world, world:FRA, world:France,Germany;
GeoJSON (whole or by lines), TopoJSON, shapefile, zip, KML, GPX, WKT, CSV, JSON rows, SQLite and GeoPackage files;
postgres://, mssql:// and sqlserver:// URLs.
SOURCE#NAME picks an object, a zipped file or a table.

Examples:
  viewport3d map us:MN -o minnesota.png
  viewport3d map us:MN/counties us:MN/cities --turntable -o minnesota.gif
  viewport3d map us/counties --join rates.csv --height rate -o rates.html
  viewport3d map us/counties --join rates.csv --on county,state --where year=2021 --color rate
  viewport3d map world --join gdp.csv --color 2023 --classes quantile:7 --palette viridis
  viewport3d map places.sqlite --query "SELECT * FROM points WHERE state = ?" --param MN -o mn.stl`;

const asNumberOrText = (text: string) => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : text);
const asRoles = (text: string, previous: object | undefined) => ({
  ...previous,
  ...Object.fromEntries(
    text.split(',').map((pair) => [pair.split('=')[0].trim().toLowerCase(), pair.split('=').at(1)?.trim()]),
  ),
});
const asNumbers = (text: string) =>
  text === 'none' ? [] : text.split(',').map((part) => (part.trim() ? Number(part) : NaN));
const NUMBERS: Rule = {
  expected: 'numbers with commas between, or none',
  accepts: (value) => (value as number[]).every(Number.isFinite),
};
const repeated = (flags: string, description: string) =>
  new Option(flags, `${description}; repeats`).argParser(asList);

function addSourceOptions(command: Command): void {
  const { columns, rows, firstPoint, decimal } = READ_OPTIONS;
  addGroup(command, 'Sources:', [
    repeated('--where <condition>', 'keep features or joined rows such as year=2021 or "population>5000"'),
    new Option(
      '--join <file>',
      'a CSV or JSON table whose columns are added to the features that it matches',
    ),
    new Option(
      '--on <key[=column],...>',
      "the file's columns to match, each with the layer's if needed (default: found from the values)",
    ),
    checked(
      '--missing <numbers|none>',
      'the codes for no data (default: -9999 and the like)',
      NUMBERS,
      asNumbers,
    ),
    repeated('--query <sql>', 'a SELECT that gives a layer'),
    repeated('--param <[name=]value>', 'bound to ?, $1 or @p1, or to :name, in the queries that use it'),
    checked('--columns <role=name,...>', `a table's columns for ${ROLES.join(', ')}`, columns, asRoles),
    checked('--rows <outlines|lines|points>', 'what rows of latitude and longitude are', rows),
    checked('--first-point <centre|outline>', 'what the first row of each outline is', firstPoint),
    checked('--decimal <point|comma>', "a CSV file's decimal mark, where it does not show", decimal),
    new Option(
      '--crs <system>',
      'the system of projected coordinates: EPSG:26915, a PROJ string, a .prj file, or none',
    ),
    new Option('--swap', 'the sources have latitude where longitude should be'),
    encodingOption(),
    limitOption(),
  ]);
}

function addLookOptions(command: Command): void {
  const rules = MAP_OPTIONS;
  addGroup(command, 'Look (lengths are in km):', [
    checked(
      '--height <column|km>',
      'a column that heights are proportional to, or one height for all',
      rules.height,
      asNumberOrText,
    ),
    checked(
      '--base <column|level>',
      'the level of each bottom; --height is then the true level of the top',
      rules.base,
      asNumberOrText,
    ),
    checked(
      '--height-unit <m|ft|km>',
      '--height and --base are true lengths in this unit (default with --base: m)',
      rules.heightUnit,
    ),
    checked('--max-height <km>', 'the height of the largest value', rules.maxHeight, asNumber),
    new Option(
      '--color <column|color>',
      "a column to colour by, or one colour for all (default: --height's column)",
    ),
    checked(
      '--color-scale <name>',
      'sequential, log, diverging or category (default: chosen from the data)',
      rules.colorScale,
    ),
    checked('--classes <classes>', 'quantile:5, jenks:5, equal:5, or breaks such as 10,20,50', rules.classes),
    checked(
      '--palette <name|colors>',
      'lake, sunset, viridis, a ColorBrewer name such as YlOrRd (add _r to reverse), or colours with commas between',
      rules.palette,
    ),
    new Option('--image <file>', 'drape an image over the top layer'),
    new Option('--labels [column]', 'label all that there is room for (default: the names that fit)'),
    new Option('--no-labels', 'draw no labels'),
    checked('--outlines <color>', 'the colour of the lines round each top', rules.outlines),
    new Option('--no-outlines', 'draw no outlines'),
    checked('--bevel <km>', 'slope the edge of each top', rules.bevel, asNumber),
    checked('--radius <km>', 'the radius of the cylinders drawn for points', rules.radius, asNumber),
    checked(
      '--width <column|km>',
      'the width of lines, such as 2 or 12m, or a column of metres',
      rules.width,
      asNumberOrText,
    ),
    checked('--bins [km]', 'gather points into hexagons of this width', rules.bins, asNumber),
    checked(
      '--aggregate <mean|sum>',
      "what a bin shows of --height's and --color's columns (default: mean)",
      rules.aggregate,
    ),
    checked(
      '--simplify <km>',
      'drop smaller detail, keeping shared borders shared',
      rules.simplify,
      asNumber,
    ),
    checked(
      '--projection <name>',
      `${PROJECTIONS.join(', ')} (default: chosen from the data)`,
      rules.projection,
    ),
    new Option('--title <text>', 'a title above the map'),
    new Option('--no-legend', 'draw no legend'),
    checked('--view <view>', 'top, iso, front, or AZIMUTH,ELEVATION (default: from the south)', rules.view),
    new Option('--orthographic', 'no perspective'),
    checked('--margin <share>', 'left clear on each side (default: 0.05)', rules.margin, asNumber),
    new Option('--shadow', 'draw the shadow on the ground (default: in slanted views from above)'),
    new Option('--no-shadow', 'draw no shadow'),
    checked('--background <color>', 'a name or #AARRGGBB; "transparent" keeps alpha', rules.background),
  ]);
}

/** Adds the `map` command. The code that runs it loads only when the command is used. */
export function addMapCommand(program: Command): void {
  const command = program
    .command('map')
    .description('turn boundaries into a solid map')
    .argument('<source...>', 'one layer each, from the bottom up')
    .addHelpText('after', EXAMPLES);
  const { size, duration, fps, threads } = FILM_OPTIONS;
  addGroup(command, 'Output:', [
    new Option(
      '-o, --output <file>',
      'its extension picks the format; - is standard output (default: map.png, or map.gif)',
    ),
    new Option(
      '--format <name>',
      'png, jpeg, webp, gif, glb, stl, xaml or html; for a turntable gif, png, mp4 or webm',
    ),
    checked(
      '--size <WxH>',
      'in units of 1/96 inch, or 6x4in, 15x10cm, 1800x1200px (default: 1200x900)',
      size,
    ),
    ...densityOptions(),
    checked('--quality <1-100>', 'for JPEG and WebP', ENCODE_OPTIONS.quality, asNumber),
    new Option('--turntable', 'a film that circles the map once'),
    checked('--duration <seconds>', 'the length of the turntable film (default: 4)', duration, asNumber),
    checked('--fps <n>', 'frames a second (default: 30)', fps, asNumber),
    checked('--print-size <mm>', 'the longer side of an STL file (default: 150)', positive, asNumber),
    checked('--threads <n>', 'how many to use (default: the cores available)', threads, asNumber),
  ]);
  addSourceOptions(command);
  command.addOption(timeoutOption('Output:'));
  addLookOptions(command);
  command.action(async (sources: string[], flags: MapFlags) => {
    const { output = `map.${flags.format ?? (flags.turntable ? 'gif' : 'png')}` } = flags;
    asUsage(command, () => {
      mapFormat(output, flags);
      if (flags.on !== undefined && flags.join === undefined) throw new InputError('--on needs --join');
      if (flags.param && !flags.query) throw new InputError('--param needs --query');
    });
    await (await import('./run.js')).runMap(sources, output, flags);
  });
}
