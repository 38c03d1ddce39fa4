import { matrixOf, optionalTransform } from '../../paint/brushes/transforms.js';
import { type Matrix, Rect, Vector } from '../../math/index.js';
import {
  boolean,
  collectionProperty,
  declareClass,
  instanceOf,
  nullable,
  property,
} from '../../properties/index.js';
import { ownProperty } from '../../properties/property.js';
import { Camera, PerspectiveCamera } from '../../scene/cameras.js';
import type { View } from '../../scene/views.js';
import { type ViewportContent, Visual3DCollection } from '../../scene/visuals.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { FrameworkElement } from './framework-element.js';
import { rectOf } from './layout-values.js';

/**
 * Shows a 3D scene through a camera. A viewport has no background and its desired size is zero, so give it a size or
 * let it stretch.
 */
export class Viewport3D
  extends declareClass(
    'Viewport3D',
    FrameworkElement,
    {
      camera: ownProperty(nullable(instanceOf(Camera)), () => new PerspectiveCamera()),
      children: collectionProperty(Visual3DCollection, { affects: 'structure' }),
      clipToBounds: property(boolean, true, { affects: 'layout' }),
    },
    { content: 'children' },
  )
  implements ViewportContent
{
  /** The rectangle that the camera's view fills, in the element's own coordinates. */
  get viewRect(): Rect {
    return rectOf(this.renderSize);
  }

  /** @internal A viewport that fits its own camera, as a Figure does, follows these options without a studio. */
  cameraForView?(options: { readonly view?: View; readonly orthographic?: boolean }): Camera;

  override onRender(context: DrawingContext): void {
    context.drawViewport(this, this.viewRect);
  }

  override containsPoint(): boolean {
    return this.viewRect.width > 0 && this.viewRect.height > 0;
  }
}

/** A viewport that takes no part in layout, for a VisualBrush: it fills the rectangle `viewport`. */
export class Viewport3DVisual extends declareClass('Viewport3DVisual', Viewport3D, {
  viewport: property(Rect, Rect.empty),
  /** This transform is applied before `offset`. */
  transform: property(optionalTransform, null),
  offset: property(Vector, [0, 0]),
  clipToBounds: property(boolean, false, { affects: 'layout' }),
}) {
  override get viewRect(): Rect {
    return this.viewport;
  }

  override get visualMatrix(): Matrix {
    return matrixOf(this.transform).translate(this.offset.x, this.offset.y).append(super.visualMatrix);
  }
}
