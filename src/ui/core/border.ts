import { optionalBrush, SolidColorBrush } from '../../paint/brushes/brush.js';
import { type Outline, outlineContains, rectangleOutline } from '../../paint/drawing/outline.js';
import { type Point, Rect, type Size, Thickness, type ThicknessLike } from '../../math/index.js';
import { declareClass, property } from '../../properties/index.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { fillBorder, fillRect, fillOutline, snapToPixels } from '../../paint/painter/fill.js';
import { CornerRadius } from './corner-radius.js';
import { Decorator } from './decorator.js';
import { grow, rectOf, restricted, shrink } from './layout-values.js';

/** A Thickness with no negative side. */
export const inset = restricted<Thickness, ThicknessLike>(
  Thickness,
  (thickness) => Math.min(...thickness.toArray()) >= 0,
  'sides of 0 or more',
);

/** The outer (`side` 1) or inner (-1) edge of a border. CornerRadius is measured along the middle of the border. */
function edgeOutline(rect: Rect, corners: CornerRadius, thickness: Thickness, side: 1 | -1): Outline {
  const { left, top, right, bottom } = thickness;
  const radii = [left, top, right, top, right, bottom, left, bottom].map((width, i) => {
    const radius = corners.toArray()[i >> 1];
    return radius && Math.max(0, radius + (side * width) / 2);
  });
  // Two corners that would overlap share their side in proportion.
  for (const [first, second] of [
    [0, 2],
    [6, 4],
    [1, 7],
    [3, 5],
  ]) {
    const excess = (radii[first] + radii[second]) / (first % 2 ? rect.height : rect.width);
    if (excess > 1) [radii[first], radii[second]] = [radii[first] / excess, radii[second] / excess];
  }
  return rectangleOutline(rect, radii);
}

/** WPF draws unequal sides of an opaque colour one by one, so the brush's Opacity counts twice at the corners. */
function sidesOf({ x, y, width, height, right, bottom }: Rect, frame: Thickness): Rect[] {
  return [
    new Rect(x, y, frame.left, height),
    new Rect(right - frame.right, y, frame.right, height),
    new Rect(x, y, width, frame.top),
    new Rect(x, bottom - frame.bottom, width, frame.bottom),
  ].filter((side) => side.width > 0 && side.height > 0);
}

/** Draws a background and a frame around its child. */
export class Border extends declareClass('Border', Decorator, {
  background: property(optionalBrush, null),
  borderBrush: property(optionalBrush, null),
  borderThickness: property(inset, 0, { affects: 'layout' }),
  padding: property(inset, 0, { affects: 'layout' }),
  cornerRadius: property(CornerRadius, 0),
}) {
  private frame = new Thickness();

  override onRender(context: DrawingContext): void {
    const { background, borderBrush, cornerRadius, frame } = this;
    const box = rectOf(this.renderSize);
    // WPF snaps the outer edges only; the inner ones move with them.
    const outer = this.snapsToDevicePixels ? snapToPixels(context, box) : box;
    const inner = Rect.fromEdges(
      outer.x + frame.left,
      outer.y + frame.top,
      outer.right - frame.right,
      outer.bottom - frame.bottom,
    );
    const isSquare = cornerRadius.toArray().every((radius) => radius === 0);
    const edge = (rect: Rect, side: 1 | -1) => edgeOutline(rect, cornerRadius, frame, side);
    const isOpaqueColor = borderBrush instanceof SolidColorBrush && borderBrush.color.a === 255;
    if (isSquare && isOpaqueColor && new Set(frame.toArray()).size > 1)
      for (const side of sidesOf(outer, frame)) fillRect(context, borderBrush, side);
    else if (isSquare) fillBorder(context, borderBrush, outer, inner);
    else if (frame.horizontal + frame.vertical > 0) {
      const figures = [...edge(outer, 1).figures, ...edge(inner, -1).figures];
      fillOutline(context, borderBrush, { figures, fillRule: 'EvenOdd' });
    }
    if (isSquare) fillRect(context, background, inner);
    else fillOutline(context, background, edge(inner, -1));
  }

  override containsPoint(point: Point): boolean {
    const { renderSize, cornerRadius, frame } = this;
    if (outlineContains(edgeOutline(rectOf(renderSize, frame), cornerRadius, frame, -1), point))
      return this.background !== null;
    return (
      this.borderBrush !== null &&
      outlineContains(edgeOutline(rectOf(renderSize), cornerRadius, frame, 1), point)
    );
  }

  protected override measureOverride(available: Size): Size {
    this.frame = this.roundThickness(this.borderThickness);
    const around = this.frame.add(this.padding);
    return grow(super.measureOverride(shrink(available, around)), around);
  }

  protected override arrangeOverride(size: Size): Size {
    this.child?.arrange(rectOf(size, this.frame.add(this.padding)));
    return size;
  }
}
