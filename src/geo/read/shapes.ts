// Reads a geometry in any of the forms that a table's cell can have.
import { wktToGeoJSON } from '@terraformer/wkt';
import type { Geometry } from 'geojson';
import { InputError } from '../../diagnostics/index.js';
import { isMissing } from '../layers/columns.js';
import { crsOf, isGeometry } from './json.js';
import { isSqlServerShape, readSqlServerShape } from './sql-server-shape.js';
import { CURVES_WAY_OUT, readWkb, type Shape } from './wkb.js';

const WKT =
  /^\s*(?:SRID=(\d+);\s*)?((?:MULTI)?(?:POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION|(?:COMPOUND|MULTI)CURVE|CURVEPOLYGON|CIRCULARSTRING|MULTISURFACE)\s*(?:(?:ZM?|M)\s*)?(?:\(|EMPTY)/i;
const HEX = /^(?:\\x|0x)?((?:00|01|4750)[\da-f]{16,})$/i;

/** Whether a cell starts as a geometry does. */
export function looksLikeShape(cell: unknown): boolean {
  if (cell instanceof Uint8Array)
    return cell.length > 8 && (cell[0] <= 1 || (cell[0] === 0x47 && cell[1] === 0x50));
  if (typeof cell !== 'string') return isSqlServerShape(cell) || isGeometry(cell);
  return WKT.test(cell) || (cell.length >= 42 && HEX.test(cell)) || /^\s*\{.*"coordinates"/s.test(cell);
}

/** Splits a bracketed list at its outermost commas. */
function membersOf(text: string): string[] {
  const members: string[] = [];
  let [depth, start] = [0, text.indexOf('(') + 1];
  for (const { 0: mark, index } of text.matchAll(/[(),]/g)) {
    depth += mark === '(' ? 1 : mark === ')' ? -1 : 0;
    if (depth !== (mark === ',' ? 1 : 0)) continue;
    members.push(text.slice(start, index).trim());
    start = index + 1;
  }
  if (depth !== 0) throw new Error('brackets');
  return members;
}

/** The library reads neither collections nor empty shapes, and reads heights only after a Z, so those are handled here. */
function parseWkt(text: string): Geometry {
  if (/^\w{1,20}\s*(?:(?:ZM?|M)\s*)?EMPTY$/.test(text)) return { type: 'GeometryCollection', geometries: [] };
  if (text.startsWith('GEOMETRYCOLLECTION'))
    return { type: 'GeometryCollection', geometries: membersOf(text).map(parseWkt) };
  const flat = text
    .replace(/^(\w{1,20}?)\s*(?:(?:ZM?|M)\s*)?\(/, '$1 (')
    .replace(/(?<=[(,])(\s*[^\s(),]+\s+[^\s(),]+)\s[^(),]*/g, '$1');
  return wktToGeoJSON(flat) as Geometry;
}

function sridOf(geometry: Geometry): number | undefined {
  return Number(/EPSG\D+(\d+)$/i.exec(crsOf(geometry) ?? '')?.[1]) || undefined;
}

function readText(text: string): Shape {
  const [, srid, type] = WKT.exec(text) ?? [];
  if (type && /CURVE|CIRCULAR|SURFACE/i.test(type))
    throw new InputError('it has curves', { wayOut: CURVES_WAY_OUT });
  try {
    const geometry: unknown = type
      ? parseWkt(text.slice(text.indexOf(type)).trim().toUpperCase())
      : JSON.parse(text);
    if (isGeometry(geometry)) return { geometry, srid: Number(srid) || sridOf(geometry) };
  } catch {
    // The parsers' own messages describe their grammars, which would not help a user.
  }
  throw new InputError(type ? `it is not a whole ${type.toUpperCase()}` : 'it is not WKT, WKB or GeoJSON', {
    wayOut: text.length === 32_767 ? 'A spreadsheet has cut it off at 32,767 characters.' : undefined,
  });
}

/** Reads WKT, WKB as bytes or in hexadecimal, GeoJSON, or a SQL Server value. */
export function readShape(cell: unknown): Shape {
  if (cell instanceof Uint8Array) return readWkb(cell);
  if (isSqlServerShape(cell)) return readSqlServerShape(cell);
  if (isGeometry(cell)) return { geometry: cell, srid: sridOf(cell) };
  if (isMissing(cell)) return { geometry: null };
  const hex = HEX.exec(String(cell))?.[1];
  if (!hex) return readText(String(cell));
  return readWkb(new Uint8Array(hex.length >> 1).map((_, i) => parseInt(hex.slice(2 * i, 2 * i + 2), 16)));
}
