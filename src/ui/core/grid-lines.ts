import { Rect, type Size } from '../../math/index.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';

const DASH = 4;

/** Blue and yellow dashes along the inner edges of a grid's columns and rows. */
export function drawGridLines(
  context: DrawingContext,
  xs: number[],
  ys: number[],
  { width, height }: Size,
): void {
  const lines = [
    ...xs.slice(1, -1).map((x) => [x, 0, x, height]),
    ...ys.slice(1, -1).map((y) => [0, y, width, y]),
  ];
  context.paint(new Rect(0, 0, width, height), (canvas) => {
    for (const [x, y, endX, endY] of lines) {
      canvas.moveTo(x, y);
      canvas.lineTo(endX, endY);
    }
    canvas.setLineDash([DASH, DASH]);
    for (const [i, color] of ['blue', 'yellow'].entries()) {
      canvas.strokeStyle = color;
      canvas.lineDashOffset = i * DASH;
      canvas.stroke();
    }
  });
}
