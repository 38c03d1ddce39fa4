import type { Geometry } from 'geojson';
import * as shpjs from 'shpjs';
import { InputError } from '../../diagnostics/index.js';
import { featureOf } from '../layers/layer.js';
import { readDbf } from './dbf.js';
import type { RawLayer } from './located.js';

/** The package's published types describe an older version. */
const { parseShp } = shpjs as unknown as { parseShp: (shp: Uint8Array) => (Geometry | null)[] };

const FILE_CODE = 9994;

/** `companion` gives the file of the same name with another extension, if there is one. */
export async function readShapefile(
  shp: Uint8Array,
  name: string,
  companion: (extension: string) => Promise<Uint8Array | undefined>,
  decode: (bytes: Uint8Array) => string,
): Promise<RawLayer> {
  const header = new DataView(shp.buffer, shp.byteOffset, shp.length);
  if (shp.length < 100 || header.getInt32(0) !== FILE_CODE)
    throw new InputError(`${name} is not a shapefile`);
  if (2 * header.getInt32(24) > shp.length) throw new InputError(`${name} is cut short`);
  const [dbf, cpg, prj] = await Promise.all(['dbf', 'cpg', 'prj'].map(companion));
  const shapes = parseShp(shp);
  const textOf = (bytes: Uint8Array | undefined) => (bytes ? decode(bytes).trim() : '');
  const rows = dbf && readDbf(dbf, textOf(cpg), name, shapes.length);
  return {
    name,
    features: shapes.map((shape, i) => featureOf(shape, rows?.[i])),
    crs: textOf(prj) || undefined,
    warnings: dbf ? [] : [{ reason: `${name} has no .dbf file beside it, and so no names or values` }],
  };
}
