import { optionalBrush } from '../../paint/brushes/brush.js';
import {
  type Outline,
  outlineBounds,
  outlineContains,
  transformOutline,
} from '../../paint/drawing/outline.js';
import { DashStyle, Pen, penLineCap, penLineJoin } from '../../paint/drawing/pen.js';
import { stretch, stretchScale } from '../../paint/brushes/tile-brush.js';
import { Matrix, type Point, Size } from '../../math/index.js';
import {
  collectionProperty,
  declareClass,
  double,
  DoubleCollection,
  property,
} from '../../properties/index.js';
import { drawOutline } from '../../paint/painter/fill.js';
import { FrameworkElement } from '../core/framework-element.js';
import { length, NO_SIZE } from '../core/layout-values.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';

/** An element that fills and strokes an outline. */
export abstract class Shape extends declareClass(
  'Shape',
  FrameworkElement,
  {
    fill: property(optionalBrush, null, { affects: 'values' }),
    stretch: property(stretch, 'None'),
    stroke: property(optionalBrush, null),
    strokeThickness: property(length, 1),
    strokeStartLineCap: property(penLineCap, 'Flat'),
    strokeEndLineCap: property(penLineCap, 'Flat'),
    strokeDashCap: property(penLineCap, 'Flat'),
    strokeLineJoin: property(penLineJoin, 'Miter'),
    strokeMiterLimit: property(double, 10),
    /** Dashes and gaps in turn, as multiples of the thickness. */
    strokeDashArray: collectionProperty(DoubleCollection, { affects: 'values' }),
    strokeDashOffset: property(double, 0, { affects: 'values' }),
  },
  { abstract: true, affects: 'layout' },
) {
  private stretching = Matrix.identity;

  /** The outline as it is drawn, after layout. */
  get renderedOutline(): Outline {
    return transformOutline(this.trace(), this.stretching);
  }

  /** The width of the stroke that is drawn. */
  protected get penThickness(): number {
    return this.stroke ? Math.abs(this.strokeThickness) || 0 : 0;
  }

  override onRender(context: DrawingContext): void {
    drawOutline(context, this.fill, this.pen(this.strokeDashArray), this.renderedOutline);
  }

  override containsPoint(point: Point): boolean {
    const outline = this.renderedOutline;
    const pen = this.pen(this.strokeDashArray);
    if (this.fill && outlineContains(outline, point)) return true;
    return pen !== null && outlineContains(pen.stroke(outline), point);
  }

  /** The outline before it is stretched. */
  protected abstract trace(): Outline;

  protected override measureOverride(available: Size): Size {
    if (this.stretch !== 'None') return this.stretchInto(available).size;
    const outline = this.trace();
    const pen = this.pen([]);
    let bounds = outlineBounds(outline);
    if (pen) bounds = bounds.union(outlineBounds(pen.stroke(outline)));
    return new Size(...[bounds.right, bounds.bottom].map((edge) => (edge > 0 && edge < Infinity ? edge : 0)));
  }

  protected override arrangeOverride(room: Size): Size {
    const { size, matrix } =
      this.stretch === 'None' ? { size: room, matrix: Matrix.identity } : this.stretchInto(room);
    this.stretching = matrix;
    return size;
  }

  /** Scales the outline to fit the room. The stroke keeps its thickness, and stays inside the room. */
  private stretchInto(room: Size): { size: Size; matrix: Matrix } {
    const bounds = outlineBounds(this.trace());
    if (!Number.isFinite(bounds.width + bounds.height)) return { size: NO_SIZE, matrix: Matrix.identity };
    const thickness = this.penThickness;
    const [across, down] = (['width', 'height'] as const).map((side) => {
      const scale = Math.max(0, room[side] - thickness) / bounds[side];
      return Number.isFinite(scale) ? scale : 1;
    });
    const [x, y] = stretchScale(bounds.width && bounds.height ? this.stretch : 'Fill', across, down);
    return {
      size: new Size(bounds.width * x + thickness, bounds.height * y + thickness),
      matrix: new Matrix(x, 0, 0, y, thickness / 2 - bounds.x * x, thickness / 2 - bounds.y * y),
    };
  }

  private pen(dashes: Iterable<number>): Pen | null {
    if (!this.penThickness) return null;
    return new Pen({
      brush: this.stroke,
      thickness: this.penThickness,
      startLineCap: this.strokeStartLineCap,
      endLineCap: this.strokeEndLineCap,
      dashCap: this.strokeDashCap,
      lineJoin: this.strokeLineJoin,
      miterLimit: this.strokeMiterLimit,
      dashStyle: new DashStyle([...dashes], this.strokeDashOffset),
    });
  }
}
