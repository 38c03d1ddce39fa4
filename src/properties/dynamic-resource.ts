import { InputError } from '../diagnostics/input-error.js';
import type { ValueLayer } from './cell.js';
import { Changeable } from './changeable.js';
import { declareClass } from './declare-class.js';
import { DependencyObject } from './dependency-object.js';
import type { Expression } from './markup.js';
import { type Property, property } from './property.js';
import { findEntry, UnsharedResource, valueOfEntry } from './resources.js';
import { selfAndAncestors } from './tree.js';
import { anything } from './value-types.js';
import { setWarning } from './warnings.js';

/**
 * The dictionary entry that each dynamic value came from. An unshared resource that contains itself would be copied for
 * ever.
 */
const origins = new WeakMap<Changeable, unknown>();

/**
 * A reference to a resource that is looked up again when the object moves or a dictionary changes. While no resource
 * has the key, the property has no value from this reference.
 */
export class DynamicResource
  extends declareClass(
    'DynamicResource',
    DependencyObject,
    { resourceKey: property(anything, null) },
    { positional: ['resourceKey'] },
  )
  implements Expression
{
  attachTo(object: DependencyObject, target: Property, layer: ValueLayer): () => void {
    const cell = object.cell(target);
    let found: unknown;
    const update = (): void => {
      const entry = findEntry(object, this.resourceKey);
      if (entry === found) return;
      found = entry;
      if (
        entry instanceof UnsharedResource &&
        [...selfAndAncestors(object)].some((node) => origins.get(node) === entry)
      )
        return;
      const value = valueOfEntry(entry);
      if (value instanceof Changeable) origins.set(value, entry);
      try {
        cell.set(layer, value === undefined ? undefined : target.convert(value));
        setWarning(object, this, undefined);
      } catch (error) {
        // An error that has a location comes from within the resource, such as a limit that it exceeds.
        if (!(error instanceof InputError) || error.location) throw error;
        cell.set(layer, undefined);
        setWarning(object, this, error.at(this.location));
      }
    };
    const stop = object.onContextChange(update);
    update();
    return () => {
      stop();
      cell.set(layer, undefined);
    };
  }
}
