import { ellipseOutline, type Outline, rectangleOutline } from '../../paint/drawing/outline.js';
import { stretch, stretchScale } from '../../paint/brushes/tile-brush.js';
import { Rect, Size } from '../../math/index.js';
import { declareClass, property } from '../../properties/index.js';
import { fillBorder, fillRect, snapToPixels } from '../../paint/painter/fill.js';
import { length } from '../core/layout-values.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { Shape } from './shape.js';

/** A shape that takes its size from layout, with its stroke inside. */
abstract class BoxShape extends declareClass(
  'Shape',
  Shape,
  { stretch: property(stretch, 'Fill') },
  { abstract: true, affects: 'layout' },
) {
  /** The rectangle along the middle of the stroke. */
  protected box = Rect.empty;

  protected override measureOverride(available: Size): Size {
    const finite = available.toArray().filter(Number.isFinite);
    const side = this.stretch === 'UniformToFill' && finite.length ? Math.max(...finite) : this.penThickness;
    return new Size(side, side);
  }

  protected override arrangeOverride(size: Size): Size {
    const thickness = this.penThickness;
    const [width, height] = size.toArray().map((side) => Math.max(0, side - thickness));
    const sides = this.stretch === 'None' ? [] : stretchScale(this.stretch, width, height);
    this.box = new Rect(thickness / 2, thickness / 2, ...sides);
    return size;
  }
}

/** A rectangle that fills the element. Its corners may be round. */
export class Rectangle extends declareClass('Rectangle', BoxShape, {
  radiusX: property(length, 0),
  radiusY: property(length, 0),
}) {
  override onRender(context: DrawingContext): void {
    const { box, penThickness, snapsToDevicePixels: snaps } = this;
    const isPlain =
      !(this.radiusX && this.radiusY) && !this.strokeDashArray.count && this.strokeLineJoin === 'Miter';
    if (!isPlain) {
      super.onRender(context);
      return;
    }
    const whole = box.inflate(penThickness / 2);
    const outer = snaps ? snapToPixels(context, whole) : whole;
    fillRect(context, this.fill, outer.inflate(-penThickness / 2));
    fillBorder(context, this.stroke, outer, outer.inflate(-penThickness));
  }

  protected trace(): Outline {
    return rectangleOutline(this.box, [this.radiusX, this.radiusY]);
  }
}

/** An ellipse that fills the element. */
export class Ellipse extends declareClass('Ellipse', BoxShape, {}) {
  protected trace(): Outline {
    return ellipseOutline(this.box);
  }
}
