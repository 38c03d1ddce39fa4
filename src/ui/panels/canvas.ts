import { Rect, type Size } from '../../math/index.js';
import { declareClass, property } from '../../properties/index.js';
import { ANY_SIZE, length, NO_SIZE, rectOf, restricted } from '../core/layout-values.js';
import { Panel } from '../core/panel.js';

const distance = restricted(length, (value) => Math.abs(value) !== Infinity, 'a finite distance, or Auto');
const edge = () => property(distance, NaN, { affects: 'layout' });

/**
 * Places each child at a distance from the canvas's edges. A canvas has a desired size of zero, and does not clip its
 * children.
 */
export class Canvas extends declareClass(
  'Canvas',
  Panel,
  {},
  {
    attached: {
      left: edge(),
      top: edge(),
      /** Right applies only if Left is not set, and Bottom only if Top is not set. */
      right: edge(),
      bottom: edge(),
    },
  },
) {
  protected override measureOverride(): Size {
    for (const child of this.layoutChildren) child.measure(ANY_SIZE);
    return NO_SIZE;
  }

  protected override arrangeOverride(size: Size): Size {
    const start = (near: number, far: number, spare: number) =>
      Number.isNaN(near) ? spare - far || 0 : near;
    for (const child of this.layoutChildren) {
      const { width, height } = child.desiredSize;
      const x = start(
        child.getValue(Canvas.leftProperty),
        child.getValue(Canvas.rightProperty),
        size.width - width,
      );
      const y = start(
        child.getValue(Canvas.topProperty),
        child.getValue(Canvas.bottomProperty),
        size.height - height,
      );
      child.arrange(new Rect(x, y, width, height));
    }
    return size;
  }

  protected override arrangeCore(slot: Rect): void {
    super.arrangeCore(slot);
    this.layoutClips = this.clipToBounds ? [{ rect: rectOf(this.renderSize) }] : [];
  }
}
