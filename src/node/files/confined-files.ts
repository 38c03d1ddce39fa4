import { realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError, type Limits } from '../../diagnostics/index.js';
import type { DecodedImage } from '../../properties/markup.js';
import type { FileAccess } from '../../xaml/file-access.js';
import { namesIn } from './folder-names.js';
import { fileIdentity } from './output-file.js';
import { readBytes, STANDARD_STREAM } from './read-file.js';
import { attempting } from './system-error.js';
import { asBuffer, decodeText } from './text.js';

const PROJECT_FILE = /\.(csproj|vbproj|sln)$/i;
const DRIVE = /^[a-z]:\//i;
const SCHEME_OR_HOST = /^(?!file:\/\/\/)([a-z][a-z\d+.-]+:|\/\/)/i;
const FILE_URL = /^file:\/\/(?=\/)/i;

/** The files that one scene may read: those under its root, once symbolic links are resolved. */
export class ConfinedFiles implements FileAccess {
  /** The `fileIdentity` of each file that was read. */
  readonly read = new Set<string | undefined>();
  private realRoot: Promise<string> | undefined;

  /** The scene is called `name`, and is in `folder`. With no folder, it may read nothing. */
  constructor(
    private readonly name: string,
    private readonly folder: string | undefined,
    private readonly givenRoot: string | undefined,
    private readonly limits: Limits,
  ) {}

  async locate(path: string, from: string): Promise<string | undefined> {
    if (SCHEME_OR_HOST.test(path)) {
      throw new InputError(`${path} is not fetched, as a scene may read local files only`, {
        wayOut: 'Save it beside the scene and name it there, or pass --lenient to leave it out.',
      });
    }
    if (this.folder === undefined) {
      throw new InputError(`cannot read ${path}, as this text is in no folder`, {
        wayOut: 'Give the option root: the folder from which it may read.',
      });
    }
    const root = await this.root(this.folder);
    const wanted = await this.absolute(
      path,
      await realFolder(from === this.name ? this.folder : dirname(from)),
      root,
    );
    if (wanted === undefined) return undefined;
    // Checked before looking too, so that a scene cannot learn what exists outside.
    if (!isWithin(root, wanted)) throw outsideRoot(path, root);
    const found = await this.inAnyCase(root, relative(root, wanted));
    if (found === undefined) return undefined;
    if (!isWithin(root, found)) throw outsideRoot(path, root);
    if (!(await stat(found)).isFile())
      throw new InputError(`${path} is a folder, device or pipe, not a file`);
    const nearby = relative('', found);
    return nearby.startsWith('..') || nearby === STANDARD_STREAM ? found : nearby;
  }

  async readText(file: string): Promise<string> {
    return decodeText(await this.readBytes(file));
  }

  async readImage(file: string): Promise<DecodedImage> {
    return this.decodeImage(await this.readBytes(file), file);
  }

  decodeText(bytes: Uint8Array): string {
    return decodeText(bytes);
  }

  async decodeImage(bytes: Uint8Array, name: string): Promise<DecodedImage> {
    const { decodeImage } = await import('../images/decode.js');
    return decodeImage(asBuffer(bytes), name, this.limits);
  }

  /** For a file that `locate` gave, or that the caller named. */
  readBytes(file: string): Promise<Buffer> {
    this.read.add(fileIdentity(file));
    return readBytes(file, this.limits);
  }

  private root(folder: string): Promise<string> {
    return (this.realRoot ??= realFolder(this.givenRoot ?? folder).then(async (start) =>
      this.givenRoot === undefined ? ((await this.projectAbove(start)) ?? start) : start,
    ));
  }

  /** Undefined for a drive that this system does not have. */
  private async absolute(path: string, folder: string, root: string): Promise<string | undefined> {
    if (FILE_URL.test(path)) return resolve(path.replace(FILE_URL, ''));
    if (DRIVE.test(path)) return isAbsolute(path) ? resolve(path) : undefined;
    if (!path.startsWith('/')) return resolve(folder, path);
    if (isWithin(root, path) && fileIdentity(path)) return resolve(path);
    const project = await this.projectAbove(folder);
    return join(project !== undefined && isWithin(root, project) ? project : root, path);
  }

  private async projectAbove(folder: string): Promise<string | undefined> {
    if ((await namesIn(folder)).some((name) => PROJECT_FILE.test(name))) return folder;
    return dirname(folder) === folder ? undefined : this.projectAbove(dirname(folder));
  }

  /** The real path of what Windows would open: the name as written, or else one that differs only in case. */
  private async inAnyCase(root: string, path: string): Promise<string | undefined> {
    let found = root;
    for (const written of path.split(sep)) {
      const exact = await realpath(join(found, written)).catch(() => undefined);
      const name = exact
        ? written
        : (await namesIn(found)).find((known) => folded(known) === folded(written));
      const next = exact ?? (name && (await realpath(join(found, name)).catch(() => undefined)));
      if (!next) return undefined;
      found = next;
      if (!isWithin(root, found)) break;
    }
    return found;
  }
}

function realFolder(path: string): Promise<string> {
  return attempting(`read the folder ${path}`, () => realpath(path));
}

function folded(name: string): string {
  return name.normalize().toLowerCase();
}

function isWithin(root: string, path: string): boolean {
  const way = relative(root, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function outsideRoot(path: string, root: string): InputError {
  return new InputError(`${path} is outside ${root}, the folder from which this scene may read`, {
    wayOut: 'If you trust the scene, name a folder that holds both with --root, or with the option root.',
  });
}
