import type { DependencyObject } from '../../properties/index.js';
import { ResourceDictionary, resourcesOf } from '../../properties/resources.js';

/**
 * Makes the resources of a style or template visible to `element` and its descendants, behind the element's own.
 * Returns a function that undoes this.
 */
export function lendResources(lender: DependencyObject, element: DependencyObject): () => void {
  const lent = resourcesOf(lender);
  const property = element.findProperty('resources');
  // An implicit style for the element's own class would replace the style that supplied it, and so remove itself.
  const own = lent && property && lent.get(element.constructor) === undefined && element.getValue(property);
  if (!lent || !(own instanceof ResourceDictionary)) return () => undefined;
  own.mergedDictionaries.insert(0, lent);
  return () => own.mergedDictionaries.remove(lent);
}
