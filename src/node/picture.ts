import type { Pixels } from '../render/frame/frame.js';
import { writeOutput } from './files/output-file.js';
import { chooseFormat, type EncodeOptions, encodePicture, PICTURE_FORMATS } from './images/encode.js';
import { encodePng } from './images/png.js';
import { checkOptions, ENCODE_OPTIONS, pathFrom } from './options.js';

/** What `render` drew. */
export class Picture {
  constructor(
    readonly width: number,
    readonly height: number,
    /** RGBA bytes with straight alpha, top row first. They are the caller's own. */
    readonly data: Uint8Array,
  ) {}

  /** The bytes of a PNG file: RGB if every pixel is opaque, else RGBA. */
  png(): Buffer {
    return encodePng(this);
  }

  /** The bytes of a PNG, JPEG, WebP or GIF file, encoded on another thread. */
  async encode(options: EncodeOptions = {}): Promise<Buffer> {
    const { format, quality } = checkOptions(options, ENCODE_OPTIONS);
    return encodePicture(this, chooseFormat('a picture', format, PICTURE_FORMATS, 'png'), quality);
  }

  /** Writes the format that the extension names. The file appears whole or not at all. */
  async save(file: string | URL, options: EncodeOptions = {}): Promise<void> {
    const path = pathFrom(file);
    const format = chooseFormat(path, options.format, PICTURE_FORMATS, 'png');
    await writeOutput(path, await this.encode({ ...options, format }));
  }
}

/**
 * From premultiplied to straight alpha, in place. Emissive glow leaves a channel above alpha, which
 * straight alpha cannot hold, so alpha is first raised to the brightest channel.
 */
export function straightenAlpha({ data }: Pixels): void {
  const words = new Int32Array(data.buffer, data.byteOffset, data.length / 4);
  for (let i = 0; i < words.length; i++) {
    const pixel = words[i];
    if (pixel === 0 || pixel >> 24 === -1) continue;
    const red = pixel & 255;
    const green = (pixel >> 8) & 255;
    const blue = (pixel >> 16) & 255;
    const alpha = Math.max(red, green, blue, pixel >>> 24);
    const gain = 255 / alpha;
    words[i] = (red * gain + 0.5) | ((green * gain + 0.5) << 8) | ((blue * gain + 0.5) << 16) | (alpha << 24);
  }
}
