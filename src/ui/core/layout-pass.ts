import { InputError } from '../../diagnostics/input-error.js';
import type { UIElement } from './ui-element.js';

/** One measure and arrange of a tree. Within a pass, an element is not measured twice with the same size. */
export interface LayoutPass {
  /** Device pixels for each unit, for layout rounding. */
  readonly scale: number;
  /** From the root to the element that is being laid out. */
  readonly path: UIElement[];
  /** Functions to call when the pass ends, at most one for each key. */
  readonly afterwards: Map<unknown, () => void>;
}

/** The deepest nesting of elements. Without a limit, a template that contains its own control would never end. */
export const DEEPEST = 1100;

/** The error for nesting past the limit, located at the deepest element that came from a file. */
export function tooDeep({ path }: LayoutPass): InputError {
  return new InputError('2D elements are nested too deeply, counting those in templates', {
    location: path.findLast(({ location }) => location)?.location,
    wayOut: 'Flatten the tree, and check that no template holds a control that uses that template.',
  });
}

/** As in WPF, user-written panels call `measure(size)` with no other argument, so the pass cannot be passed down. */
let current: LayoutPass | undefined;

/** The device pixels for each unit in the running layout pass. */
export function layoutScale(): number {
  return current?.scale ?? 1;
}

/** The layout pass that is running, if any. */
export function currentPass(): LayoutPass | undefined {
  return current;
}

/** Runs `work` as a layout pass of its own. */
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
