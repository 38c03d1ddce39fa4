import { InputError } from '../../diagnostics/index.js';
import { type Pixels, premultiply, straightenAlpha } from '../../paint/pixels.js';
import type { CanvasPlatform, FontDescription } from '../../paint/painter/canvas-platform.js';
import { addFace, pageFonts } from './fonts.js';

const MEASURING_SIZE = 2048;

/** Wraps premultiplied pixels as ImageData. The bytes are converted in place, not copied. */
export function toImageData(pixels: Pixels, isOpaque = false): ImageData {
  const { width, height, data } = pixels;
  if (!isOpaque) straightenAlpha(pixels);
  return new ImageData(
    new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length),
    width,
    height,
  );
}

/** A browser gives no access to glyph outlines. `loadOutlines` fills this cache with fonts that it has parsed. */
export const outlines: {
  readonly bundled: Map<string, FontDescription>;
  describe?: (bytes: Uint8Array) => FontDescription;
} = { bundled: new Map() };

function refuseOutlines(): never {
  throw new InputError('the outlines of these letters are not loaded', {
    wayOut: 'First await loadOutlines(fontFamily, fontWeight).',
  });
}

/** The browser's Canvas 2D. */
export const webCanvas: CanvasPlatform = {
  createSurface(width, height) {
    const image = new OffscreenCanvas(width, height);
    const context = image.getContext('2d', {
      willReadFrequently: true,
    }) as unknown as CanvasRenderingContext2D;
    const read = () => premultiply(new Uint8Array(context.getImageData(0, 0, width, height).data.buffer));
    return { context, image, read };
  },

  imageOf({ width, height, data }) {
    const { context, image } = this.createSurface(width, height);
    context.putImageData(toImageData({ width, height, data: data.slice() }), 0, 0);
    return image;
  },

  addBundledFont: (file, face) => pageFonts.addBundled(file, face),
  requestFont: (css, text) => pageFonts.request(css, text),
  addFont: addFace,

  describeFont(bytes) {
    const face = new FontFace('viewport3d measuring', bytes as BufferSource);
    if (face.status === 'error') throw new Error('not a font');
    document.fonts.add(face);
    const { context } = this.createSurface(1, 1);
    context.font = `${MEASURING_SIZE}px "viewport3d measuring"`;
    const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = context.measureText('');
    document.fonts.delete(face);
    const lines = { ascent: above / MEASURING_SIZE, descent: below / MEASURING_SIZE, lineGap: 0 };
    let read: FontDescription | undefined;
    const parsed = () => (read ??= outlines.describe?.(bytes));
    return {
      family: '',
      weight: 400,
      style: 'normal',
      ...lines,
      // The browser takes a missing letter from another font, so every letter counts as present.
      hasLetter: (codePoint) => parsed()?.hasLetter(codePoint) ?? true,
      glyphsOf: (line) => (parsed() ?? refuseOutlines()).glyphsOf(line),
    };
  },

  describeBundledFont: (file) => outlines.bundled.get(file) ?? refuseOutlines(),
};
