import { element } from '../markup.js';
import { brush } from './brushes.js';
import { color } from './colors.js';

/** One layer. `fixed` says what it shows. */
export function layer(draft, fixed, diffuseWeight) {
  const tint = [0.2, 'Color', () => color(draft, 90)];
  const power = [0.8, 'Double', () => draft.maybePick(0.05, 0, 0.5, 500) ?? draft.number(1, 60)];
  return draft.weighted(
    [diffuseWeight, () => draft.element('DiffuseMaterial', { Color: tint, AmbientColor: tint }, fixed)],
    [1, () => draft.element('EmissiveMaterial', { Color: tint }, fixed)],
    [1, () => draft.element('SpecularMaterial', { Color: tint, SpecularPower: power }, fixed)],
  );
}

function anyMaterial(draft, withBitmaps, depth, isFirst) {
  if (depth < 2 && draft.chance(depth ? 0.1 : 0.3)) {
    const layers = draft.several(1, 3, (index) =>
      anyMaterial(draft, withBitmaps, depth + 1, isFirst && !index),
    );
    return element('MaterialGroup', {}, layers);
  }
  return layer(draft, { Brush: draft.maybe(0.98, () => brush(draft, withBitmaps)) }, isFirst ? 14 : 1);
}

export function material(draft, withBitmaps) {
  return draft.shared(`material ${withBitmaps}`, () => anyMaterial(draft, withBitmaps, 0, true));
}
