import { declareClass, instanceOf, nullable, property } from '../../properties/index.js';
import { FrameworkElement } from './framework-element.js';
import { UIElement } from './ui-element.js';

/** An element around one child. */
export class Decorator extends declareClass(
  'Decorator',
  FrameworkElement,
  { child: property(nullable(instanceOf(UIElement)), null) },
  { content: 'child', affects: 'layout' },
) {
  override get visualChildren(): readonly UIElement[] {
    return this.child ? [this.child] : [];
  }
}

/** Shows its child; there are no adorners to draw over it. */
export class AdornerDecorator extends declareClass('AdornerDecorator', Decorator, {}) {}
