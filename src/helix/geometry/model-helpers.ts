import { Point3D, type Point3DLike } from '../../math/index.js';
import { Brush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { GradientBrush } from '../../paint/brushes/gradient-brushes.js';
import type { Collection } from '../../properties/index.js';
import {
  DiffuseMaterial,
  GeometryModel3D,
  type Material,
  MatrixTransform3D,
  Model3D,
  Model3DGroup,
  Transform3D,
  Visual3D,
} from '../../scene/index.js';
import { layersOf } from '../../scene/materials.js';
import { boundsOfVisuals } from '../../scene/visuals.js';

function combineTransform(first: Transform3D | null, second: Transform3D | null): Transform3D {
  return first && second
    ? new MatrixTransform3D(first.value.append(second.value))
    : (first ?? second ?? Transform3D.identity);
}

/** Helix's function on transforms. */
export const Transform3DHelper = {
  /** The first transform and then the second, as they are now. Either may be null. */
  combineTransform,
};

type ModelClass<Kind> = abstract new (...args: never[]) => Kind;

/** A model and all those within it, each with its own transform, its ancestors', and then `outer`. */
export function* modelsWithin(
  model: Model3D | null,
  outer: Transform3D | null = null,
): Generator<[Model3D, Transform3D]> {
  if (!model) return;
  const transform = combineTransform(model.transform, outer);
  yield [model, transform];
  if (model instanceof Model3DGroup)
    for (const child of [...model.children]) yield* modelsWithin(child, transform);
}

/** Calls `action` for each model of a class, with its whole transform. The class stands for C#'s type argument. */
function traverse<Kind extends Model3D>(
  model: Model3D | null,
  type: ModelClass<Kind>,
  action: (model: Kind, transform: Transform3D) => void,
): void;
function traverse<Kind extends Model3D>(
  model: Model3D | null,
  type: ModelClass<Kind>,
  transform: Transform3D | null,
  action: (model: Kind, transform: Transform3D) => void,
): void;
function traverse<Kind extends Model3D>(
  model: Model3D | null,
  type: ModelClass<Kind>,
  visual: Visual3D,
  transform: Transform3D | null,
  action: (model: Kind, visual: Visual3D, transform: Transform3D) => void,
): void;
function traverse(model: Model3D | null, type: ModelClass<Model3D>, ...rest: unknown[]): void {
  const action = rest.pop() as (...args: unknown[]) => void;
  const outer = (rest.pop() ?? null) as Transform3D | null;
  for (const [found, transform] of modelsWithin(model, outer))
    if (found instanceof type) action(found, ...rest, transform);
}

/** Helix's functions on trees of models. */
export const Model3DHelper = {
  traverse,
  /** The whole transform of `model` within `root`, followed by `parentTransform`; or null if it is not there. */
  getTransform(
    root: Model3D,
    model: Model3D,
    parentTransform: Transform3D | null = null,
  ): Transform3D | null {
    for (const [found, transform] of modelsWithin(root, parentTransform))
      if (found === model) return transform;
    return null;
  },
};

/** Whether a diffuse layer's colour, opacity or gradient lets light through. Images are not examined. */
export function isTransparent(item: Visual3D | Model3D | Material | Brush | null): boolean {
  if (item instanceof Visual3D) return [item.visual3DModel, ...item.visual3DChildren].some(isTransparent);
  if (item instanceof Model3DGroup) return item.children.items.some(isTransparent);
  if (item instanceof Model3D)
    return item instanceof GeometryModel3D && [item.material, item.backMaterial].some(isTransparent);
  if (!(item instanceof Brush))
    return layersOf(item).some(
      (layer) => layer instanceof DiffuseMaterial && (layer.color.a < 255 || isTransparent(layer.brush)),
    );
  const colors =
    item instanceof GradientBrush ? item.gradientStops.items : item instanceof SolidColorBrush ? [item] : [];
  return item.opacity < 1 || colors.some(({ color }) => color.a < 255);
}

function getDistanceSquared(position: Point3DLike, item: Visual3D | Model3D): number {
  return (item instanceof Visual3D ? boundsOfVisuals([item]) : item.bounds).location.subtract(position)
    .lengthSquared;
}

function sortBy<Item>(items: Collection<Item>, keyOf: (item: Item) => number): void {
  const sorted = items.items.map((item) => ({ item, key: keyOf(item) })).sort((a, b) => a.key - b.key);
  items.clear();
  for (const { item } of sorted) items.add(item);
}

/** Helix's functions for ordering translucent objects. As in Helix, both sorts put the nearest first. */
export const ElementSortingHelper = {
  isTransparent,
  /** The squared distance to the lowest corner of the item's bounds. */
  getDistanceSquared,
  /** Sorts models in place, by the distance to the lowest corner of their bounds. */
  alphaSort(cameraPosition: Point3DLike, models: Collection<Model3D>, worldTransform: Transform3D): void {
    sortBy(
      models,
      ({ bounds }) => Point3D.subtract(cameraPosition, worldTransform.transform(bounds.location)).length,
    );
  },
  /** Sorts visuals in place: the opaque ones, and then the translucent ones by distance. */
  sortModel(position: Point3DLike, visuals: Collection<Visual3D>): void {
    sortBy(visuals, (visual) => (isTransparent(visual) ? getDistanceSquared(position, visual) : -1));
  },
};
