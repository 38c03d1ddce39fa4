// The Node functions for maps. Each loads the rest of this folder, and any data, on first use.
import type { Limits } from '../../diagnostics/index.js';
import type { Table } from '../../geo/layers/table.js';
import type { SolidMap } from '../../geo/map/solid-map.js';
import type { ReadOptions } from '../../geo/read/options.js';
import type { MapLayer } from '../../geo/style/options.js';
import type { SaveMapOptions } from './save-map.js';
import type { QueryOptions } from './sql/read-database.js';

export type { SaveMapOptions };

/** Options for `readLayers`. */
export interface ReadLayersOptions extends ReadOptions, QueryOptions {
  readonly limits?: Partial<Limits>;
}

/**
 * Reads "us:MN/counties" and the like, a file, or a database by its file or URL. A # picks a part: "atlas.json#states".
 * @example buildMap(await readLayers('places.sqlite', { query: 'SELECT * FROM points WHERE state = ?', params: ['MN'] }))
 */
export async function readLayers(source: string | URL, options: ReadLayersOptions = {}): Promise<MapLayer[]> {
  return (await import('./read-layers.js')).readLayers(source, options);
}

/** Reads a CSV file or a JSON array of rows, for `joinTable`. */
export async function readTable(
  file: string | URL,
  options: Pick<ReadLayersOptions, 'decimal' | 'encoding' | 'limits'> = {},
): Promise<Table> {
  return (await import('./read-layers.js')).readTable(file, options);
}

/** Writes what the extension names: a picture, a turntable, GLB, STL, XAML or HTML. A file appears whole or not at all. */
export async function saveMap(
  map: SolidMap,
  file: string | URL,
  options: SaveMapOptions = {},
): Promise<void> {
  return (await import('./save-map.js')).saveMap(map, file, options);
}
