import { defaultLimits } from '../../src/diagnostics/index.js';
import { checkFileLimit } from '../../src/diagnostics/limits.js';
import type { DecodedImage } from '../../src/properties/markup.js';
import { decodeImage } from '../../src/web/files/images.js';
import { ByteFiles } from '../../src/xaml/file-access.js';
import { baseName } from './draft.js';
import { request, requestJson } from './requests.js';

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileLimit(defaultLimits, 'fileBytes', file.size, file.name);
  return new Uint8Array(await file.arrayBuffer());
}

/**
 * The files that one document may read: dropped files, which are matched by name, and files under the server's root
 * if the document came from `viewport3d view`. They are cached between keystrokes.
 */
export class SceneFiles extends ByteFiles {
  private readonly dropped = new Map<string, File>();
  private readonly cache = new Map<string, unknown>();

  constructor(
    private readonly isServed = false,
    encoding?: string,
  ) {
    super(encoding);
  }

  add(files: readonly File[]): void {
    for (const file of files) this.dropped.set(file.name.toLowerCase(), file);
    this.forget();
  }

  /** Empties the cache. Call this when a file has changed. */
  forget(): void {
    this.cache.clear();
  }

  async locate(path: string, from: string): Promise<string | undefined> {
    const dropped = this.dropped.get(baseName(path).toLowerCase());
    if (dropped || !this.isServed) return dropped?.name;
    const url = `locate?${new URLSearchParams({ path, from }).toString()}`;
    return this.cached(url, async () => (await requestJson<{ file?: string }>(url)).file);
  }

  readBytes(file: string): Promise<Uint8Array> {
    const dropped = this.dropped.get(file.toLowerCase());
    const url = `linked?${new URLSearchParams({ file }).toString()}`;
    return this.cached(url, async () =>
      dropped ? bytesOf(dropped) : new Uint8Array(await (await request(url)).arrayBuffer()),
    );
  }

  override readImage(file: string): Promise<DecodedImage> {
    return this.cached(`image ${file}`, () => super.readImage(file));
  }

  decodeImage(bytes: Uint8Array, name: string): Promise<DecodedImage> {
    return decodeImage(bytes, name, defaultLimits);
  }

  /** Caches the result of `read`. A failure or a missing file is not cached, since the file may appear later. */
  private async cached<Value>(key: string, read: () => Promise<Value>): Promise<Value> {
    const value = (this.cache.get(key) as Value | undefined) ?? (await read());
    this.cache.set(key, value);
    return value;
  }
}
