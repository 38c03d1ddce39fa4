import { quote } from '../../diagnostics/input-error.js';
import type { ModelFile } from './model-file.js';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader } from './zip-library.js';

/** An entry's path without %-escapes, dot segments or capitals, so that any spelling of the path finds the entry. */
function keyOf(path: string, from = ''): string {
  const slashed = path
    .replaceAll('\\', '/')
    .replace(/(%[\da-f]{2})+/gi, (escapes) =>
      new TextDecoder().decode(
        Uint8Array.from(escapes.split('%').slice(1), (digits) => parseInt(digits, 16)),
      ),
    );
  const segments = slashed.startsWith('/') ? [] : from.split('/').slice(0, -1);
  for (const segment of slashed.toLowerCase().split('/')) {
    if (segment === '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** A model file that is a zip. Its entries are unpacked in memory, when they are asked for. */
export class Archive {
  private constructor(
    private readonly file: ModelFile,
    private readonly entries: ReadonlyMap<string, () => Promise<Uint8Array>>,
  ) {}

  /** Reads the zip's directory. The library refuses an entry that grows past the size that the directory states. */
  static async open(file: ModelFile): Promise<Archive> {
    const damaged = (part: string) => (error: unknown) => {
      throw file.error(`${part} is damaged or cut short (${(error as Error).message})`);
    };
    const reader = new ZipReader(new Uint8ArrayReader(file.bytes), {
      useWebWorkers: false,
      checkCrc32: true,
    });
    // No name reaches the file system, and some programs start the names in a 3MF file with a slash.
    const listed = await reader
      .getEntries({ filenameValidation: 'tolerant' })
      .catch(damaged('its zip archive'));
    file.countUnpacked(listed.reduce((sum, entry) => sum + entry.uncompressedSize, 0));
    const entries = new Map<string, () => Promise<Uint8Array>>();
    for (const entry of listed) {
      if (entry.directory) continue;
      if (entry.encrypted) throw file.error('it has a password', undefined, 'Save it without a password.');
      entries.set(keyOf(entry.filename), () =>
        entry.getData(new Uint8ArrayWriter()).catch(damaged(`its entry ${quote(entry.filename)}`)),
      );
    }
    return new Archive(file, entries);
  }

  /** The key of each entry, in the archive's order. */
  get keys(): string[] {
    return [...this.entries.keys()];
  }

  /** The key of the entry at a path, if there is one. A relative path starts from the entry with the key `from`. */
  find(path: string, from?: string): string | undefined {
    const key = keyOf(path, from);
    return this.entries.has(key) ? key : undefined;
  }

  /** An entry's content. Throws if the archive has no such entry. */
  async read(path: string): Promise<Uint8Array> {
    const read = this.entries.get(path) ?? this.entries.get(keyOf(path));
    if (!read) throw this.file.error(`it has no entry ${quote(path)}`);
    return read();
  }
}
