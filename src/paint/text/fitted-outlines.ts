// Reads the files of fonts/fitted/, which tools/fit-glyphs.py writes. Unzipped, one holds for each letter, little-endian:
//   its code point and its count of points, 16 bits each
//   a byte of flags for each point
//   the x of each point and then the y of each, upwards, in signed 16-bit font units
//   for each of those coordinates, how far fitting moves it at each size, in 64ths of a pixel, a signed byte each
import { canvasPlatform, GLYPH_UNITS } from '../painter/canvas-platform.js';
import { fittedFileOf } from './bundled-fonts.js';

/** A point of a TrueType contour, in pixels with y up. Those off the curve steer quadratic arcs. */
export interface ContourPoint {
  readonly x: number;
  readonly y: number;
  readonly isOnCurve: boolean;
}

const [ON_CURVE, ENDS_CONTOUR] = [1, 2];
const LETTER_HEAD = 4;
/** In pixels. Smaller letters would be spoilt by fitting, and larger ones have no need of it. */
export const FITTED_SIZES = [8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 24];
const BYTES_PER_POINT = 1 + 2 * (2 + FITTED_SIZES.length);

/** The letters of one font, fitted to the pixel grid at a few small sizes. */
class FittedOutlines {
  private readonly view: DataView;
  private readonly starts = new Map<string, number>();

  constructor(bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at < bytes.length; at += LETTER_HEAD + this.pointsAt(at) * BYTES_PER_POINT)
      this.starts.set(String.fromCharCode(this.view.getUint16(at, true)), at);
  }

  has(letter: string): boolean {
    return this.starts.has(letter);
  }

  /** `size` is one of FITTED_SIZES. */
  contoursOf(letter: string, size: number): ContourPoint[][] {
    const { view } = this;
    const start = this.starts.get(letter);
    if (start === undefined) return [];
    const count = this.pointsAt(start);
    const flags = start + LETTER_HEAD;
    const [coordinates, shifts] = [flags + count, flags + 5 * count + FITTED_SIZES.indexOf(size)];
    const coordinate = (i: number) => {
      const scaled = Math.round((view.getInt16(coordinates + 2 * i, true) * size * 64) / GLYPH_UNITS);
      return (scaled + view.getInt8(shifts + i * FITTED_SIZES.length)) / 64;
    };
    const contours: ContourPoint[][] = [];
    const contour: ContourPoint[] = [];
    for (let i = 0; i < count; i++) {
      const flag = view.getUint8(flags + i);
      contour.push({ x: coordinate(i), y: coordinate(count + i), isOnCurve: (flag & ON_CURVE) !== 0 });
      if (flag & ENDS_CONTOUR) contours.push(contour.splice(0));
    }
    return contours;
  }

  private pointsAt(start: number): number {
    return this.view.getUint16(start + 2, true);
  }
}

const loaded = new Map<string, FittedOutlines>();

/** For a bundled font file. Undefined while a browser has yet to fetch them. */
export function fittedOutlinesOf(fontFile: string): FittedOutlines | undefined {
  if (!loaded.has(fontFile)) {
    const bytes = canvasPlatform().readFittedOutlines(fittedFileOf(fontFile));
    if (bytes) loaded.set(fontFile, new FittedOutlines(bytes));
  }
  return loaded.get(fontFile);
}
