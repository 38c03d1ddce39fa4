import type { Changeable } from '../properties/changeable.js';
import { FrameworkElement } from '../ui/core/framework-element.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { LastResult } from './last-result.js';

/** One element that its owner makes again whenever the element's inputs change. */
export class GeneratedElement extends FrameworkElement {
  // The field has no initialiser because the base constructor calls `held` before an initialiser would run.
  declare private element?: UIElement;
  private readonly made = new LastResult<UIElement | undefined>();

  override get visualChildren(): readonly UIElement[] {
    return this.element ? [this.element] : [];
  }

  override *held(): Iterable<Changeable> {
    yield* super.held();
    yield* this.visualChildren;
  }

  /** @internal */
  show(inputs: readonly unknown[], make: () => UIElement | undefined): void {
    const element = this.made.get(inputs, make);
    if (element === this.element) return;
    this.release(this.element, 'owns');
    this.element = element;
    this.hold(element, 'owns');
    this.touch('layout');
  }
}
