import type * as Skia from '@napi-rs/canvas';
import type * as Fontkit from 'fontkit';
import { readFileSync } from 'node:fs';
import type { CanvasPlatform, FontDescription } from '../paint/painter/canvas-platform.js';
import { describeFontFile } from '../paint/text/font-file.js';
import { straightenAlpha } from '../paint/pixels.js';
import { packageFile, requireInstalled } from './package-files.js';

let loaded: typeof Skia | undefined;

/** Skia's canvas package, which is loaded on first use because loading takes a while. */
export function skia(): typeof Skia {
  if (loaded) return loaded;
  // Without the machine's own fonts, text has the same pixels everywhere.
  const wasSet = 'DISABLE_SYSTEM_FONTS_LOAD' in process.env;
  process.env.DISABLE_SYSTEM_FONTS_LOAD ??= '1';
  loaded = requireInstalled('@napi-rs/canvas') as typeof Skia;
  if (!wasSet) delete process.env.DISABLE_SYSTEM_FONTS_LOAD;
  return loaded;
}

const readBundledFont = (file: string) => readFileSync(packageFile(`fonts/${file}`));

function describeFont(bytes: Uint8Array): FontDescription {
  // fontkit is a shared library (tools/shared-libraries.js), which only a program that adds a font loads.
  return describeFontFile(
    (requireInstalled('./dist/playground/libraries/fontkit.js') as typeof Fontkit).create(Buffer.from(bytes)),
  );
}

/** Skia's Canvas 2D, loaded on first use. */
export const nodeCanvas: CanvasPlatform = {
  avoidsSystemFonts: true,

  createSurface(width, height) {
    const canvas = skia().createCanvas(width, height);
    return {
      context: canvas.getContext('2d') as unknown as CanvasRenderingContext2D,
      image: canvas as unknown as CanvasImageSource,
      read() {
        const pixels = new Uint8Array(canvas.data());
        // Skia's memory is otherwise freed only after the event loop has run, and one picture may use many canvases.
        canvas.width = canvas.height = 1;
        return pixels;
      },
    };
  },

  imageOf({ width, height, data }) {
    const { context, image } = this.createSurface(width, height);
    const straight = context.createImageData(width, height);
    straight.data.set(data);
    straightenAlpha({ width, height, data: new Uint8Array(straight.data.buffer) });
    context.putImageData(straight, 0, 0);
    return image;
  },

  addBundledFont(file, face) {
    this.addFont(readBundledFont(file), face);
  },

  describeFont,
  describeBundledFont: (file) => describeFont(readBundledFont(file)),

  addFont(bytes, { family, weight, style }) {
    skia().GlobalFonts.register(Buffer.from(bytes), family, { weight: String(weight), style });
  },
};
