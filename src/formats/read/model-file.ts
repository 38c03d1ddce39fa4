import { type Bitmap, BitmapSource } from '../../paint/brushes/index.js';
import { InputError, type Problem, quote, type SourceLocation } from '../../diagnostics/input-error.js';
import { checkFileLimit, defaultLimits, type Limits } from '../../diagnostics/limits.js';
import { PixelAccount } from '../../diagnostics/pixel-account.js';
import type { FileAccess } from '../../xaml/index.js';
import { pathsFor } from '../../xaml/uris.js';
import type { ModelFormat } from '../model-formats.js';
import type { ReadModelOptions } from '../read-model.js';

/** What a file under the wrong name may be, by its first bytes. */
const SIGNATURES: readonly (readonly [RegExp, string, ...ModelFormat[]])[] = [
  [/^glTF/, 'a GLB file', 'glb', 'gltf'],
  [/^\s*\{\s*"/, 'JSON, such as a .gltf file', 'glb', 'gltf'],
  [/^ply\s/, 'a PLY file', 'ply'],
  [/^\s*solid\b/i, 'an STL file', 'stl'],
  [/^(v|o|mtllib) /m, 'an OBJ file', 'obj'],
  [/^MM.{4}\cB\0/s, 'a 3DS file', '3ds'],
  [/^\s*<[!?a-z]/i, 'XML or a web page'],
  [/^PK\cC\cD/, 'a ZIP archive'],
  [/^.PNG/, 'a PNG image'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer to the model'],
];

export function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

/** A file's bytes, or a way to fetch some of them. A part is good until the next is asked for. */
export interface FileParts {
  readonly length: number;
  subarray(start: number, end: number): Uint8Array;
}

/** One model file as it is being read: its faults, its warnings and the files that it names. */
export class ModelFile {
  readonly name: string;
  readonly files: FileAccess;
  readonly limits: Limits;
  readonly warnings: Problem[] = [];
  private wholeView: DataView | undefined;
  private readonly pixels: PixelAccount;
  private readonly isLenient: boolean;
  private readonly images = new Map<string, Promise<BitmapSource>>();
  private readonly said = new Set<string>();

  constructor(
    private source: FileParts,
    private readonly format: ModelFormat,
    { file, files, limits, lenient = false }: ReadModelOptions,
  ) {
    this.name = file;
    this.files = files;
    this.limits = { ...defaultLimits, ...limits };
    this.pixels = PixelAccount.of(files, this.limits);
    this.isLenient = lenient;
  }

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

  /** A fault in the file. If the file looks like another format, that is named instead. */
  error(cause: string, location?: SourceLocation): InputError {
    const start = this.characters(0, 256);
    const [, other, ...formats] = SIGNATURES.find(([signature]) => signature.test(start)) ?? [];
    const lead = `cannot read ${this.name} as ${this.format.toUpperCase()}`;
    if (other && !(formats as unknown[]).includes(this.format)) {
      return new InputError(`${lead}: it looks like ${other}`, {
        wayOut: 'Give the file its true extension, or get the model again.',
      });
    }
    const wayOut = 'Export or download the model again.';
    return new InputError(location ? cause : `${lead}: ${cause}`, { location, wayOut });
  }

  warn(reason: string): void {
    if (!this.said.has(reason)) this.warnings.push({ reason });
    this.said.add(reason);
  }

  checkLimit(limit: keyof Limits, amount: number): void {
    checkFileLimit(this.limits, limit, amount, this.name);
  }

  /** A file that `from` names. Exporters often write a path on the artist's machine, so its last part is tried too. */
  async locate(uri: string, kind: string, from = this.name): Promise<string> {
    const paths = pathsFor(uri);
    let refusal: InputError | undefined;
    for (const path of new Set([...paths, ...paths.map((path) => path.replace(/^.*\//, ''))])) {
      try {
        const found = await this.files.locate(path, from);
        if (found !== undefined) return found;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refusal ??= new InputError(`the ${kind} of ${from}: ${error.reason}`, error);
      }
    }
    throw (
      refusal ??
      new InputError(`the ${kind} ${quote(uri)}, which ${from} names, is missing`, {
        wayOut: 'Put it beside the model.',
      })
    );
  }

  /** For what the model can be shown without. When lenient, a fault in it is a warning. */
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
    const image = BitmapSource.create(bitmap);
    this.pixels.add(image.bitmap as Bitmap);
    return image;
  }

  image(uri: string, from?: string): Promise<BitmapSource | undefined> {
    return this.optional(() => this.requiredImage(uri, from));
  }

  async requiredImage(uri: string, from?: string): Promise<BitmapSource> {
    const file = await this.locate(uri, 'texture', from);
    const image = this.images.get(file) ?? this.pixelsIn(file).then((bitmap) => this.imageOf(bitmap));
    this.images.set(file, image);
    return image;
  }

  /** TGA has no signature, so it goes by its name. */
  private async pixelsIn(file: string): Promise<Bitmap> {
    if (!/\.tga$/i.test(file)) return this.files.readImage(file);
    const { readTga } = await import('./tga.js');
    return readTga(await this.files.readBytes(file), file, this.limits);
  }
}
