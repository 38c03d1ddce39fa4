import { checkOptions, ENCODE_OPTIONS } from '../pipeline/options.js';
import { writeOutput } from './files/output-file.js';
import { pathFrom } from './files/path-from.js';
import { chooseFormat, type EncodeOptions, encodePicture, PICTURE_FORMATS } from './images/encode.js';
import { encodePng } from './images/png.js';

/** What `render` drew. */
export class Picture {
  constructor(
    readonly width: number,
    readonly height: number,
    /** RGBA bytes with straight alpha, top row first. They are the caller's own. */
    readonly data: Uint8Array,
    /** The pixels for each printed inch, if `render` was given them. PNG, JPEG and WebP files record the number. */
    readonly dpi?: number,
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
