import { Rect, type Size, Thickness } from '../../math/index.js';
import { boolean, declareClass, enumeration, property } from '../../properties/index.js';
import { grow, largerSides, NO_SIZE, rectOf, shrink } from '../core/layout-values.js';
import { Panel } from '../core/panel.js';
import type { UIElement } from '../core/ui-element.js';

export const dock = enumeration('Dock', ['Left', 'Top', 'Right', 'Bottom']);

/** The room that a docked child takes, as a thickness on its side. */
function takenBy(child: UIElement): Thickness {
  const { width, height } = child.desiredSize;
  const side = child.getValue(DockPanel.dockProperty);
  return new Thickness(
    ...(dock.choices ?? []).map((choice, i) => (choice !== side ? 0 : i % 2 ? height : width)),
  );
}

/** Places each child along one side of the room that the earlier children have left. */
export class DockPanel extends declareClass(
  'DockPanel',
  Panel,
  { lastChildFill: property(boolean, true) },
  { affects: 'layout', attached: { dock: property(dock, 'Left', { affects: 'layout' }) } },
) {
  protected override measureOverride(available: Size): Size {
    let taken = new Thickness();
    let size = NO_SIZE;
    for (const child of this.layoutChildren) {
      child.measure(shrink(available, taken));
      size = largerSides(size, grow(child.desiredSize, taken));
      taken = taken.add(takenBy(child));
    }
    return size;
  }

  protected override arrangeOverride(size: Size): Size {
    const children = this.layoutChildren;
    let taken = new Thickness();
    for (const child of children) {
      let { x, y, width, height } = rectOf(size, taken);
      if (!this.lastChildFill || child !== children.at(-1)) {
        const side = child.getValue(DockPanel.dockProperty);
        taken = taken.add(takenBy(child));
        if (side === 'Left' || side === 'Right') width = child.desiredSize.width;
        else height = child.desiredSize.height;
        if (side === 'Right') x = Math.max(0, size.width - taken.right);
        if (side === 'Bottom') y = Math.max(0, size.height - taken.bottom);
      }
      child.arrange(new Rect(x, y, width, height));
    }
    return size;
  }
}
