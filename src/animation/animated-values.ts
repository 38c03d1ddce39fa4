import type { Changeable } from '../properties/changeable.js';
import { DependencyObject, type Property } from '../properties/index.js';
import { selfAndDescendants } from '../properties/tree.js';

/** One property of one object, and what its animation gives it. */
export interface AnimatedValue {
  readonly object: DependencyObject;
  readonly property: Property;
  readonly value: unknown;
}

/** Lists every property at or beneath `root` whose current value comes from an animation. */
export function animatedValues(root: Changeable): AnimatedValue[] {
  const objects = [...selfAndDescendants(root)].filter((node) => node instanceof DependencyObject);
  return objects.flatMap((object) =>
    [...object.setProperties()]
      .filter((property) => object.findCell(property)?.animation?.isAnimating)
      .map((property) => ({ object, property, value: object.getValue(property) })),
  );
}
