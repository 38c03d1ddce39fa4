// Files that the user drops or chooses. A file from a folder or a zip has its whole path as its name.
import { defaultLimits, InputError } from '../../src/diagnostics/index.js';
import { checkFileLimit } from '../../src/diagnostics/limits.js';

/** Hidden files, and the folders in which tools keep their own files. */
const IGNORED = /(^|\/)(\.[^./]|(__MACOSX|node_modules)(\/|$))/;

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileLimit(defaultLimits, 'fileBytes', file.size, file.name);
  return new Uint8Array(await file.arrayBuffer());
}

/** The files in a dropped folder, at any depth. */
export async function filesInFolder(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const reader = folder.createReader();
  const files: File[] = [];
  // A reader gives the entries in batches, and then an empty batch.
  for (let batch; (batch = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader))).length;)
    for (const entry of batch.filter(({ name }) => !IGNORED.test(name))) {
      if (entry.isDirectory) files.push(...(await filesInFolder(entry as FileSystemDirectoryEntry)));
      else {
        const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
        files.push(new File([file], entry.fullPath.slice(1), file));
      }
    }
  return files;
}

/** The files in a zip, which counts as a folder of its own name. */
export async function filesInZip(zip: File): Promise<File[]> {
  const library = await import('../../src/formats/read/zip-library.js');
  const unreadable = (error: unknown): never => {
    throw new InputError(`cannot unpack ${zip.name}: ${(error as Error).message}`);
  };
  const reader = new library.ZipReader(new library.Uint8ArrayReader(await bytesOf(zip)), {
    useWebWorkers: false,
    checkCrc32: true,
  });
  const entries = await reader.getEntries({ filenameValidation: 'tolerant' }).catch(unreadable);
  const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  checkFileLimit(defaultLimits, 'fileBytes', size, `${zip.name}, once unpacked,`);
  const files: File[] = [];
  for (const entry of entries) {
    const path = entry.filename.replaceAll('\\', '/');
    if (entry.directory || IGNORED.test(path)) continue;
    const bytes = await entry.getData(new library.Uint8ArrayWriter()).catch(unreadable);
    files.push(new File([bytes], `${zip.name}/${path}`));
  }
  return files;
}

/** A path in lower case, with a leading slash and without dot segments. */
function keyOf(path: string): string {
  const segments: string[] = [];
  for (const segment of path.normalize().toLowerCase().split(/[/\\]/)) {
    if (segment === '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return `/${segments.join('/')}`;
}

const endAlike = (first: string, second: string) => first.endsWith(second) || second.endsWith(first);

function sameNameError(reason: string): InputError {
  return new InputError(reason, { wayOut: 'Drop the folder that holds the scene and all its files.' });
}

/** The files that were dropped for one document. */
export class DroppedFiles {
  private readonly files = new Map<string, File>();
  /** The different paths for which each file has stood in, since the scene began to load. */
  private readonly uses = new Map<File, string[]>();

  /** A file replaces an earlier file of the same path. */
  add(files: readonly File[]): void {
    const added = new Map<string, File>();
    for (const file of files) {
      if (added.get(keyOf(file.name))?.name === file.name)
        throw sameNameError(`two of these files are named ${file.name}`);
      added.set(keyOf(file.name), file);
    }
    for (const [key, file] of added) this.files.set(key, file);
  }

  beginLoad(): void {
    this.uses.clear();
  }

  get(name: string): File | undefined {
    return this.files.get(keyOf(name));
  }

  /**
   * The file that `path` means in the file `from`. A drop may have more or fewer of the outer folders than the path
   * has, so a file whose path ends alike will do. Throws if that would confuse two files of one name.
   */
  find(path: string, from: string): File | undefined {
    const wanted = keyOf(path.startsWith('/') ? path : `${from}/../${path}`);
    const exact = this.files.get(wanted);
    const found = exact
      ? [exact]
      : [...this.files].flatMap(([key, file]) => (endAlike(key, wanted) ? [file] : []));
    if (found.length > 1) throw sameNameError(`${path} could be ${found[0].name} or ${found[1].name}`);
    const file = found.at(0);
    if (!file) return undefined;
    const uses = this.uses.get(file) ?? [];
    if (!exact && !uses.some((use) => endAlike(use, wanted))) this.uses.set(file, [...uses, wanted]);
    const [first, second = ''] = this.uses.get(file) ?? [];
    if (second) throw sameNameError(`${file.name} cannot be both ${first.slice(1)} and ${second.slice(1)}`);
    return file;
  }
}
