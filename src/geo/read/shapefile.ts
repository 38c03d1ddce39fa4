import type { Geometry } from 'geojson';
import * as shpjs from 'shpjs';
import { InputError } from '../../diagnostics/index.js';
import { featureOf, type MapFeature } from '../layers/layer.js';
import type { RawLayer } from './located.js';

/** The package's published types describe an older version. */
const { parseShp, parseDbf } = shpjs as unknown as {
  parseShp: (shp: Uint8Array) => (Geometry | null)[];
  parseDbf: (dbf: Uint8Array, cpg?: Uint8Array) => MapFeature['properties'][];
};

const FILE_CODE = 9994;
const ROW_COUNT = 4;

/** `companion` gives the file of the same name with another extension, if there is one. */
export async function readShapefile(
  shp: Uint8Array,
  name: string,
  companion: (extension: string) => Promise<Uint8Array | undefined>,
): Promise<RawLayer> {
  const header = new DataView(shp.buffer, shp.byteOffset, shp.length);
  if (shp.length < 100 || header.getInt32(0) !== FILE_CODE)
    throw new InputError(`${name} is not a shapefile`);
  if (2 * header.getInt32(24) > shp.length) throw new InputError(`${name} is cut short`);
  const [dbf, cpg, prj] = await Promise.all(['dbf', 'cpg', 'prj'].map(companion));
  const shapes = parseShp(shp);
  // The library makes as many rows as the header says, whether or not they are there.
  const count = dbf && new DataView(dbf.buffer, dbf.byteOffset, dbf.length).getUint32(ROW_COUNT, true);
  if (dbf && count !== shapes.length)
    throw new InputError(`${name} has ${shapes.length} shapes, but its .dbf file has ${count} rows`);
  const rows = dbf && parseDbf(dbf, cpg);
  return {
    name,
    features: shapes.map((shape, i) => featureOf(shape, rows?.[i])),
    crs: new TextDecoder().decode(prj).trim() || undefined,
    warnings: dbf ? [] : [{ reason: `${name} has no .dbf file beside it, and so no names or values` }],
  };
}
