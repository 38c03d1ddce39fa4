import { defaultLimits } from '../../src/diagnostics/index.js';
import type { DecodedImage } from '../../src/properties/markup.js';
import { decodeImage } from '../../src/web/files/images.js';
import { ByteFiles } from '../../src/xaml/file-access.js';
import { bytesOf, DroppedFiles } from './dropped-files.js';
import { request, requestJson } from './requests.js';

/**
 * The files that one document may read: dropped files, and files under the server's root
 * if the document came from `viewport3d view`. They are cached between keystrokes.
 */
export class SceneFiles extends ByteFiles {
  readonly dropped = new DroppedFiles();
  private cache = new Map<string, unknown>();

  constructor(
    private readonly isServed = false,
    encoding?: string,
  ) {
    super(encoding);
  }

  add(files: readonly File[]): void {
    this.dropped.add(files);
    this.forget();
  }

  /** Empties the cache. Call this when a file has changed. */
  forget(): void {
    // A read that is under way then stores its old result in the old map.
    this.cache = new Map();
  }

  async locate(path: string, from: string): Promise<string | undefined> {
    const dropped = this.dropped.find(path, from);
    if (dropped || !this.isServed) return dropped?.name;
    const url = `locate?${new URLSearchParams({ path, from }).toString()}`;
    return this.cached(url, async () => (await requestJson<{ file?: string }>(url)).file);
  }

  readBytes(file: string): Promise<Uint8Array> {
    const dropped = this.dropped.get(file);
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
    const { cache } = this;
    const value = (cache.get(key) as Value | undefined) ?? (await read());
    cache.set(key, value);
    return value;
  }
}
