// Brings a layer from its own coordinate system into longitude and latitude. proj4 and the tables load only if needed.
import type { Position } from 'geojson';
import { InputError, quote } from '../../../diagnostics/input-error.js';
import { plainName } from '../../layers/columns.js';
import { changedGeometry, type Layer, layerName, withWarnings } from '../../layers/layer.js';
import type { CrsConverter } from './converter.js';
import { parseCrs } from './definition.js';

/** WGS 84, and the common datums that are within a few metres of it, by code and by plain name. */
const WGS84_CODES = [4326, 4269, 4258, 4283, 4617, 4979, 6318];
const WGS84_NAMES =
  /^d?(wgs(19)?84|worldgeodeticsystem1984(ensemble)?|nad83|etrs(19)?89|northamerican(datum)?1983)$/;
/** In metres. Published accuracies are typical errors, so a shift that is rated worse may be over 20 m off. */
const GOOD_ACCURACY = 10;
/** A projected edge that spans more degrees of longitude is halved, up to so many times. */
const [WIDEST_EDGE, MAX_HALVINGS] = [10, 6];

/** Reads 4326, EPSG:4326, ESRI:102003, +init=epsg:4326, OGC's URNs and URLs, and EPSG:27700+5701 without its heights. */
function codeOf(crs: string): number | undefined {
  const digits = /^(?:[^\s[]*(?:EPSG|ESRI)(?:[:/][\d.]*[:/#]|\.xml#|[:/]? ?))?(\d+)(?:\+\d+)?$/i.exec(
    crs,
  )?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Defines Web Mercator and the UTM zones of WGS 84, NAD83 and ETRS89, which are too common to wait for the table. */
function commonSystem(code: number): string | undefined {
  if (code === 3857) return '+proj=merc +a=6378137 +b=6378137 +nadgrids=@null';
  const [series, zone] = [Math.floor(code / 100), code % 100];
  const lastZone = { 326: 60, 327: 60, 269: 23, 258: 38 }[series] ?? 0;
  if (zone < (series === 258 ? 28 : 1) || zone > lastZone) return undefined;
  return `+proj=utm +zone=${zone} +datum=WGS84${series === 327 ? ' +south' : ''}`;
}

/** Returns undefined if the coordinates are already WGS 84's degrees. */
async function converterFor(crs: string): Promise<CrsConverter | undefined> {
  const code = codeOf(crs);
  if (WGS84_CODES.includes(code ?? 0) || /^\S*(CRS:?8[34]h?|WGS ?84)$/i.test(crs)) return undefined;
  const tables = () => import('./tables.js');
  const text = code ? (commonSystem(code) ?? (await tables()).wktOfCode(code)) : crs;
  const definition = parseCrs(text ?? '');
  const { parameters, datumNames, towgs84, degreesPerUnit, primeMeridian, axes } = definition;
  const isWgs84 = !towgs84?.some(Boolean) && WGS84_NAMES.test(plainName(datumNames.at(0) ?? ''));
  if (isWgs84 && parameters.proj === 'longlat' && degreesPerUnit === 1 && !primeMeridian && axes === 'en')
    return undefined;
  const { CrsConverter } = await import('./converter.js');
  if (isWgs84) return new CrsConverter(definition, []);
  if (towgs84) return new CrsConverter(definition, [[-180, -90, 180, 90, 0, ...towgs84]]);
  return new CrsConverter(definition, (await tables()).shiftsOfDatum(datumNames));
}

/** Adds points along wide edges, which are straight in the projection but not in longitude and latitude. */
function convertProjectedRing(
  ring: readonly Position[],
  convert: (position: Position) => Position,
): Position[] {
  const converted = ring.slice(0, 1).map(convert);
  const addEdge = (from: Position, to: Position, halvings: number): void => {
    const end = convert(to);
    const isWide = Math.abs(end[0] - converted[converted.length - 1][0]) > WIDEST_EDGE;
    if (!isWide || halvings === MAX_HALVINGS) return void converted.push(end);
    const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    addEdge(from, middle, halvings + 1);
    addEdge(middle, to, halvings + 1);
  };
  for (let i = 1; i < ring.length; i++) addEdge(ring[i - 1], ring[i], 0);
  return converted;
}

function convertLayer(layer: Layer, converter: CrsConverter): Layer {
  const convert = (position: Position): Position => {
    // The map reports what is not a number, with the name of its feature.
    if (!Number.isFinite(position[0]) || !Number.isFinite(position[1])) return position;
    const converted = converter.toWgs84(position);
    if (Number.isFinite(converted[0] + converted[1])) return converted;
    throw new InputError(`does not reach the point ${position[0]}, ${position[1]}`);
  };
  const convertAll = (positions: Position[], areJoined: boolean) =>
    areJoined && converter.isProjected ? convertProjectedRing(positions, convert) : positions.map(convert);
  const features = layer.features.map((feature) => ({
    ...feature,
    geometry: feature.geometry && changedGeometry(feature.geometry, convertAll),
  }));
  return { ...layer, features };
}

/** Returns the layer in longitude and latitude. `crs` is a code, a PROJ string, well-known text, or "none". */
export async function inDegrees(layer: Layer, crs: string | undefined): Promise<Layer> {
  if (crs === undefined) return layer;
  if (crs === 'none') return { ...layer, isPlanar: true };
  const code = codeOf(crs.trim());
  const name = code ? `EPSG:${code}` : (/"(.+?)"/.exec(crs)?.[1] ?? crs);
  const subject = `${layerName(layer)}: the coordinate system ${quote(name)}`;
  try {
    const converter = await converterFor(crs.trim());
    if (!converter) return layer;
    const converted = convertLayer(layer, converter);
    if (converter.uncertainty <= GOOD_ACCURACY) return converted;
    const metres = Math.ceil(converter.uncertainty / 10) * 10;
    return withWarnings(converted, [
      {
        reason: `${subject} has no exact conversion to WGS 84 here, so positions may be off by about ${metres} m`,
        wayOut:
          'If that matters, give --crs a PROJ string with +towgs84, or convert the data to EPSG:4326 first.',
      },
    ]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${subject} ${error.reason}`, {
      wayOut:
        'Give --crs the right EPSG code, PROJ string or .prj file; or use the coordinates as they are with --crs none.',
    });
  }
}
