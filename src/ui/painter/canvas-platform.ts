import type { Pixels } from '../../render/frame/frame.js';

/** A canvas that starts clear. */
export interface Surface {
  readonly context: CanvasRenderingContext2D;
  /** The canvas, for `drawImage` and `createPattern`. */
  readonly image: CanvasImageSource;
  /** Its premultiplied RGBA bytes. */
  read(): Uint8Array;
}

/** What the painter needs from Node or a browser. */
export interface CanvasPlatform {
  createSurface(width: number, height: number): Surface;
  imageOf(pixels: Pixels): CanvasImageSource;
}

let platform: CanvasPlatform | undefined;

/** Called by the entry point for each platform. */
export function setCanvasPlatform(provided: CanvasPlatform): void {
  platform = provided;
}

export function canvasPlatform(): CanvasPlatform {
  if (!platform) throw new Error("2D content needs a canvas: import 'viewport3d/node' first");
  return platform;
}
