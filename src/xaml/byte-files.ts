import { wholeText } from '../diagnostics/decoded-text.js';
import type { DecodedImage } from '../properties/markup.js';
import type { FileAccess } from './file-access.js';

/** The files of a platform that has their bytes, and decoders for them. */
export abstract class ByteFiles implements FileAccess {
  abstract readonly decodeText: FileAccess['decodeText'];
  abstract locate(path: string, from: string): Promise<string | undefined>;
  abstract readBytes(file: string): Promise<Uint8Array>;
  abstract decodeImage(bytes: Uint8Array, name: string): Promise<DecodedImage>;

  async readText(file: string): Promise<string> {
    return wholeText(await this.readBytes(file), file, this.decodeText);
  }

  async readImage(file: string): Promise<DecodedImage> {
    return this.decodeImage(await this.readBytes(file), file);
  }
}
