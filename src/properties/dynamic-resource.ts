import { InputError } from '../diagnostics/input-error.js';
import type { Layer } from './cell.js';
import { Changeable } from './changeable.js';
import { declareClass } from './declare-class.js';
import { DependencyObject } from './dependency-object.js';
import type { Expression } from './markup.js';
import { type Property, property } from './property.js';
import { findEntry, UnsharedResource, valueOfEntry } from './resources.js';
import { selfAndAncestors } from './tree.js';
import { anything } from './value-types.js';
import { setWarning } from './warnings.js';

/** The entry from which each dynamic value came. A copy that took a copy of itself would never end. */
const origins = new WeakMap<Changeable, unknown>();

/** Follows a resource: as the object moves, and as dictionaries change. With none, the layer stays empty. */
export class DynamicResource
  extends declareClass(
    'DynamicResource',
    DependencyObject,
    { resourceKey: property(anything, null) },
    { positional: ['resourceKey'] },
  )
  implements Expression
{
  attachTo(object: DependencyObject, target: Property, layer: Layer): () => void {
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
        // An error with a place comes from deeper in, such as a limit that the value's own resources pass.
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
