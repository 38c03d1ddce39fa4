import { describeDamage } from '../../diagnostics/damage.js';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { checkFileLimit, defaultLimits } from '../../diagnostics/limits.js';
import { decodeFile, decodeText } from '../../diagnostics/text-encoding.js';
import { type Layer, withWarnings } from '../layers/layer.js';
import type { Table } from '../layers/table.js';
import { choosePart, georeference, type RawLayer } from './source.js';
import type { ReadOptions } from './options.js';

/** How to understand the content of a file. */
export interface ParseOptions extends ReadOptions {
  /** The file's name, for messages. Its content shows its format. */
  readonly name?: string;
  /** Which object of a TopoJSON file, or which file in a zip. */
  readonly part?: string;
  /** The file beside a loose shapefile that has this extension. */
  readonly companion?: (extension: string) => Promise<Uint8Array | undefined>;
  readonly limits?: Limits;
}

const IN_ARCHIVES = /^(?!__MACOSX).*\.(shp|kml|gpx|(geo|topo|nd)?json[ls]?|wkt|[ct]sv)$/i;
const GIVE_A_FORMAT = 'Give GeoJSON, TopoJSON, a shapefile, KML, GPX, WKT, CSV, SQLite or a GeoPackage.';

/** Looks past comments and a Markdown fence. A CSV file may start with [Name], so an array must not start with a letter. */
function isJson(text: string, name: string): boolean {
  const start = text.slice(0, 4096).replace(/^[ \t]*(```|\/\/|\/\*|#).*/gm, '');
  return /^[\s\p{Cc}]*(\{|\[\s*[^\s\p{L}])/u.test(start) || /\.(geo|topo)json[ls]?$/i.test(name);
}

const WKT_START =
  /^[ \t]*"?(?:SRID=\d+;\s*)?(?:(?:MULTI)?(?:POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION)\s*(?:(?:ZM?|M)\s*)?(?:\(|EMPTY)/gim;

/** Whether a line is empty, a comment, or the name of a query's only column. */
const isPreamble = (line: string) => /^(#.*|"?\w*"?)$/.test(line.trim());
const breaksIn = (piece: string) => piece.split('\n').length - 1;

/** Reads text that has nothing but WKT geometries, each of which starts a line. Returns undefined for other text. */
function wktTable(text: string, name: string): Table | undefined {
  const starts = Array.from(text.matchAll(WKT_START), ({ index }) => index);
  const preamble = text.slice(0, starts[0]);
  if (starts.length === 0 || !preamble.split(/[\r\n]/).every(isPreamble)) return undefined;
  const pieces = starts.map((start, i) => text.slice(start, starts.at(i + 1)));
  const lines = [1 + breaksIn(preamble)];
  for (const piece of pieces.slice(0, -1)) lines.push(lines[lines.length - 1] + breaksIn(piece));
  return { name, lines, rows: pieces.map((piece) => ({ geometry: piece.trim().replace(/^"|"?;?$/g, '') })) };
}

const stemOf = (path: string) => path.replace(/\.[^./]*$/, '');

async function readArchive(bytes: Uint8Array, name: string, options: ParseOptions): Promise<Layer[]> {
  const { unzipSync } = await import('fflate');
  const paths: string[] = [];
  unzipSync(bytes, { filter: (file) => !paths.push(file.name) });
  const unzip = (path: string): Uint8Array | undefined => {
    const filter = (file: { name: string; originalSize: number }) => {
      if (file.name.toLowerCase() !== path.toLowerCase()) return false;
      checkFileLimit(
        options.limits ?? defaultLimits,
        'fileBytes',
        file.originalSize,
        `${file.name} in ${name}`,
      );
      return true;
    };
    return Object.values(unzipSync(bytes, { filter })).at(0);
  };
  const readable = paths.filter((path) => IN_ARCHIVES.test(path));
  if (readable.length === 0)
    throw new InputError(`${name} is a zip with no file that a map reads`, {
      wayOut: paths.includes('xl/workbook.xml') ? 'Save the workbook as "CSV UTF-8".' : GIVE_A_FORMAT,
    });
  const shapefiles = readable.filter((path) => /\.shp$/i.test(path));
  const files = shapefiles.length > 0 ? shapefiles : readable;
  const { chosen, warnings } = choosePart(files.map(stemOf), options.part, name);
  const content = unzip(files[files.map(stemOf).indexOf(chosen)]) ?? new Uint8Array();
  const companion = (extension: string) => Promise.resolve(unzip(`${chosen}.${extension}`));
  const layers = await readFile(content, name, { ...options, part: undefined, companion });
  return layers.map((layer, i) => withWarnings(layer, i ? [] : warnings));
}

/** Returns the features of a format that has them, or else the rows of a table. */
async function readContent(
  content: string | Uint8Array,
  name: string,
  options: ParseOptions,
): Promise<RawLayer | Table> {
  const { encoding } = options;
  const isShapefile =
    typeof content !== 'string' && (/\.shp$/i.test(name) || content.subarray(0, 4).join() === '0,0,39,10');
  if (isShapefile) return (await import('./shapefile.js')).readShapefile(content, name, options);
  const start = typeof content === 'string' ? content : decodeText(content.subarray(0, 1024), encoding);
  if (start.includes('\0'))
    throw new InputError(`${name} is in no format that a map reads, or is text with NUL characters in it`, {
      wayOut: GIVE_A_FORMAT,
    });
  const text =
    typeof content === 'string' ? content.replace(/^\ufeff/, '') : decodeFile(content, name, encoding);
  if (isJson(text, name)) return (await import('./json.js')).readJson(text, name, options);
  if (/^\s*</.test(text)) return (await import('./kml.js')).readKml(text, name);
  return wktTable(text, name) ?? (await import('./csv.js')).parseCsv(text, { ...options, name });
}

async function readFile(content: string | Uint8Array, name: string, options: ParseOptions): Promise<Layer[]> {
  const read = await readContent(content, name, options);
  if ('features' in read) return [await georeference(read, options)];
  return (await import('./table-layers.js')).tableLayers(read, options);
}

/** Reads the rows of a CSV or JSON file. Of GeoJSON, it reads the properties. */
export async function parseTable(text: string, name: string, options: ParseOptions): Promise<Table> {
  if (!isJson(text, name)) return (await import('./csv.js')).parseCsv(text, { ...options, name });
  const { readJson, tableOfObjects } = await import('./json.js');
  const read = readJson(text, name, options);
  if ('rows' in read) return read;
  return tableOfObjects(
    read.features.map(({ properties }) => properties ?? {}),
    name,
    options.limits,
  );
}

/**
 * Reads GeoJSON, TopoJSON, KML, GPX, WKT, CSV, JSON rows, a shapefile, or a zip with one of those, into longitudes and latitudes.
 * @example buildMap(await parseLayers(await response.bytes()))
 */
export async function parseLayers(
  content: string | Uint8Array,
  options: ParseOptions = {},
): Promise<Layer[]> {
  const { name = 'the data' } = options;
  const isArchive = typeof content !== 'string' && content.subarray(0, 4).join() === '80,75,3,4';
  try {
    return await (isArchive ? readArchive(content, name, options) : readFile(content, name, options));
  } catch (error) {
    // Each library has its own kind of error for a broken file.
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${name}: ${describeDamage(error)}`, {
      wayOut: 'Export or download it again.',
    });
  }
}
