import type { Pixels } from '../pixels.js';

/** A canvas that starts clear. */
export interface Surface {
  readonly context: CanvasRenderingContext2D;
  /** The canvas, for `drawImage` and `createPattern`. */
  readonly image: CanvasImageSource;
  /** Its premultiplied RGBA bytes. */
  read(): Uint8Array;
}

/** One font of a family, in CSS's terms. */
export interface Face {
  readonly family: string;
  readonly weight: number;
  readonly style: 'normal' | 'italic';
}

/** Its measures are shares of the font size. */
export interface FontDescription extends Face {
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
  hasLetter(codePoint: number): boolean;
  /** The path data of each glyph of one line, in its place, with y up and GLYPH_UNITS to the font size. */
  glyphsOf(line: string): { readonly paths: readonly string[]; readonly width: number };
}

export const GLYPH_UNITS = 2048;

/** What the painter needs from Node or a browser. */
export interface CanvasPlatform {
  /** Text is to look the same on every machine. */
  readonly shunsSystemFonts?: boolean;
  createSurface(width: number, height: number): Surface;
  imageOf(pixels: Pixels): CanvasImageSource;
  /** Like `addFont`, for a file of the package's fonts/ folder. */
  addBundledFont(file: string, face: Face): void;
  /** For a platform that fetches fonts: notes that text needs a CSS font. The result rises whenever any has come. */
  requestFont?(css: string, text: string): number;
  /** What a font says of itself. A browser cannot tell its family. Throws if the bytes are not a font. */
  describeFont(bytes: Uint8Array): FontDescription;
  describeBundledFont(file: string): FontDescription;
  /** Makes a font known to every canvas, as that face. */
  addFont(bytes: Uint8Array, face: Face): void;
}

let platform: CanvasPlatform | undefined;

/** Called by the entry point for each platform. */
export function setCanvasPlatform(provided: CanvasPlatform): void {
  platform = provided;
}

export function canvasPlatform(): CanvasPlatform {
  if (!platform)
    throw new Error("2D content needs a canvas: import 'viewport3d/node' or 'viewport3d/web' first");
  return platform;
}
