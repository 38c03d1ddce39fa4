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
  } finally {
    current = outer;
  }
}
