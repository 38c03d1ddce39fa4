import { decodeFile } from '../diagnostics/text-encoding.js';
import type { DecodedImage } from '../properties/markup.js';
import type { DecodeOptions, FileAccess } from './file-access.js';

/** A FileAccess for a platform that supplies only bytes and an image decoder. */
export abstract class ByteFiles implements FileAccess {
  /** `encoding` is the code page of text that is not UTF-8 and does not say what it is. */
  constructor(readonly encoding?: string) {}

  abstract locate(path: string, from: string): Promise<string | undefined>;
  abstract readBytes(file: string): Promise<Uint8Array>;
  abstract decodeImage(bytes: Uint8Array, name: string, options?: DecodeOptions): Promise<DecodedImage>;

  async readText(file: string): Promise<string> {
    return decodeFile(await this.readBytes(file), file, this.encoding);
  }

  async readImage(file: string): Promise<DecodedImage> {
    return this.decodeImage(await this.readBytes(file), file);
  }
}
