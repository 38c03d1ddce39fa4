import { watchFile } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { defaultLimits, InputError } from '../../diagnostics/index.js';
import { isCadFile } from '../../formats/model-formats.js';
import { ConfinedFiles } from '../files/confined-files.js';
import { IMAGE_TOOLS } from '../save-model.js';

/** Polling follows a file through the renames by which editors save, and works on any file system. */
const POLL_MILLISECONDS = 150;

/** The files that the playground may read for one scene, each watched from when it is first found. */
export class ServedScene extends EventTarget {
  private readonly files: ConfinedFiles;
  /** For each file that has been found, a function that locates the file again. */
  private readonly known = new Map<string, () => Promise<string | undefined>>();

  private readonly watched = new Set<string>();

  /** `named` are the files on the command line, the scene first. Only they may be outside the root. */
  constructor(
    private readonly named: readonly string[],
    root: string | undefined,
  ) {
    super();
    this.files = new ConfinedFiles(named[0], dirname(named[0]), root, defaultLimits);
    for (const file of named) this.add(file, () => Promise.resolve(file));
  }

  async locate(path: string, from: string): Promise<string | undefined> {
    if (!this.known.has(from)) throw notInScene(from);
    const find = () => this.files.locate(path, from);
    const file = await find();
    if (file !== undefined) this.add(file, find);
    return file;
  }

  /** Reads a known file. The file is located again first, in case a link out of the root has replaced it. */
  async read(file: string): Promise<Buffer> {
    const found = await this.known.get(file)?.();
    if (found === undefined) throw notInScene(file);
    const bytes = await this.files.readBytes(found);
    return isCadFile(found) ? this.tessellated(bytes, found) : bytes;
  }

  /** Reads a file under the root, given its full path. */
  async readNear(file: string): Promise<Buffer> {
    const [scene] = this.named;
    const found = await this.locate(relative(dirname(scene), file).replaceAll(sep, '/'), scene);
    return this.read(found ?? file);
  }

  /** Fires `change` whenever a file changes. */
  watch(file: string): void {
    if (this.watched.has(file)) return;
    this.watched.add(file);
    watchFile(file, { interval: POLL_MILLISECONDS, persistent: false }, () =>
      this.dispatchEvent(new Event('change')),
    );
  }

  /** A CAD file as 3MF, which has the same unit and up axis, since only Node can cut its surfaces into triangles. */
  private async tessellated(bytes: Buffer, file: string): Promise<Buffer> {
    const { readModel, writeModel } = await import('../../formats/index.js');
    const scene = await readModel(bytes, { file, files: this.files });
    const { files } = await writeModel(scene, { format: '3mf', name: file, images: IMAGE_TOOLS });
    return Buffer.from(await files[0].content.arrayBuffer());
  }

  private add(file: string, find: () => Promise<string | undefined>): void {
    if (this.known.has(file)) return;
    this.known.set(file, find);
    this.watch(file);
  }
}

function notInScene(file: string): InputError {
  return new InputError(`${file} is not one of this scene's files`);
}
