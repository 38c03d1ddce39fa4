import { InputError } from '../../diagnostics/index.js';
import { type Pixels, premultiply, straightenAlpha } from '../../paint/pixels.js';
import type { CanvasPlatform, FontDescription } from '../../paint/painter/canvas-platform.js';
import { addBundledFont, addFace, requestFont } from './fonts.js';

const TRIAL_SIZE = 2048;

/** Takes the pixels' bytes for its own, and changes them. */
export function toImageData(pixels: Pixels, isOpaque = false): ImageData {
  const { width, height, data } = pixels;
  if (!isOpaque) straightenAlpha(pixels);
  return new ImageData(
    new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length),
    width,
    height,
  );
}

/** A browser does not tell the outlines of letters. `loadOutlines` fetches what can read them. */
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

  addBundledFont,
  requestFont,
  addFont: addFace,

  describeFont(bytes) {
    const face = new FontFace('viewport3d trial', bytes as BufferSource);
    if (face.status === 'error') throw new Error('not a font');
    document.fonts.add(face);
    const { context } = this.createSurface(1, 1);
    context.font = `${TRIAL_SIZE}px "viewport3d trial"`;
    const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = context.measureText('');
    document.fonts.delete(face);
    const lines = { ascent: above / TRIAL_SIZE, descent: below / TRIAL_SIZE, lineGap: 0 };
    let read: FontDescription | undefined;
    const outlined = () => (read ??= outlines.describe?.(bytes));
    return {
      family: '',
      weight: 400,
      style: 'normal',
      ...lines,
      // The browser finds any letter that it lacks in another font.
      hasLetter: (codePoint) => outlined()?.hasLetter(codePoint) ?? true,
      glyphsOf: (line) => (outlined() ?? refuseOutlines()).glyphsOf(line),
    };
  },

  describeBundledFont: (file) => outlines.bundled.get(file) ?? refuseOutlines(),
};
