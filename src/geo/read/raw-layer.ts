import { InputError } from '../../diagnostics/index.js';
import { inDegrees } from '../earth/crs/to-degrees.js';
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
