import { InputError, quote } from '../../diagnostics/input-error.js';
import { type Layer, layerName, movedFeature } from '../layers/layer.js';

/** WGS 84, and the datums within a metre or two of it. */
const IN_DEGREES = [4326, 4269, 4258, 4283, 4617, 4979, 6318];

/** The UTM zones that proj4 has no codes for: those of NAD83 and ETRS89. */
function utmZone(code: number): string | undefined {
  const isZone = (code > 26900 && code <= 26923) || (code >= 25828 && code <= 25838);
  return isZone ? `+proj=utm +zone=${code % 100} +ellps=GRS80 +units=m` : undefined;
}

function codeOf(crs: string): number {
  return Number(/^(?:.*EPSG[:/](?:[\d.]*[:/])?)?(\d+)$/i.exec(crs.trim())?.[1]);
}

export function isInDegrees(crs: string): boolean {
  return IN_DEGREES.includes(codeOf(crs)) || /CRS:?84$/i.test(crs);
}

/** The layer in longitude and latitude. `crs` is an EPSG code, a PROJ string, a .prj file's text, or "none". */
export async function inDegrees(layer: Layer, crs: string | undefined): Promise<Layer> {
  if (crs === undefined || isInDegrees(crs)) return layer;
  if (crs === 'none') return { ...layer, isPlanar: true };
  const { default: proj4 } = await import('proj4');
  const code = codeOf(crs);
  let converter: { forward(point: number[]): number[] };
  try {
    converter = proj4(code ? (utmZone(code) ?? `EPSG:${code}`) : crs.trim(), 'EPSG:4326');
  } catch {
    throw new InputError(
      `${layerName(layer)}: the coordinate system ${quote(code ? `EPSG:${code}` : crs)} is not known`,
      {
        wayOut:
          'Give --crs its PROJ string or a .prj file; or use the coordinates as they are with --crs none.',
      },
    );
  }
  const convert = ([x, y]: number[]) => (Number.isFinite(x + y) ? converter.forward([x, y]) : [x, y]);
  return { ...layer, features: layer.features.map((feature) => movedFeature(feature, convert)) };
}
