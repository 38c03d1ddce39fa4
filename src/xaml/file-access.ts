import type { DecodedImage } from '../properties/markup.js';

/** All that reading XAML or a model needs from its platform. Faults in the input are thrown as InputErrors. */
export interface FileAccess {
  /**
   * The name of the file that `path` means inside the file `from`, or undefined if there is none. One file
   * always has the same name. Throws if the file may not be read.
   *
   * `path` has forward slashes, no %-escapes and any letter case. It is relative to the folder of `from`;
   * or, with a leading slash, to the project's folder; or it starts with a drive letter or a URL's scheme.
   */
  locate(path: string, from: string): Promise<string | undefined>;
  readText(file: string): Promise<string>;
  readImage(file: string): Promise<DecodedImage>;
  readBytes(file: string): Promise<Uint8Array>;
  decodeText(bytes: Uint8Array): string;
  /** For an image inside another file. `name` is for messages. */
  decodeImage(bytes: Uint8Array, name: string, options?: DecodeOptions): Promise<DecodedImage>;
}

/** How to decode an image. */
export interface DecodeOptions {
  /** Takes the pixels as sRGB, whatever colour profile the image has. */
  readonly ignoresProfile?: boolean;
}
