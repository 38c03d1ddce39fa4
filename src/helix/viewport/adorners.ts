// The marks that are drawn over a viewport during a gesture.
import { type Point, Rect } from '../../math/index.js';
import { type Brush, SolidColorBrush } from '../../paint/brushes/brush.js';
import type { Draw } from '../../paint/painter/drawing-context.js';
import { fillBorder, fillRect } from '../../paint/painter/fill.js';
import type { UIElement } from '../../ui/core/ui-element.js';

// Each mark is dark with a light edge, so that it shows on any background.
const LIGHT = new SolidColorBrush('LightGray').freeze();
const DARK = new SolidColorBrush('Black').freeze();

/** Draws over an element, in place of any earlier mark. With no function, removes the mark. */
export function adorn(element: UIElement, draw?: Draw): void {
  if (element.onRenderAbove === draw) return;
  element.onRenderAbove = draw;
  element.touch('values');
}

/** The rectangle that has two points as opposite corners. */
export function rectBetween(a: Point, b: Point): Rect {
  return Rect.fromEdges(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y));
}

/** The rectangle of a selection or a zoom. */
export function rectangleMark(rect: Rect, fill: Brush | null = null): Draw {
  return (context) => {
    fillRect(context, fill, rect);
    fillBorder(context, LIGHT, rect.inflate(2), rect);
    fillBorder(context, DARK, rect.inflate(1), rect);
  };
}

/** Cross-hairs on the point about which the camera turns or zooms. */
export function targetMark({ x, y }: Point): Draw {
  const arms = [-10, 4].flatMap((start) => [
    new Rect(x + start, y - 0.5, 6, 1),
    new Rect(x - 0.5, y + start, 1, 6),
  ]);
  return (context) => {
    for (const arm of arms) fillRect(context, LIGHT, arm.inflate(1));
    for (const arm of arms) fillRect(context, DARK, arm);
  };
}
