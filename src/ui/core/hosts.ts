import type { Rect, Size } from '../../math/index.js';
import { ValueLayer } from '../../properties/cell.js';
import { declareClass, nullable, property, raiseEvent, string } from '../../properties/index.js';
import { ContentControl, follow } from './content-control.js';
import { sizeOf } from './layout-values.js';
import type { UIElement } from './ui-element.js';

const title = () => property(nullable(string), null, { affects: 'nothing' });

/** Content on a background, as the root of a loose XAML file. */
export class Page extends declareClass('Page', ContentControl, { title: title() }) {
  protected override createDefaultLook(): UIElement {
    return this.createBorder(this.createPresenter(), 'background');
  }
}

/** A window's client area, without its frame. It takes the size of the picture, whatever its own Width and Height. */
export class Window extends declareClass('Window', ContentControl, { title: title() }) {
  /** Raises Closing, and then Closed unless a handler sets `e.cancel`. The host decides what closing means. */
  close(): void {
    if (!Reflect.get(raiseEvent(this, 'Closing', { cancel: false }), 'cancel')) raiseEvent(this, 'Closed');
  }

  protected override createDefaultLook(): UIElement {
    return this.createBorder(this.createPresenter(), 'background', 'borderBrush', 'borderThickness');
  }

  protected override measureCore(available: Size): Size {
    this.applyTemplate();
    return this.measureOverride(available);
  }

  protected override arrangeCore(slot: Rect): void {
    this.setRenderSize(this.arrangeOverride(sizeOf(slot)));
    this.ownLayoutMatrix = this.mirroring(this.renderSize);
  }
}

/** Content with a background, border and padding. */
export class UserControl extends declareClass('UserControl', ContentControl, {}) {
  protected override createDefaultLook(): UIElement {
    const presenter = this.createPresenter();
    for (const side of ['horizontal', 'vertical']) {
      this.cell(this.propertyNamed(`${side}ContentAlignment`)).set(ValueLayer.defaultStyle, 'Stretch');
      follow(presenter, `${side}Alignment`, this, `${side}ContentAlignment`);
    }
    return this.createBorder(presenter, 'background', 'borderBrush', 'borderThickness', 'padding');
  }
}
