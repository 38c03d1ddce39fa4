import { decodeFile } from '../diagnostics/text-encoding.js';
import type { SceneAccount } from '../diagnostics/scene-account.js';
import type { DecodedImage } from '../properties/markup.js';

/** What reading XAML or a model needs from its platform. The methods throw an InputError for bad input. */
export interface FileAccess {
  /**
   * The name of the file that `path` means inside the file `from`, or undefined if there is none. One file
   * always has the same name. Throws if the file may not be read.
   *
   * `path` has forward slashes, no %-escapes and any letter case. It is relative to the folder of `from`;
   * or, with a leading slash, to the project's folder; or it starts with a drive letter or a URL's scheme.
   */
  locate(path: string, from: string): Promise<string | undefined>;
  /** The text of a file that `locate` gave. */
  readText(file: string): Promise<string>;
  /** The pixels of an image file that `locate` gave. */
  readImage(file: string, options?: DecodeOptions): Promise<DecodedImage>;
  /** The content of a file that `locate` gave. */
  readBytes(file: string): Promise<Uint8Array>;
  /** Decodes an image that is inside another file. `name` is for messages. */
  decodeImage(bytes: Uint8Array, name: string, options?: DecodeOptions): Promise<DecodedImage>;
}

/** How to decode an image. */
export interface DecodeOptions {
  /** Takes the pixels as sRGB, whatever colour profile the image has. */
  readonly ignoresProfile?: boolean;
  /** @internal Counts the pixels and the memory of the image's scene. */
  readonly account?: SceneAccount;
}

/** A FileAccess for a platform that supplies only bytes and an image decoder. */
export abstract class ByteFiles implements FileAccess {
  /** `encoding` is the code page to assume for text that is not UTF-8 and does not declare its encoding. */
  constructor(readonly encoding?: string) {}

  abstract locate(path: string, from: string): Promise<string | undefined>;
  abstract readBytes(file: string): Promise<Uint8Array>;
  abstract decodeImage(bytes: Uint8Array, name: string, options?: DecodeOptions): Promise<DecodedImage>;

  async readText(file: string): Promise<string> {
    return decodeFile(await this.readBytes(file), file, this.encoding);
  }

  async readImage(file: string, options?: DecodeOptions): Promise<DecodedImage> {
    return this.decodeImage(await this.readBytes(file), file, options);
  }
}
