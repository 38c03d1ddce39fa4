import type { Geometry } from 'geojson';
import * as shpjs from 'shpjs';
import { InputError } from '../../diagnostics/index.js';
import { decodeText } from '../../diagnostics/text-encoding.js';
import { featureOf } from '../layers/layer.js';
import { readDbf } from './dbf.js';
import type { RawLayer } from './source.js';
import type { ParseOptions } from './parse-layers.js';

/** The package's published types describe an older version. */
const { parseShp } = shpjs as unknown as { parseShp: (shp: Uint8Array) => (Geometry | null)[] };

const FILE_CODE = 9994;

/** Reads a .shp file with the .dbf, .cpg and .prj files beside it. A shape whose row is deleted is left out. */
export async function readShapefile(
  shp: Uint8Array,
  name: string,
  { companion, encoding }: ParseOptions,
): Promise<RawLayer> {
  const header = new DataView(shp.buffer, shp.byteOffset, shp.length);
  if (shp.length < 100 || header.getInt32(0) !== FILE_CODE)
    throw new InputError(`${name} is not a shapefile`);
  if (2 * header.getInt32(24) > shp.length) throw new InputError(`${name} is cut short`);
  const [dbf, cpg, prj] = await Promise.all(
    ['dbf', 'cpg', 'prj'].map(async (extension) => companion?.(extension)),
  );
  const shapes = parseShp(shp);
  const textOf = (bytes: Uint8Array | undefined) => (bytes ? decodeText(bytes).trim() : '');
  const rows = dbf && readDbf(dbf, name, textOf(cpg), encoding);
  if (rows && rows.length !== shapes.length)
    throw new InputError(`${name} has ${shapes.length} shapes, but its .dbf file has ${rows.length} rows`);
  return {
    name,
    features: shapes.flatMap((shape, i) => (rows?.[i] === null ? [] : featureOf(shape, rows?.[i]))),
    crs: textOf(prj) || undefined,
    warnings: dbf ? [] : [{ reason: `${name} has no .dbf file beside it, and so no names or values` }],
  };
}
