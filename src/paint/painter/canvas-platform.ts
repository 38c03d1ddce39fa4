import type { Pixels } from '../pixels.js';

/** A canvas that starts transparent. */
export interface CanvasSurface {
  readonly context: CanvasRenderingContext2D;
  /** The canvas, for `drawImage` and `createPattern`. */
  readonly image: CanvasImageSource;
  /** Returns the canvas's pixels as premultiplied RGBA. The surface cannot be used afterwards. */
  read(): Uint8Array;
}

/** One font of a family, in CSS's terms. */
export interface Face {
  readonly family: string;
  readonly weight: number;
  readonly style: 'normal' | 'italic';
}

/** A font's metrics, in ems, and its glyphs. */
export interface FontDescription extends Face {
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
  hasLetter(codePoint: number): boolean;
  /** Lays out one line, and returns the SVG path of each glyph, with y up and GLYPH_UNITS to the em. */
  glyphsOf(line: string): { readonly paths: readonly string[]; readonly width: number };
}

/** The number of units to the em in glyph outlines. */
export const GLYPH_UNITS = 2048;

/** What the painter needs from Node or a browser. */
export interface CanvasPlatform {
  /** True if text must never fall back on the machine's fonts, so that it looks the same everywhere. */
  readonly avoidsSystemFonts?: boolean;
  createSurface(width: number, height: number): CanvasSurface;
  imageOf(pixels: Pixels): CanvasImageSource;
  /** Like `addFont`, for a file of the package's fonts/ folder. */
  addBundledFont(file: string, face: Face): void;
  /** In a page, notes that a font must be fetched for this text. Returns how many times fonts have arrived. */
  requestFont?(css: string, text: string): number;
  /** Reads a font file. A browser cannot tell the family's name. Throws if the bytes are not a font. */
  describeFont(bytes: Uint8Array): FontDescription;
  describeBundledFont(file: string): FontDescription;
  /** Registers a font with every canvas, under the face's family, weight and style. */
  addFont(bytes: Uint8Array, face: Face): void;
}

/** Layout measures text wherever user code calls it, with no object to carry the platform, so the process has one. */
let platform: CanvasPlatform | undefined;

/** Called by the entry point for each platform. */
export function setCanvasPlatform(provided: CanvasPlatform): void {
  platform = provided;
}

/** The platform that Node's or the page's entry point has set. */
export function canvasPlatform(): CanvasPlatform {
  if (!platform)
    throw new Error("2D content needs a canvas: import 'viewport3d/node' or 'viewport3d/web' first");
  return platform;
}
