import { InputError } from '../diagnostics/input-error.js';
import { cached, type Changeable } from './changeable.js';

const MAX_USES = 1_000_000;

const usesWithin: (node: Changeable) => number = cached((node: Changeable) =>
  [...node.held()].reduce((sum, item) => sum + usesWithin(item), 1),
);

/**
 * Throws if a group has too many parts when each use of a shared part is counted. Call this before work that visits
 * every use. `more` counts parts that are not objects.
 */
export function checkUses(group: Changeable, more = (): number => 0): void {
  if (usesWithin(group) <= MAX_USES && usesWithin(group) + more() <= MAX_USES) return;
  throw new InputError(
    `this ${group.typeName} has more than the limit of ${MAX_USES.toLocaleString('en-US')} parts, counting each use of a shared one`,
    { location: group.location, wayOut: 'Split it, or nest fewer groups that share their children.' },
  );
}
