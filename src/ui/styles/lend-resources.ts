import type { DependencyObject } from '../../properties/index.js';
import { ResourceDictionary, resourcesOf } from '../../properties/resources.js';

/** Lets `element` and all below it see the resources of a style or template, after its own. Returns how to stop. */
export function lendResources(lender: DependencyObject, element: DependencyObject): () => void {
  const lent = resourcesOf(lender);
  const property = element.findProperty('resources');
  // A style for the element's own class would replace the lender, and so take itself away again.
  const own = lent && property && lent.get(element.constructor) === undefined && element.getValue(property);
  if (!lent || !(own instanceof ResourceDictionary)) return () => undefined;
  own.mergedDictionaries.insert(0, lent);
  return () => own.mergedDictionaries.remove(lent);
}
