import { type Bitmap, BitmapSource } from '../../paint/brushes/index.js';
import { InputError, type Problem, quote, type SourceLocation } from '../../diagnostics/input-error.js';
import { checkFileLimit, defaultLimits, type Limits } from '../../diagnostics/limits.js';
import { SceneAccount } from '../../diagnostics/scene-account.js';
import { decodeText, ENCODING_ADVICE } from '../../diagnostics/text-encoding.js';
import type { AssetOptions } from '../../scene/asset/options.js';
import { BYTES_PER_MODEL, meshBytes } from '../../scene/scene-size.js';
import type { FileAccess } from '../../xaml/index.js';
import { pathsFor } from '../../xaml/uris.js';
import { imageTypeOf } from '../encoded-images.js';
import type { ModelFormat } from '../model-formats.js';
import type { ReadModelOptions } from '../read-model.js';
import type { Ktx2Decoder } from './ktx2.js';
import { Materials } from './materials.js';

/** The most names that a warning lists for one kind of thing that is left out. */
const MAX_LISTED_NAMES = 8;

/** A file's meshes may take this many times `fileBytes`, since a number takes more room in memory than in a file. */
const MESH_GROWTH = 4;
/** Unpacked data is held as bytes, and again as text or as numbers. */
const UNPACKED_GROWTH = 3;
/** The objects that a reader makes for each part of a model. */
const BYTES_PER_PART = 6000;

/** Whether decoded bytes have control codes that text never has. */
export function isBinary(text = ''): boolean {
  return /[\0-\cH]/.test(text);
}

/** A DataView of exactly these bytes. */
export function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

/** A file's bytes, or a way to fetch some of them. A part is valid only until the next one is fetched. */
export interface FileParts {
  readonly length: number;
  subarray(start: number, end: number): Uint8Array;
}

/** One model file as it is being read: its bytes, its errors and warnings, and the other files that it names. */
export class ModelFile {
  readonly name: string;
  readonly files: FileAccess;
  readonly limits: Limits;
  readonly assetOptions: AssetOptions;
  readonly materials = new Materials(this);
  private wholeView: DataView | undefined;
  private ktx2: Ktx2Decoder | undefined;
  private unpackedBytes = 0;
  private meshBytes = 0;
  private models = 0;
  readonly account: SceneAccount;
  private readonly isLenient: boolean;
  private readonly encoding: string | undefined;
  private readonly images = new Map<string, Promise<BitmapSource>>();
  private readonly problems = new Map<string, Problem>();
  private readonly leftOut = new Map<string, Set<string>>();

  constructor(
    private source: FileParts,
    private readonly format: ModelFormat,
    options: ReadModelOptions,
    /** Gives an error if the file is really of another format. */
    private readonly wrongFormat: () => InputError | undefined,
  ) {
    const { file, files, limits, encoding, lenient = false, animation, loop, variant, account } = options;
    this.name = file;
    this.files = files;
    this.limits = { ...defaultLimits, ...limits };
    this.account = account ?? new SceneAccount(this.limits);
    this.assetOptions = { animation, loop, variant };
    this.isLenient = lenient;
    this.encoding = encoding;
  }

  /** The text of this file or a companion, with U+FFFD for whatever cannot be decoded. */
  decodeText(bytes: Uint8Array): string {
    return decodeText(bytes, this.encoding);
  }

  /** The file, for a reader that need not hold all of it in memory. */
  get parts(): FileParts {
    return this.source;
  }

  /** The whole file. */
  get bytes(): Uint8Array {
    const { source } = this;
    return source instanceof Uint8Array ? source : (this.source = source.subarray(0, source.length));
  }

  get view(): DataView {
    return (this.wholeView ??= viewOf(this.bytes));
  }

  /** A stretch of the file with one character for each byte, for signatures and headers. */
  characters(start: number, end: number): string {
    return new TextDecoder('latin1').decode(this.source.subarray(start, end));
  }

  /** Every warning so far. One of them lists all that was left out. */
  get warnings(): Problem[] {
    const { leftOutList } = this;
    const reason = `these parts of ${this.name} are left out: ${leftOutList}`;
    return [...this.problems.values(), ...(leftOutList ? [{ reason }] : [])];
  }

  /** All that has been left out, as a phrase. */
  get leftOutList(): string {
    const parts = Array.from(this.leftOut, ([what, names]) => {
      const more = names.size > MAX_LISTED_NAMES ? ' and more' : '';
      return names.size ? `${what} (${[...names].slice(0, MAX_LISTED_NAMES).join(', ')}${more})` : what;
    });
    return parts.join('; ');
  }

  /** An error in the file. If the file looks like another format, the error names that format instead. */
  error(
    cause: string,
    location?: SourceLocation,
    wayOut = 'Export or download the model again.',
  ): InputError {
    const wrongFormat = this.wrongFormat();
    if (wrongFormat) return wrongFormat;
    const lead = `cannot read ${this.name} as ${this.format.toUpperCase()}`;
    if (isBinary(location?.lineText))
      return new InputError(`${lead}: line ${location?.line} of ${location?.file} is binary data, not text`, {
        wayOut,
      });
    return new InputError(location ? cause : `${lead}: ${cause}`, { location, wayOut });
  }

  /** Adds a warning, unless the same one has been given. */
  warn(reason: string, wayOut?: string): void {
    this.problems.set(reason, wayOut ? { reason, wayOut } : { reason });
  }

  /**
   * Reports something that the file has and the scene will lack. Every reader calls this for whatever it does not read.
   * `what` is a plural noun phrase such as "cameras", and `name` singles out one of them.
   */
  leaveOut(what: string, name?: string): void {
    const names = this.leftOut.get(what) ?? new Set();
    this.leftOut.set(what, name && names.size <= MAX_LISTED_NAMES ? names.add(name) : names);
  }

  /** Throws if an amount is past one of the limits, or if that many models or triangles would not fit in memory. */
  checkLimit(limit: keyof Limits, amount: number): void {
    checkFileLimit(this.limits, limit, amount, this.name);
    // A smooth surface, which is the cheapest, has one vertex for two triangles. glTF counts each use of a shared mesh.
    if (limit === 'triangles' && !this.isGltf) this.account.check(meshBytes(amount / 2, amount), this.name);
    if (limit !== 'models' || amount <= this.models) return;
    this.countMemory(BYTES_PER_PART * (amount - this.models));
    this.models = amount;
    // Each part will be drawn as a model in a group.
    this.account.check(2 * BYTES_PER_MODEL * amount, this.name);
  }

  /** Counts memory that reading the file is about to take. */
  countMemory(bytes: number): void {
    this.account.spend(bytes, this.name);
  }

  private get isGltf(): boolean {
    return this.format === 'gltf' || this.format === 'glb';
  }

  /** Counts a mesh's arrays. A small file may use one mesh with many sets of materials, and each set needs a copy. */
  countMesh(bytes: number): void {
    this.meshBytes += bytes;
    checkFileLimit(
      this.limits,
      'fileBytes',
      this.meshBytes / MESH_GROWTH,
      `${this.name}, with its meshes unpacked,`,
    );
  }

  /** Counts the size of compressed data before it is unpacked. All of a file's data together stays under `fileBytes`. */
  countUnpacked(bytes: number): void {
    checkFileLimit(this.limits, 'fileBytes', (this.unpackedBytes += bytes), `${this.name}, once unpacked,`);
    this.countMemory(UNPACKED_GROWTH * bytes);
  }

  /**
   * Finds a file that `from` names. Exporters often write a path on the artist's machine, so the file's name is also
   * tried beside `from`, first alone and then with its last folder.
   */
  async locate(uri: string, kind: string, from = this.name): Promise<string> {
    const paths = pathsFor(uri);
    let refusal: InputError | undefined;
    const ends = [-1, -2].flatMap((start) => paths.map((path) => path.split('/').slice(start).join('/')));
    for (const path of new Set([...paths, ...ends])) {
      try {
        const found = await this.files.locate(path, from);
        if (found !== undefined) return found;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refusal ??= new InputError(`the ${kind} of ${from}: ${error.reason}`, error);
      }
    }
    if (uri.includes('\uFFFD'))
      throw new InputError(`the name of the ${kind} ${quote(uri)} in ${from} is not UTF-8`, {
        wayOut: ENCODING_ADVICE,
      });
    throw (
      refusal ??
      new InputError(`the ${kind} ${quote(uri)}, which ${from} names, is missing`, {
        wayOut: 'Put it beside the model.',
      })
    );
  }

  /** Gets a part without which the model can still be shown. When lenient, an error in that part becomes a warning. */
  async optional<Part>(get: () => Promise<Part>): Promise<Part | undefined> {
    try {
      return await get();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!this.isLenient) {
        const wayOut = `${error.wayOut ?? ''} Or pass --lenient to leave it out.`.trim();
        throw new InputError(error.reason, { wayOut, location: error.location });
      }
      this.warn(`${error.reason}, so it is left out`);
      return undefined;
    }
  }

  /** An image of these pixels, which count towards the limit. */
  imageOf(bitmap: Bitmap): BitmapSource {
    const image = new BitmapSource();
    image.shareBitmap(this.account.add(bitmap));
    return image;
  }

  /** A texture that `from` names. When lenient, it is undefined if it cannot be read. */
  image(uri: string, from?: string): Promise<BitmapSource | undefined> {
    return this.optional(() => this.requiredImage(uri, from));
  }

  /** Like `image`, but always throws if the texture cannot be read. */
  async requiredImage(uri: string, from?: string): Promise<BitmapSource> {
    const file = await this.locate(uri, 'texture', from);
    return this.imageNamed(file, () => this.files.readBytes(file));
  }

  /** Like `image`, for a texture that is inside this file. */
  embeddedImage(name: string, read: () => Promise<Uint8Array>): Promise<BitmapSource | undefined> {
    return this.optional(() => this.imageNamed(`the texture in ${this.name} at ${name}`, read));
  }

  /** Decodes KTX2, or an image in a format that the platform reads. glTF says that colour profiles must be ignored. */
  async decodeImage(bytes: Uint8Array, name: string): Promise<Bitmap> {
    if (imageTypeOf(bytes) === 'ktx2') {
      const { Ktx2Decoder } = await import('./ktx2.js');
      return (this.ktx2 ??= new Ktx2Decoder(this.limits)).decode(bytes, name);
    }
    const ignoresProfile = this.isGltf;
    return Object.assign(
      await this.files.decodeImage(bytes, name, { ignoresProfile, account: this.account }),
      { ignoresProfile },
    );
  }

  /** Decodes each image once. */
  private imageNamed(name: string, read: () => Promise<Uint8Array>): Promise<BitmapSource> {
    const image =
      this.images.get(name) ?? read().then(async (bytes) => this.imageOf(await this.pixelsIn(bytes, name)));
    this.images.set(name, image);
    return image;
  }

  /** TGA has no signature, so it is recognised by its extension. */
  private async pixelsIn(bytes: Uint8Array, name: string): Promise<Bitmap> {
    if (!/\.tga$/i.test(name)) return this.decodeImage(bytes, name);
    return (await import('./tga.js')).readTga(bytes, name, this.limits);
  }
}
