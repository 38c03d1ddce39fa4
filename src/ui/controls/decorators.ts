import { optionalBrush } from '../../paint/brushes/brush.js';
import { Rect, Size } from '../../math/index.js';
import { boolean, declareClass, instanceOf, nullable, property } from '../../properties/index.js';
import { Decorator } from '../core/decorator.js';
import { NO_SIZE, rectOf } from '../core/layout-values.js';
import { UIElement } from '../core/ui-element.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { fillRect } from '../../paint/painter/fill.js';

/** A bullet with the child beside it, as templates of check boxes have. */
export class BulletDecorator extends declareClass('BulletDecorator', Decorator, {
  bullet: property(nullable(instanceOf(UIElement)), null, { affects: 'layout' }),
  background: property(optionalBrush, null),
}) {
  override get visualChildren(): readonly UIElement[] {
    return [this.bullet, this.child].filter((element) => element !== null);
  }

  override onRender(context: DrawingContext): void {
    fillRect(context, this.background, rectOf(this.renderSize));
  }

  protected override measureOverride(available: Size): Size {
    this.bullet?.measure(available);
    const bullet = this.bullet?.desiredSize ?? NO_SIZE;
    this.child?.measure(new Size(Math.max(0, available.width - bullet.width), available.height));
    const child = this.child?.desiredSize ?? NO_SIZE;
    return new Size(bullet.width + child.width, Math.max(bullet.height, child.height));
  }

  protected override arrangeOverride(size: Size): Size {
    const bullet = this.bullet?.desiredSize ?? NO_SIZE;
    const { height } = this.child?.desiredSize ?? bullet;
    const centred = (own: number) => (Math.max(bullet.height, height) - own) / 2;
    this.bullet?.arrange(new Rect(0, centred(bullet.height), bullet.width, bullet.height));
    this.child?.arrange(
      new Rect(bullet.width, centred(height), Math.max(0, size.width - bullet.width), height),
    );
    return size;
  }
}

/** WPF shows a popup in a separate window, so it is not drawn here and takes no room. */
export class Popup extends declareClass('Popup', Decorator, {
  isOpen: property(boolean, false, { twoWay: true, affects: 'nothing' }),
}) {
  override get visualChildren(): readonly UIElement[] {
    return [];
  }
}
