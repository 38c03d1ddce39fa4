// SQL Server's geography and geometry ([MS-SSCLRT] 2.1), as the mssql package hands them over.
import type { Geometry } from 'geojson';
import { InputError } from '../../diagnostics/index.js';
import { CURVES_WAY_OUT, type Shape } from './wkb.js';

interface SqlServerShape {
  readonly srid: number;
  /** For geography the driver puts latitude in x, so `lat` and `lng` are the ones to trust. */
  readonly points: readonly { x: number; y: number; lat?: number; lng?: number }[];
  /** A figure's points run from its first point up to the next figure's first point. */
  readonly figures: readonly { pointOffset: number }[];
  /** A shape's figures run from its first figure up to the next shape's first figure. An empty shape starts at -1. */
  readonly shapes: readonly { figureOffset: number; type: number }[];
}

const [POINT, LINE_STRING, POLYGON, FIRST_CURVED] = [1, 2, 3, 8];

/** Whether a cell is a spatial value from the mssql package. */
export function isSqlServerShape(cell: unknown): cell is SqlServerShape {
  return cell instanceof Object && ['srid', 'points', 'figures', 'shapes'].every((name) => name in cell);
}

/** Converts a spatial value to a collection of geometries. */
export function readSqlServerShape({ srid, points, figures, shapes }: SqlServerShape): Shape {
  if (shapes.some(({ type }) => type >= FIRST_CURVED))
    throw new InputError('it has curves, or is the full globe', { wayOut: CURVES_WAY_OUT });
  const lines = figures.map(({ pointOffset }, i) =>
    points
      .slice(pointOffset, figures.at(i + 1)?.pointOffset)
      .map(({ x, y, lat, lng }) => [lng ?? x, lat ?? y]),
  );
  const leaves = shapes.filter(({ type, figureOffset }) => type <= POLYGON && figureOffset >= 0);
  const geometries = leaves.map(({ type, figureOffset }, i): Geometry => {
    const own = lines.slice(figureOffset, leaves.at(i + 1)?.figureOffset);
    if (type === POINT) return { type: 'MultiPoint', coordinates: own.flat() };
    return { type: type === LINE_STRING ? 'MultiLineString' : 'Polygon', coordinates: own };
  });
  return { geometry: { type: 'GeometryCollection', geometries }, srid };
}
