// The steps that every source of map data shares: choosing a part, and converting its coordinates.
import { InputError, type Problem } from '../../diagnostics/index.js';
import { suggestName } from '../../diagnostics/suggest.js';
import { inDegrees } from '../earth/crs/to-degrees.js';
import { findColumn } from '../layers/columns.js';
import { type Layer, layerName, movedFeature } from '../layers/layer.js';
import type { ReadOptions } from './options.js';

/** A layer with the coordinates of its source, and the system that the source states. */
export interface RawLayer extends Layer {
  readonly crs?: string;
}

/** Applies the options `swap` and `crs`, and returns the layer in longitude and latitude. */
export async function georeference({ crs, ...layer }: RawLayer, options: ReadOptions): Promise<Layer> {
  if (layer.features.length === 0)
    throw new InputError(`${layerName(layer)} is empty: it has no boundaries or points`);
  const features = options.swap
    ? layer.features.map((feature) => movedFeature(feature, ([x, y]) => [y, x]))
    : layer.features;
  return inDegrees({ ...layer, features }, options.crs ?? crs);
}

/** Chooses which of a source's objects, files or tables to read: the part named after a #, or else the first. */
export function choosePart(
  parts: readonly string[],
  wanted: string | undefined,
  name: string,
): { chosen: string; warnings: Problem[] } {
  if (parts.length === 0) throw new InputError(`${name} has no boundaries in it`);
  const chosen = wanted === undefined ? parts[0] : findColumn(parts, wanted);
  if (chosen === undefined)
    throw new InputError(`${name} has nothing named ${wanted}`, { wayOut: suggestName(wanted ?? '', parts) });
  if (wanted !== undefined || parts.length === 1) return { chosen, warnings: [] };
  const reason = `${name} has ${parts.join(', ')}; this is ${chosen}`;
  return { chosen, warnings: [{ reason, wayOut: `To choose, write ${name}#${parts[1]}.` }] };
}
