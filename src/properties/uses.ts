import { InputError } from '../diagnostics/input-error.js';
import { cached, type Changeable } from './changeable.js';

const MOST_USES = 1_000_000;

const usesWithin: (node: Changeable) => number = cached((node: Changeable) =>
  [...node.held()].reduce((sum, item) => sum + usesWithin(item), 1),
);

/** Refuses a group whose shared parts multiply, before work that visits each use of each. `more` are parts that are not objects. */
export function checkUses(group: Changeable, more = (): number => 0): void {
  if (usesWithin(group) <= MOST_USES && usesWithin(group) + more() <= MOST_USES) return;
  throw new InputError(
    `this ${group.typeName} has more than the limit of ${MOST_USES.toLocaleString('en-US')} parts, counting each use of a shared one`,
    { location: group.location, wayOut: 'Split it, or nest fewer groups that share their children.' },
  );
}
