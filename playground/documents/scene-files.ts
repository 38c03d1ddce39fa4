import { defaultLimits } from '../../src/diagnostics/index.js';
import { checkFileLimit } from '../../src/diagnostics/limits.js';
import type { DecodedImage } from '../../src/properties/markup.js';
import { decodeImage } from '../../src/web/files/images.js';
import { ByteFiles } from '../../src/xaml/byte-files.js';
import { baseName } from './draft.js';
import { request, requestJson } from './requests.js';

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileLimit(defaultLimits, 'fileBytes', file.size, file.name);
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * What one document may read: the files dropped for it, by name alone; and, for the command's own file only,
 * what the server finds under its root. Nothing is read again from one keystroke to the next.
 */
export class SceneFiles extends ByteFiles {
  readonly #dropped = new Map<string, File>();
  readonly #kept = new Map<string, unknown>();

  constructor(
    private readonly isServed = false,
    encoding?: string,
  ) {
    super(encoding);
  }

  add(files: readonly File[]): void {
    for (const file of files) this.#dropped.set(file.name.toLowerCase(), file);
    this.forget();
  }

  /** For when a file has changed. */
  forget(): void {
    this.#kept.clear();
  }

  async locate(path: string, from: string): Promise<string | undefined> {
    const dropped = this.#dropped.get(baseName(path).toLowerCase());
    if (dropped || !this.isServed) return dropped?.name;
    const url = `locate?${new URLSearchParams({ path, from }).toString()}`;
    return this.#keep(url, async () => (await requestJson<{ file?: string }>(url)).file);
  }

  readBytes(file: string): Promise<Uint8Array> {
    const dropped = this.#dropped.get(file.toLowerCase());
    const url = `linked?${new URLSearchParams({ file }).toString()}`;
    return this.#keep(url, async () =>
      dropped ? bytesOf(dropped) : new Uint8Array(await (await request(url)).arrayBuffer()),
    );
  }

  override readImage(file: string): Promise<DecodedImage> {
    return this.#keep(`image ${file}`, () => super.readImage(file));
  }

  decodeImage(bytes: Uint8Array, name: string): Promise<DecodedImage> {
    return decodeImage(bytes, name, defaultLimits);
  }

  /** What fails or is absent is not kept, since it may be there next time. */
  async #keep<Value>(key: string, read: () => Promise<Value>): Promise<Value> {
    const value = (this.#kept.get(key) as Value | undefined) ?? (await read());
    this.#kept.set(key, value);
    return value;
  }
}
