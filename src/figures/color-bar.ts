import type { Size } from '../math/index.js';
import type { Changeable } from '../properties/changeable.js';
import { declareClass, enumeration, instanceOf, nullable, property } from '../properties/index.js';
import { FrameworkElement } from '../ui/core/framework-element.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { Plot } from './plot.js';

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

/**
 * The colour bar of a plot in an ordinary viewport. A Figure has its own.
 * @example new ColorBar({ plot: new ScatterPlot({ x: [0, 1], y: [0, 1], z: [2, 3] }), horizontalAlignment: 'Right' });
 */
export class ColorBar extends declareClass(
  'ColorBar',
  GeneratedElement,
  {
    plot: property(nullable(instanceOf(Plot)), null, { link: 'none' }),
    orientation: property(enumeration('Orientation', ['Horizontal', 'Vertical']), 'Vertical'),
  },
  { affects: 'layout' },
) {
  protected override measureOverride(available: Size): Size {
    const { orientation } = this;
    const coloring = this.plot?.scales.coloring;
    this.show([coloring, orientation], () => coloring?.legend({ orientation }));
    return super.measureOverride(available);
  }
}
