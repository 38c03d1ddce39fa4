import type { Limits } from '../../diagnostics/index.js';
import type { Matrix, Rect } from '../../math/index.js';
import type { PixelBox, Pixels, Rgba } from '../pixels.js';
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
  /** Like `mask`, for text: the group is its ink, and is blended as letters are. */
  readonly letters?: Draw;
  readonly aliased?: boolean;
}

/** What elements, drawings and brushes draw into. */
export abstract class DrawingContext {
  /** From local coordinates to device pixels. */
  abstract readonly matrix: Matrix;
  /** The device pixels that can still be reached. Undefined if only bounds are being gathered. */
  abstract readonly clip: PixelBox | undefined;
  /** The picture's device pixels for each unit of layout. */
  abstract readonly scale: number;
  abstract readonly limits: Limits;

  /** Needs no canvas. A `hole` lies within it. */
  abstract fillRectangle(color: Rgba, rect: Rect, hole?: Rect): void;
  /** Nothing outside `bounds` is kept. */
  abstract paint(bounds: Rect, painter: Painter): void;
  abstract drawViewport(content: ViewportContent, rect: Rect): void;
  /** Pixels that are blank now, and hold what `draw` drew by the time any painter runs. */
  abstract subpicture(width: number, height: number, draw: Draw): Pixels;
  /** Starts a group, which `pop` must end. False if nothing in it could be seen. */
  abstract push(group: Group): boolean;
  abstract pop(): void;

  group(group: Group, draw: () => void): void {
    if (this.push(group)) draw();
    this.pop();
  }

  /** Draws, or repeats what was drawn for `owner` in an earlier picture with the same 2D content. */
  drawOnce(_owner: object, draw: () => void): void {
    draw();
  }
}
