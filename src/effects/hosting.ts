import { VisualBrush } from '../paint/brushes/visual-brush.js';
import type { UIElement } from '../ui/core/index.js';
import { rectOf } from '../ui/core/layout-values.js';

/** A brush that shows `visual` over the whole area of `host`. */
export function brushOf(host: UIElement, visual: UIElement): VisualBrush {
  return new VisualBrush({
    visual,
    autoLayoutContent: false,
    viewbox: rectOf(host.renderSize),
    viewboxUnits: 'Absolute',
  });
}

/** Caches one value until any of the inputs that it was built from changes. */
export class Memo<Value> {
  private last: { from: readonly unknown[]; value: Value } | undefined = undefined;

  get(from: readonly unknown[], build: () => Value): Value {
    if (this.last?.from.length !== from.length || this.last.from.some((part, i) => part !== from[i]))
      this.last = { from, value: build() };
    return this.last.value;
  }
}
