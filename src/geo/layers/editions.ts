// Some areas have been redrawn, as Connecticut's counties were, and tables exist for both editions. A layer shows one
// edition and keeps the other in reserve, so that the edition for which the data has values can be drawn.
import { cellOf, isMissing } from './columns.js';
import type { Editions, Layer, MapFeature } from './layer.js';

/** The redrawn regions that are still whole in the layer. Filtering may have removed others. */
function editionsIn({ features, editions = [] }: Layer): readonly Editions[] {
  return editions.filter(({ shown }) => shown.every((feature) => features.includes(feature)));
}

/** The layer with the features of both editions, those in reserve last. */
export function withBothEditions(layer: Layer): Layer {
  const editions = editionsIn(layer);

  return { ...layer, editions, features: [...layer.features, ...editions.flatMap(({ reserve }) => reserve)] };
}

/** Shows the edition of each region in which the features have, on average, more values in these columns. */
export function withFullerEditions<Given extends Layer>(layer: Given, columns: readonly string[]): Given {
  const fullness = (features: readonly MapFeature[]) =>
    features.flatMap((feature) => columns.filter((column) => !isMissing(cellOf(feature, column)))).length /
    features.length;
  let { features } = layer;
  const editions = editionsIn(layer).map(({ shown, reserve }) => {
    if (fullness(reserve) <= fullness(shown)) return { shown, reserve };
    features = [...features.filter((feature) => !shown.includes(feature)), ...reserve];
    return { shown: reserve, reserve: shown };
  });
  return editions.length > 0 ? { ...layer, features, editions } : layer;
}
