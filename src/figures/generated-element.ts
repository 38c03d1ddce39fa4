import type { Changeable } from '../properties/changeable.js';
import { FrameworkElement } from '../ui/core/framework-element.js';
import type { UIElement } from '../ui/core/ui-element.js';

/** One element that its owner makes again whenever the element's inputs change. */
export class GeneratedElement extends FrameworkElement {
  // The field has no initialiser because the base constructor calls `held` before an initialiser would run.
  declare private made?: { readonly inputs: readonly unknown[]; readonly element: UIElement | undefined };

  override get visualChildren(): readonly UIElement[] {
    return this.made?.element ? [this.made.element] : [];
  }

  override *held(): Iterable<Changeable> {
    yield* super.held();
    yield* this.visualChildren;
  }

  /** @internal */
  show(inputs: readonly unknown[], make: () => UIElement | undefined): void {
    if (areSame(inputs, this.made?.inputs)) return;
    this.release(this.made?.element, 'owns');
    this.made = { inputs, element: make() };
    this.hold(this.made.element, 'owns');
    this.touch('layout');
  }
}

/** Whether two lists hold the same objects and values. */
export function areSame(first: readonly unknown[], second: readonly unknown[] | undefined): boolean {
  return first.length === second?.length && first.every((item, i) => item === second[i]);
}
