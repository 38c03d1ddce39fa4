import type { UIElement } from './ui-element.js';

/** One sweep over a tree. Within it, an element that is offered the same size again gives the same answer. */
export interface LayoutPass {
  /** Device pixels for each unit, for layout rounding. */
  readonly scale: number;
  /** The element whose children are being laid out. */
  parent: UIElement | undefined;
}

let current: LayoutPass | undefined;

export function layoutScale(): number {
  return current?.scale ?? 1;
}

/** Runs `work` in a new pass. */
export function inNewPass(scale: number, work: (pass: LayoutPass) => void): void {
  const outer = current;
  try {
    work((current = { scale, parent: undefined }));
  } finally {
    current = outer;
  }
}

/** Runs `work` in the pass that is under way, or else in one of its own. */
export function inPass(work: (pass: LayoutPass) => void): void {
  if (current) work(current);
  else inNewPass(1, work);
}
