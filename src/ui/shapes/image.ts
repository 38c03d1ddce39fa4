import { optionalImage } from '../../paint/brushes/images.js';
import { type Point, Size } from '../../math/index.js';
import { ValueLayer } from '../../properties/cell.js';
import { declareClass, property } from '../../properties/index.js';
import { drawImage } from '../../paint/painter/tiles.js';
import { FrameworkElement } from '../core/framework-element.js';
import { rectOf } from '../core/layout-values.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { stretchedSize, stretchProperties } from '../panels/stretching.js';

/** Shows a bitmap or a drawing, scaled to fit. */
export class Image extends declareClass(
  'Image',
  FrameworkElement,
  { source: property(optionalImage, null), ...stretchProperties() },
  { affects: 'layout' },
) {
  constructor(...args: unknown[]) {
    super(...(args as []));
    // A picture is not mirrored along with the layout around it.
    this.cell(Image.properties.flowDirection).set(ValueLayer.defaultStyle, 'LeftToRight');
  }

  override onRender(context: DrawingContext): void {
    if (this.source) drawImage(context, this.source, rectOf(this.renderSize));
  }

  override containsPoint(point: Point): boolean {
    return this.source !== null && rectOf(this.renderSize).contains(point);
  }

  protected override measureOverride(available: Size): Size {
    return stretchedSize(this, new Size(this.source?.width, this.source?.height), available);
  }

  protected override arrangeOverride(size: Size): Size {
    return this.measureOverride(size);
  }
}
