import { InputError } from '../../diagnostics/input-error.js';
import type { UIElement } from './ui-element.js';

/** One sweep over a tree. Within it, an element that is offered the same size again gives the same answer. */
export interface LayoutPass {
  /** Device pixels for each unit, for layout rounding. */
  readonly scale: number;
  /** From the root to the element that is being laid out. */
  readonly path: UIElement[];
  /** What to do once it is over, one thing for each key. */
  readonly afterwards: Map<unknown, () => void>;
}

/** A template that holds its own control has no end. */
export const DEEPEST = 1100;

export function tooDeep({ path }: LayoutPass): InputError {
  return new InputError('2D elements are nested too deeply, counting those in templates', {
    location: path.findLast(({ location }) => location)?.location,
    wayOut: 'Flatten the tree, and check that no template holds a control that uses that template.',
  });
}

let current: LayoutPass | undefined;

export function layoutScale(): number {
  return current?.scale ?? 1;
}

export function currentPass(): LayoutPass | undefined {
  return current;
}

export function inNewPass(scale: number, work: () => void): void {
  const outer = current;
  current = { scale, path: [], afterwards: new Map() };
  try {
    work();
    for (const finish of current.afterwards.values()) finish();
  } catch (error) {
    // The stack can run out a little sooner, depending on the panels and on who is calling.
    throw error instanceof RangeError && current.path.length > DEEPEST / 4 ? tooDeep(current) : error;
  } finally {
    current = outer;
  }
}
