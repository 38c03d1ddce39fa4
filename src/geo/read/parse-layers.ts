import { describeDamage } from '../../diagnostics/damage.js';
import { wholeText } from '../../diagnostics/decoded-text.js';
import { InputError, type Limits } from '../../diagnostics/index.js';
import { checkFileLimit, defaultLimits } from '../../diagnostics/limits.js';
import { type Layer, withWarnings } from '../layers/layer.js';
import { located, type RawLayer } from './located.js';
import type { ReadOptions } from './options.js';
import { choosePart } from './parts.js';
import { wktTable } from './wkt-table.js';

export interface ParseOptions extends ReadOptions {
  /** The file's name, for messages. Its content shows its format. */
  readonly name?: string;
  /** Which object of a TopoJSON file, or which file in a zip. */
  readonly part?: string;
  /** The file beside a loose shapefile that has this extension. */
  readonly companion?: (extension: string) => Promise<Uint8Array | undefined>;
  /** Turns bytes into text. The default takes them as UTF-8. */
  readonly decode?: (bytes: Uint8Array) => string;
  readonly limits?: Limits;
}

const IN_ARCHIVES = /^(?!__MACOSX).*\.(shp|kml|geojson|topojson|json|wkt|csv)$/i;
const GIVE_A_FORMAT = 'Give GeoJSON, TopoJSON, a shapefile, KML, WKT, CSV, SQLite or a GeoPackage.';
/** A table's first name may be in brackets too. */
const JSON_START = /^\s*(\{|\[\s*[^\s\p{L}])/u;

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

async function readFile(content: string | Uint8Array, name: string, options: ParseOptions): Promise<Layer[]> {
  const {
    decode = (bytes) => new TextDecoder().decode(bytes),
    companion = () => Promise.resolve(undefined),
  } = options;
  const alone = async (layer: RawLayer) => [await located(layer, options)];
  const isShapefile =
    typeof content !== 'string' && (/\.shp$/i.test(name) || content.subarray(0, 4).join() === '0,0,39,10');
  if (isShapefile)
    return alone(await (await import('./shapefile.js')).readShapefile(content, name, companion, decode));
  const start = typeof content === 'string' ? content : decode(content.subarray(0, 1024));
  if (start.includes('\0'))
    throw new InputError(`${name} is in no format that a map reads, or is text with NUL characters in it`, {
      wayOut: GIVE_A_FORMAT,
    });
  const text =
    typeof content === 'string' ? content.replace(/^\ufeff/, '') : wholeText(content, name, decode);
  if (JSON_START.test(text) || /\.(geo|topo)json$/i.test(name))
    return alone((await import('./json.js')).readJson(text, name, options));
  if (/^\s*</.test(text)) return alone((await import('./kml.js')).readKml(text, name));
  const table = wktTable(text, name) ?? (await import('./csv.js')).parseCsv(text, { ...options, name });
  return (await import('./table-layers.js')).tableLayers(table, options);
}

/**
 * Reads GeoJSON, TopoJSON, KML, WKT, CSV, a shapefile, or a zip with one of those, into longitudes and latitudes.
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
    // The libraries that read these formats say in their own ways that a file is broken.
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${name}: ${describeDamage(error)}`, {
      wayOut: 'Export or download it again.',
    });
  }
}
