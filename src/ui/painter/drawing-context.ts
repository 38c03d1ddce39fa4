import type { Limits } from '../../diagnostics/index.js';
import type { Matrix, Rect } from '../../math/index.js';
import type { Rgba } from '../../render/frame/brush-paint.js';
import type { PixelBox, Pixels } from '../../render/frame/frame.js';
import type { ViewportContent } from '../../scene/visuals.js';

/** Paints in local coordinates. It runs after the scene may have changed, so it must use immutable data only. */
export type Painter = (canvas: CanvasRenderingContext2D) => void;

export type Draw = (context: DrawingContext) => void;

/** What applies to several things drawn together. The transform comes first; the rest are inside it. */
export interface Group {
  readonly transform?: Matrix;
  readonly clip?: Rect;
  readonly opacity?: number;
  /** The alpha of what this draws multiplies the group. */
  readonly mask?: Draw;
  readonly aliased?: boolean;
}

/** What elements, drawings and brushes draw into. */
export interface DrawingContext {
  /** From local coordinates to device pixels. */
  readonly matrix: Matrix;
  /** The device pixels that can still be reached. Undefined if only bounds are being gathered. */
  readonly clip?: PixelBox;
  readonly limits: Limits;
  /** Needs no canvas if the rectangle ends up upright. */
  fillRectangle(color: Rgba, rect: Rect): void;
  /** Nothing outside `bounds` is kept. */
  paint(bounds: Rect, painter: Painter): void;
  drawViewport(content: ViewportContent, rect: Rect): void;
  group(group: Group, draw: () => void): void;
  /** Pixels that are blank now, and hold what `draw` drew by the time any painter runs. */
  subpicture(width: number, height: number, draw: Draw): Pixels;
}
