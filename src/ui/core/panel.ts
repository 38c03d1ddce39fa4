import { optionalBrush } from '../../paint/brushes/brush.js';
import type { Point } from '../../math/index.js';
import {
  boolean,
  collectionOf,
  collectionProperty,
  declareClass,
  instanceOf,
  int32,
  property,
} from '../../properties/index.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { fillRect } from '../../paint/painter/fill.js';
import { FrameworkElement } from './framework-element.js';
import { rectOf } from './layout-values.js';
import { UIElement } from './ui-element.js';

export class UIElementCollection extends collectionOf(
  'UIElementCollection',
  instanceOf(UIElement),
  'layout',
) {}

/** An element that lays out several children. */
export abstract class Panel extends declareClass(
  'Panel',
  FrameworkElement,
  {
    background: property(optionalBrush, null),
    /** In an items control's template, this panel lays out the items. */
    isItemsHost: property(boolean, false, { affects: 'nothing' }),
    children: collectionProperty(UIElementCollection, { affects: 'layout' }),
  },
  {
    abstract: true,
    content: 'children',
    attached: {
      /** Children with a higher ZIndex are drawn later. */
      zIndex: property(int32, 0),
    },
  },
) {
  /** In an items control, the item containers to lay out instead of `children`. The control stays their parent. */
  hostedChildren: (() => readonly UIElement[]) | undefined = undefined;

  /** The children in the order of layout. */
  get layoutChildren(): readonly UIElement[] {
    return this.hostedChildren?.() ?? this.children.items;
  }

  override get visualChildren(): readonly UIElement[] {
    const zIndex = (child: UIElement) => child.getValue(Panel.zIndexProperty);
    const children = this.layoutChildren;
    return children.some(zIndex) ? children.toSorted((a, b) => zIndex(a) - zIndex(b)) : children;
  }

  override onRender(context: DrawingContext): void {
    fillRect(context, this.background, rectOf(this.renderSize), this.snapsToDevicePixels);
  }

  override containsPoint(point: Point): boolean {
    return this.background !== null && rectOf(this.renderSize).contains(point);
  }
}
