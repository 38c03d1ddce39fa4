import { InputError, type Problem } from '../../diagnostics/index.js';
import { groupsOf } from '../../math/groups.js';
import { textOf } from '../layers/columns.js';
import { closedLinesAsAreas, featureOf, type Layer, type MapFeature, ringsOf } from '../layers/layer.js';
import { rowError, type Table, tableName } from '../layers/table.js';
import { areaOf } from '../../mesh/planar/rings.js';
import { georeference } from './source.js';
import type { ReadOptions } from './options.js';
import { featuresOfPoints } from './point-rows.js';
import { hasPlaces, noPlacesError, rolesOf } from './roles.js';
import { readShape } from './shapes.js';

/** The options of `tableLayers`. */
export interface TableOptions extends ReadOptions {
  /** Looks up the definition of a coordinate system that the geometries name by number. */
  readonly describeSrid?: (srid: number) => Promise<string | undefined>;
}

/** Whether `tableLayers` can find places in a table. */
export function isTableOfPlaces(table: Table, options: ReadOptions): boolean {
  return hasPlaces(rolesOf(table)) || options.columns !== undefined;
}

function featuresOfShapes(table: Table, column: string, srids: Set<number>): MapFeature[] {
  return table.rows.map(({ [column]: cell, ...properties }, index) => {
    try {
      const { geometry, srid = 0 } = readShape(cell);
      if (srid > 0) srids.add(srid);
      return featureOf(geometry, properties);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw rowError(table, index, `cannot read the ${column}: ${error.reason}`, error.wayOut);
    }
  });
}

function meanArea(features: readonly MapFeature[]): number {
  const rings = closedLinesAsAreas(features).flatMap(({ geometry }) => ringsOf(geometry));
  return (
    rings.reduce((sum, ring) => sum + Math.abs(areaOf(ring.flatMap(([x, y]) => [x, y]))), 0) / features.length
  );
}

/** Reads rows that have a geometry, or a latitude and a longitude. Each `kind` becomes a layer, with the largest areas lowest. */
export async function tableLayers(table: Table, options: TableOptions = {}): Promise<Layer[]> {
  const name = tableName(table);
  if (table.rows.length === 0) throw new InputError(`${name} has no rows`);
  const roles = rolesOf(table, options.columns);
  if (!hasPlaces(roles)) throw noPlacesError(table, roles);
  const warnings: Problem[] = [];
  const srids = new Set<number>();
  const features = roles.geometry
    ? featuresOfShapes(table, roles.geometry, srids)
    : featuresOfPoints(table, roles, options, warnings);
  if (srids.size > 1 && !options.crs)
    throw new InputError(`${name} mixes the coordinate systems ${[...srids].join(' and ')}`, {
      wayOut: 'Bring them into one, as ST_Transform does.',
    });
  const srid = [...srids].at(0);
  const crs = srid === undefined ? undefined : ((await options.describeSrid?.(srid)) ?? `EPSG:${srid}`);
  const layer = await georeference({ name, features, crs, warnings, units: table.units }, options);

  if (!roles.kind) return [layer];
  const kindOf = ({ properties }: MapFeature) => textOf(properties?.[roles.kind ?? '']);
  const groups = groupsOf(layer.features, kindOf);
  if (groups.length === 1) return [layer];
  const kinds = groups.map((group) => ({ group, area: meanArea(group) }));
  // Kinds of places, such as shops and schools, are for colouring and not for stacking.
  if (kinds.every(({ area }) => area === 0)) return [layer];
  return kinds
    .sort((a, b) => b.area - a.area)
    .map(({ group }, i) => ({
      ...layer,
      name: `${name} (${kindOf(group[0])})`,
      features: group,
      warnings: i ? [] : warnings,
    }));
}
