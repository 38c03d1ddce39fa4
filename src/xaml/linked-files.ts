import { InputError, quote } from '../diagnostics/input-error.js';
import type { Limits } from '../diagnostics/limits.js';
import type { DecodedImage } from '../properties/markup.js';
import type { FileAccess } from './file-access.js';
import type { TextNode, XamlDocument } from './syntax/nodes.js';
import { parseDocument } from './syntax/parse-document.js';
import { survey, type Survey } from './syntax/survey.js';
import type { TypeFinder } from './types/type-finder.js';
import { pathsFor } from './uris.js';

export type SurveyedDocument = XamlDocument & Survey;

/** A file that is absent, out of bounds or unreadable, as opposed to one with a fault in its XAML. */
export class Unavailable {
  constructor(readonly error: InputError) {}
}

function unavailable(error: unknown): Unavailable {
  if (error instanceof InputError) return new Unavailable(error);
  throw error;
}

/** The files of one scene, each read once. Dictionaries are read ahead, so that building never waits. */
export class LinkedFiles {
  /** Every document that has been read. */
  readonly documents = new Map<string, SurveyedDocument>();
  /** For each dictionary's Source: its file, or why not. Absent beyond the limit on depth. */
  readonly sources = new Map<TextNode, SurveyedDocument | Unavailable>();
  private readonly imagesByUri = new Map<string, DecodedImage | Unavailable>();
  private readonly imagesByFile = new Map<string, DecodedImage>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly access: FileAccess,
    private readonly types: TypeFinder,
    private readonly limits: Limits,
  ) {}

  /** Parses a file, and gets ready the types and the dictionaries that it needs. */
  async open(file: string, text?: string, depth = 0): Promise<SurveyedDocument> {
    const known = this.documents.get(file);
    if (known) return known;
    const parsed = parseDocument(
      file,
      text ?? (await this.access.readText(file)),
      this.limits,
      this.types.understands,
    );
    const document = { ...parsed, ...survey(parsed.root) };
    this.documents.set(file, document);
    await this.types.prepare(document.typeNames, document.ignoresCase);
    for (const source of depth < this.limits.dictionaryDepth ? document.dictionarySources : []) {
      const found = await this.locate(source.text, file, 'dictionary').catch(unavailable);
      this.sources.set(
        source,
        typeof found === 'string' ? await this.open(found, undefined, depth + 1) : found,
      );
    }
    return document;
  }

  /** The App.xaml of the project that `from` is in, or as Visual Basic calls it, Application.xaml. */
  async findApplication(from: string): Promise<string | undefined> {
    for (const uri of ['/App.xaml', '/Application.xaml']) {
      const found = await this.locate(uri, from, 'file').catch(unavailable);
      if (typeof found === 'string') return found;
    }
    return undefined;
  }

  /** Calls back before `settled` resolves; at once, if the same URI has been read before. */
  loadImage(uri: string, from: string, use: (image: DecodedImage | Unavailable) => void): void {
    const key = `${from}\n${uri}`;
    const known = this.imagesByUri.get(key);
    if (known) {
      use(known);
      return;
    }
    // One at a time and in order, so that the first fault in the file is the one that is reported.
    this.queue = this.queue.then(async () => {
      let image = this.imagesByUri.get(key);
      if (!image) this.imagesByUri.set(key, (image = await this.readImage(uri, from).catch(unavailable)));
      use(image);
    });
    this.queue.catch(() => undefined);
  }

  /** Rejects with what a callback of `loadImage` threw. */
  async settled(): Promise<void> {
    for (let awaited; awaited !== this.queue;) await (awaited = this.queue);
  }

  private async readImage(uri: string, from: string): Promise<DecodedImage> {
    const file = await this.locate(uri, from, 'image');
    const image = this.imagesByFile.get(file) ?? (await this.access.readImage(file));
    this.imagesByFile.set(file, image);
    return image;
  }

  private async locate(uri: string, from: string, kind: string): Promise<string> {
    for (const path of pathsFor(uri)) {
      const file = await this.access.locate(path, from);
      if (file !== undefined) return file;
    }
    throw new InputError(`the ${kind} ${quote(uri)} is not among the files that this scene may read`, {
      wayOut:
        "A path starts at the XAML file's folder, or with a leading / or pack: at the project's (see --root).",
    });
  }
}
