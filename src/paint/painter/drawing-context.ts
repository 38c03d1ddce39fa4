import type { Limits, SourceLocation } from '../../diagnostics/index.js';
import type { Matrix, Rect } from '../../math/index.js';
import type { DependencyObject } from '../../properties/index.js';
import type { PixelBox, Rgba } from '../pixels.js';
import type { DisplayList, Painter } from './display-list.js';

/** A function that draws into a context. */
export type Draw = (context: DrawingContext) => void;

/** An element, a drawing or a drawn image: an object that draws itself. */
export interface Drawable extends DependencyObject {
  record(context: DrawingContext): void;
}

/** Settings for several things that are drawn together. The clip and the masks are in the transformed space. */
export interface Group {
  readonly transform?: Matrix;
  readonly clip?: Rect;
  readonly opacity?: number;
  /** The group is multiplied by the alpha of what this function draws. */
  readonly mask?: Draw;
  /** Like `mask`, for a function that draws text. The group is then blended with WPF's gamma correction for text. */
  readonly textMask?: Draw;
  readonly aliased?: boolean;
  /** Whether bitmaps are scaled by taking the nearest pixel. By default the enclosing group decides. */
  readonly nearestNeighbor?: boolean;
}

/** What elements, drawings and brushes draw into. One subclass records a display list, and another measures bounds. */
export abstract class DrawingContext {
  /** From local coordinates to device pixels. */
  abstract readonly matrix: Matrix;
  /** The device pixels that drawing can reach. Undefined in a context that only measures bounds. */
  abstract readonly clip: PixelBox | undefined;
  abstract readonly limits: Limits;
  /** The setting of the innermost group that has one. */
  nearestNeighbor = false;

  /** Fills a rectangle, apart from a `hole` inside it, without loading a canvas. */
  abstract fillRectangle(color: Rgba, rect: Rect, hole?: Rect): void;
  /** Paints on a canvas that is clipped to `bounds`. The painter is given the pixels of `tile`. */
  abstract paint(bounds: Rect, painter: Painter, tile?: DisplayList): void;
  /** Draws a 3D view: an object with a camera and visuals, such as a Viewport3D. */
  abstract drawViewport(viewport: object, rect: Rect): void;
  /** Starts a group, which `pop` must end. Returns false if nothing in the group could be seen. */
  abstract push(group: Group): boolean;
  abstract pop(): void;

  /** Calls `draw` inside a group, unless nothing in the group could be seen. */
  group(group: Group, draw: () => void): void {
    if (this.push(group)) draw();
    this.pop();
  }

  /** Calls `draw`, or reuses the steps that it made for `owner` in an earlier picture with the same 2D content. */
  drawCached(_owner: object, draw: () => void): void {
    draw();
  }

  /** Calls `draw` unless `content` is already being drawn. WPF leaves content out where a brush would nest it in itself. */
  drawUnlessRecursive(_content: DependencyObject, draw: () => void): void {
    draw();
  }

  /** Draws the content of a brush or an image, counting its depth against the limit `brushDepth`. */
  drawNested(content: Drawable): void {
    content.record(this);
  }

  /** Counts drawings against the limit `drawings`. */
  countDrawings?(count: number, location: SourceLocation | undefined): void;

  /** Counts the pixels of an image or a gradient against the limit `memory`. Each object counts once. */
  countPattern?(pattern: { readonly width: number; readonly height: number }): void;

  /** Records a separate picture of that many pixels, such as one tile of a brush. */
  recordPicture?(width: number, height: number, draw: Draw): DisplayList;
}
