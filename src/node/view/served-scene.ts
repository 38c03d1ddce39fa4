import { dirname, relative, sep } from 'node:path';
import { defaultLimits, InputError } from '../../diagnostics/index.js';
import { isCadFile } from '../../formats/model-formats.js';
import { ConfinedFiles } from '../files/confined-files.js';
import { IMAGE_TOOLS } from '../save-model.js';
import { ChangeCounter } from './change-counter.js';

/** The files that the playground may read for one scene, each watched from when it is first found. */
export class ServedScene {
  readonly changes = new ChangeCounter();
  private readonly files: ConfinedFiles;
  /** For each file that has been found, a function that locates the file again. */
  private readonly known = new Map<string, () => Promise<string | undefined>>();

  /** `named` are the files on the command line, the scene first. Only they may be outside the root. */
  constructor(
    private readonly named: readonly string[],
    root: string | undefined,
  ) {
    this.files = new ConfinedFiles(named[0], dirname(named[0]), root, defaultLimits);
    for (const file of named) this.add(file, () => Promise.resolve(file));
  }

  async locate(path: string, from: string): Promise<string | undefined> {
    if (!this.known.has(from)) throw notInScene(from);
    const find = () => this.files.locate(path, from);
    const file = await find();
    if (file === undefined) this.changes.watchMissing(`${from}\n${path}`, find);
    else this.add(file, find);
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
    this.changes.watch(file);
  }
}

function notInScene(file: string): InputError {
  return new InputError(`${file} is not one of this scene's files`);
}
