import { InputError, quote } from '../diagnostics/input-error.js';
import type { Limits } from '../diagnostics/limits.js';
import { SceneAccount } from '../diagnostics/scene-account.js';
import type { DecodedImage } from '../properties/markup.js';
import type { FileAccess } from './file-access.js';
import type { Scene } from './scene.js';
import type { TextNode, XamlDocument } from './syntax/nodes.js';
import { parseDocument } from './syntax/parse-document.js';
import { findDependencies, type Dependencies } from './syntax/dependencies.js';
import type { TypeFinder } from './types/type-finder.js';
import { pathsFor } from './uris.js';

/** How many files are read and decoded at one time. */
const READ_AT_ONCE = 4;
/** A file of fewer characters makes few objects, unless it has copies or templates. */
const SMALL_FILE = 10_000;

/** A parsed file, with what it needs from outside itself. */
export type LoadedDocument = XamlDocument & Dependencies;

/**
 * The result for a file that is absent, outside the root or unreadable. An error in a file's XAML is thrown
 * instead.
 */
export class Unavailable {
  constructor(readonly error: InputError) {}
}

function unavailable(error: unknown): Unavailable {
  if (error instanceof InputError) return new Unavailable(error);
  throw error;
}

/** Reads a model file that has been located. `account` counts the model with the scene that names it. */
export type ModelReader = (file: string, account?: SceneAccount) => Promise<Scene>;

const readsNoModels: ModelReader = (file) =>
  Promise.reject(new InputError(`${file} is not read, because the option readModel was not given`));

/** The images, or the models, that have been read. */
class FileCache<Content> {
  readonly byUri = new Map<string, Content | Unavailable>();
  readonly byFile = new Map<string, Promise<Content>>();

  constructor(
    readonly kind: string,
    readonly read: (file: string) => Promise<Content>,
  ) {}
}

/** The files of one scene, each read once. Dictionaries are read ahead, so that building never waits. */
export class LinkedFiles {
  /** Every document that has been read. */
  readonly documents = new Map<string, LoadedDocument>();
  /**
   * For each dictionary's Source, its document or the reason that there is none. Has no entry beyond the depth
   * limit.
   */
  readonly sources = new Map<TextNode, LoadedDocument | Unavailable>();
  readonly account: SceneAccount;
  private readonly images = new FileCache('image', async (file) =>
    this.account.add(await this.access.readImage(file, { account: this.account })),
  );
  private readonly models = new FileCache('model', (file) => this.readModel(file, this.account));
  private readonly others = new FileCache('file', (file) => this.access.readBytes(file));
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;
  /** The promises of the last few queued files. A new image starts to be read when the oldest of them settles. */
  private readonly recent: Promise<unknown>[] = [];

  constructor(
    private readonly access: FileAccess,
    private readonly types: TypeFinder,
    private readonly limits: Limits,
    private readonly readModel: ModelReader = readsNoModels,
  ) {
    this.account = new SceneAccount(limits);
  }

  /** Parses a file, and loads the types and dictionaries that it needs. */
  async open(file: string, text?: string, depth = 0): Promise<LoadedDocument> {
    const known = this.documents.get(file);
    if (known) return known;
    const parsed = await this.parse(file, text ?? (await this.access.readText(file)));
    const document = { ...parsed, ...findDependencies(parsed.root) };
    this.documents.set(file, document);
    await this.types.prepare(document, document.ignoresCase);
    for (const source of depth < this.limits.dictionaryDepth ? document.dictionarySources : []) {
      const found = await this.locate(source.text, file, 'dictionary').catch(unavailable);
      this.sources.set(
        source,
        typeof found === 'string' ? await this.open(found, undefined, depth + 1) : found,
      );
    }
    return document;
  }

  /** Parses a file, if its text and then its objects fit the limits. */
  private async parse(file: string, text: string): Promise<XamlDocument> {
    const { limits, account } = this;
    const size =
      (text.length > SMALL_FILE || /:Shared|Template\b/.test(text)) &&
      (await import('./syntax/document-size.js'));
    const parse = () => parseDocument(file, text, limits, this.types.understands);
    return size ? size.parseWithinLimits(file, text, parse, account) : parse();
  }

  /** The App.xaml of the project that `from` is in, or as Visual Basic calls it, Application.xaml. */
  findApplication(from: string): Promise<string | undefined> {
    return this.findFirst(['/App.xaml', '/Application.xaml'], from);
  }

  /** The first of these URIs that leads to a file which the scene may read. */
  async findFirst(uris: Iterable<string>, from: string): Promise<string | undefined> {
    for (const uri of uris) {
      const found = await this.locate(uri, from, 'file').catch(unavailable);
      if (typeof found === 'string') return found;
    }
    return undefined;
  }

  /** Calls `use` before `settled` resolves, and synchronously if the same URI has been read before. */
  loadImage(uri: string, from: string, use: (image: DecodedImage | Unavailable) => void): void {
    this.load(this.images, uri, from, use);
  }

  /** Like `loadImage`. */
  loadModel(uri: string, from: string, use: (model: Scene | Unavailable) => void): void {
    this.load(this.models, uri, from, use);
  }

  /** Like `loadImage`. */
  loadBytes(uri: string, from: string, use: (bytes: Uint8Array | Unavailable) => void): void {
    this.load(this.others, uri, from, use);
  }

  /** Whether any requested file has yet to be used. */
  get isBusy(): boolean {
    return this.queued > 0;
  }

  /** Resolves once every requested file has been used. Rejects with any error that a `use` callback threw. */
  async settled(): Promise<void> {
    for (let awaited; awaited !== this.queue;) await (awaited = this.queue);
  }

  private load<Content>(
    cache: FileCache<Content>,
    uri: string,
    from: string,
    use: (content: Content | Unavailable) => void,
  ): void {
    const key = `${from}\n${uri}`;
    const known = cache.byUri.get(key);
    if (known) {
      use(known);
      return;
    }
    this.queued++;
    // Images are read ahead. Files are used in order, so that the error reported is the first in the file.
    const start = cache === (this.images as object) ? this.recent.at(-READ_AT_ONCE) : this.queue;
    const reading = Promise.resolve(start).then(
      () => cache.byUri.get(key) ?? this.read(cache, uri, from).catch(unavailable),
    );
    reading.catch(() => undefined);
    this.queue = this.queue.then(async () => {
      const content = await reading;
      cache.byUri.set(key, content);
      this.queued--;
      use(content);
    });
    if (this.recent.push(this.queue) > READ_AT_ONCE) void this.recent.shift();
    this.queue.catch(() => undefined);
  }

  private async read<Content>(cache: FileCache<Content>, uri: string, from: string): Promise<Content> {
    const file = await this.locate(uri, from, cache.kind);
    const content = cache.byFile.get(file) ?? cache.read(file);
    cache.byFile.set(file, content);
    return content;
  }

  private async locate(uri: string, from: string, kind: string): Promise<string> {
    const paths = pathsFor(uri);
    // Helix reads a model from the working folder, into which a build copies the project's files.
    if (kind === 'model')
      paths.push(...paths.filter((path) => /^\w[^:]*$/.test(path)).map((path) => `/${path}`));
    for (const path of paths) {
      const file = await this.access.locate(path, from);
      if (file !== undefined) return file;
    }
    throw new InputError(`the ${kind} ${quote(uri)} is not among the files that this scene may read`, {
      wayOut:
        "A path starts at the XAML file's folder, or with a leading / or pack: at the project's (see --root).",
    });
  }
}
