import { realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { InputError, type Limits } from '../../diagnostics/index.js';
import type { FileParts } from '../../formats/read/model-file.js';
import type { DecodedImage } from '../../properties/markup.js';
import { ByteFiles, type DecodeOptions } from '../../xaml/file-access.js';
import type { SceneImages } from '../images/scene-images.js';
import { withFileParts } from './file-parts.js';
import { findInAnyCase, isWithin, LEADS_OUT } from './find-within.js';
import { defaultRoot, projectFolderOf } from './projects.js';
import { fileIdentity, readBytes, STANDARD_STREAM } from './read-file.js';
import { attempting } from './system-error.js';

const DRIVE = /^[a-z]:\//i;
const SCHEME_OR_HOST = /^(?!file:\/\/\/)([a-z][a-z\d+.-]+:|\/\/)/i;
const FILE_URL = /^file:\/\/(?=\/)/i;

/** The files that one scene may read: those under its root, once symbolic links are resolved. */
export class ConfinedFiles extends ByteFiles {
  /** The `fileIdentity` of each file that was read. */
  readonly read = new Set<string | undefined>();
  private images: SceneImages | undefined;
  private realRoot: Promise<string> | undefined;

  /**
   * `name` is the scene's name in messages, and `folder` is where it is. A scene with no folder may read
   * nothing.
   */
  constructor(
    private readonly name: string,
    private readonly folder: string | undefined,
    private readonly givenRoot: string | undefined,
    private readonly limits: Limits,
    encoding?: string,
    /** The longer side of the picture that is expected, in pixels. */
    private readonly pictureSide?: number,
  ) {
    super(encoding);
  }

  async locate(path: string, from: string): Promise<string | undefined> {
    if (SCHEME_OR_HOST.test(path)) {
      throw new InputError(`${path} is not fetched, as a scene may read local files only`, {
        wayOut: 'Save it beside the scene and name it there, or pass --lenient to leave it out.',
      });
    }
    if (this.folder === undefined) {
      throw new InputError(`cannot read ${path}, because this XAML was given as text and has no folder`, {
        wayOut: 'Give the option root: the folder from which it may read.',
      });
    }
    const root = await this.root(this.folder);
    const start = await realFolder(from === this.name ? this.folder : dirname(from));
    for (const wanted of await meaningsOf(path, start, root)) {
      // The path is checked before the disk, so that a scene cannot learn what exists outside the root.
      if (!isWithin(root, wanted)) throw outsideRoot(path, root);
      const found = await findInAnyCase(root, relative(root, wanted));
      if (found === undefined) continue;
      if (found === LEADS_OUT) throw outsideRoot(path, root, ', or is a broken link');
      if (!(await stat(found)).isFile())
        throw new InputError(`${path} is a folder, device or pipe, not a file`);
      const nearby = relative('', found);
      return nearby.startsWith('..') || nearby === STANDARD_STREAM ? found : nearby;
    }
    return undefined;
  }

  async decodeImage(bytes: Uint8Array, name: string, options?: DecodeOptions): Promise<DecodedImage> {
    const [{ decodeImage }, { SceneImages }] = await Promise.all([
      import('../images/decode.js'),
      import('../images/scene-images.js'),
    ]);
    const images = (this.images ??= new SceneImages(this.pictureSide));
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    return decodeImage(buffer, name, this.limits, { ...options, images });
  }

  /** Reads a file that `locate` gave, or that the caller named. */
  readBytes(file: string): Promise<Buffer> {
    this.read.add(fileIdentity(file));
    return readBytes(file, this.limits);
  }

  /** Like `readBytes`, but lets `use` read a large model file in parts. */
  withParts<Result>(file: string, use: (parts: FileParts) => Promise<Result>): Promise<Result> {
    this.read.add(fileIdentity(file));
    return withFileParts(file, this.limits, use);
  }

  private root(folder: string): Promise<string> {
    return (this.realRoot ??= realFolder(this.givenRoot ?? folder).then((start) =>
      this.givenRoot === undefined ? defaultRoot(start) : start,
    ));
  }
}

/** The full paths that `path` may mean in a file of `folder`. None for a drive that this system does not have. */
async function meaningsOf(path: string, folder: string, root: string): Promise<string[]> {
  if (FILE_URL.test(path)) return [resolve(path.replace(FILE_URL, ''))];
  if (DRIVE.test(path)) return isAbsolute(path) ? [resolve(path)] : [];
  if (!path.startsWith('/')) return [resolve(folder, path)];
  const project = await projectFolderOf(folder);
  const inProject = join(project !== undefined && isWithin(root, project) ? project : root, path);
  return isWithin(root, path) ? [resolve(path), inProject] : [inProject];
}

function realFolder(path: string): Promise<string> {
  return attempting(`read the folder ${path}`, () => realpath(path));
}

function outsideRoot(path: string, root: string, otherwise = ''): InputError {
  return new InputError(`${path} is outside ${root}, the folder from which this scene may read${otherwise}`, {
    wayOut: 'If you trust the scene, name a folder that holds both with --root, or with the option root.',
  });
}
