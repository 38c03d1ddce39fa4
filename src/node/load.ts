import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { BitmapImage } from '../paint/brushes/index.js';
import { InputError, type Limits } from '../diagnostics/index.js';
import { decodeFile } from '../diagnostics/text-encoding.js';
import { quote } from '../diagnostics/input-error.js';
import { checkFileLimit } from '../diagnostics/limits.js';
import { withLinkedModels } from '../formats/linked-models.js';
import { modelFormatOf } from '../formats/model-formats.js';
import type { FileParts } from '../formats/read/model-file.js';
import {
  checkOptions,
  IMAGE_OPTIONS,
  limitsFrom,
  LOAD_OPTIONS,
  RENDER_OPTIONS,
} from '../pipeline/options.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import { layOutForLoading } from '../pipeline/window.js';
import { type Overrides, settingsFrom } from '../pipeline/scene-state.js';
import { type ReadOptions, readXaml, Scene } from '../xaml/index.js';
import { ConfinedFiles } from './files/confined-files.js';
import { pathFrom } from './files/path-from.js';
import { readBytes, STANDARD_STREAM } from './files/read-file.js';
import { applyAssetOptions, type AssetOptions } from '../scene/asset/options.js';
import { servicesOf } from '../properties/scene-services.js';
import { inLayoutUnits, parseSize } from '../pipeline/print-size.js';

type Path = string | URL;

/** The options of `load` and `parse`. */
export interface LoadOptions extends Overrides, Pick<ReadOptions, 'types' | 'code' | 'encoding'> {
  /**
   * The window's size when the code's Loaded handlers run. The default is the same as for `render`. Giving the size of
   * a large picture also saves decoding large textures twice.
   */
  readonly size?: DrawOptions['size'];
  /** The folder from which the scene may read. The default is its WPF project's, or else its own. */
  readonly root?: Path;
  /** Leaves out unknown types and absent files or resources, with a warning for each. */
  readonly lenient?: boolean;
  /** Dictionaries to search for a resource that the scene lacks. */
  readonly resources?: Path | readonly Path[];
  /** Font files, which serve this scene alone. */
  readonly font?: Path | readonly Path[];
  readonly limits?: Partial<Limits>;
}

/**
 * Reads a XAML file or a model file, such as glTF, OBJ, STL, 3MF or FBX, with the other files that it names.
 * @example const scene = await load('cube.xaml')
 */
export async function load(file: Path, options: LoadOptions = {}): Promise<Scene> {
  const path = pathFrom(file);
  if (path.trimStart().startsWith('<'))
    throw new InputError('load() takes the path of a file', { wayOut: 'Give XAML itself to parse().' });
  const name = path === STANDARD_STREAM ? '<stdin>' : path;
  return read(name, dirname(path), options, async (context) => {
    if (!modelFormatOf(path)) {
      const bytes = await context.files.readBytes(path);
      try {
        return await readXaml(decodeFile(bytes, name, context.encoding), withLinkedModels(context));
      } catch (error) {
        const { explainXamlError } = await import('../formats/signatures.js');
        throw explainXamlError(error, name, bytes);
      }
    }
    const { readModelParts } = await import('../formats/read-model.js');
    const readParts = (parts: FileParts) => readModelParts(parts, context);
    // Reading in parts blocks the thread. Only STL saves enough memory to justify that: its file is twice the size
    // of its mesh.
    if (modelFormatOf(path) === 'stl') return context.files.withParts(path, readParts);
    return readParts(await context.files.readBytes(path));
  });
}

/** Reads XAML from a string or from a file's bytes. It can name other files only if it is given a `root`. */
export async function parse(xaml: string | Uint8Array, options: LoadOptions = {}): Promise<Scene> {
  if (typeof xaml !== 'string' && !(xaml instanceof Uint8Array))
    throw new InputError(`parse() takes XAML as a string or as bytes, not ${quote(xaml)}`);
  return read('<text>', undefined, options, (context) => {
    checkFileLimit(limitsFrom(options.limits), 'fileBytes', xaml.length, 'the text');
    return readXaml(
      typeof xaml === 'string' ? xaml : decodeFile(xaml, context.file, context.encoding),
      withLinkedModels(context),
    );
  });
}

async function read(
  file: string,
  folder: string | undefined,
  options: LoadOptions,
  readScene: (context: ReadOptions & AssetOptions & { readonly files: ConfinedFiles }) => Promise<Scene>,
): Promise<Scene> {
  const {
    lenient,
    data,
    types,
    code,
    size,
    encoding,
    resources = [],
    font = [],
  } = checkOptions(options, { ...LOAD_OPTIONS, size: RENDER_OPTIONS.size });
  const { animation, loop, variant } = options;
  const limits = limitsFrom(options.limits);
  const root = options.root && (await checkedRoot(pathFrom(options.root)));
  const pictureSide = size === undefined ? undefined : Math.max(...parseSize(size).sides);
  const files = new ConfinedFiles(file, folder ?? root, root, limits, encoding, pictureSide);
  const fontPaths = [font].flat().map(pathFrom);
  const fonts =
    fontPaths.length > 0 && (await (await import('./scene-fonts.js')).readFonts(fontPaths, files));
  const scene = await readScene({
    file,
    files,
    lenient,
    data,
    types,
    code,
    layOut(root) {
      if (fonts) servicesOf(root).fonts = fonts;
      layOutForLoading(root, inLayoutUnits({ size }).size);
    },
    encoding,
    limits,
    animation,
    loop,
    variant,
    set: settingsFrom(options.set),
    resources: [resources].flat().map(pathFrom),
  });
  applyAssetOptions(scene.root, options);
  if (fonts) servicesOf(scene.root).fonts = fonts;
  scene.filesRead = files.read;
  return scene;
}

/** Gives `root` back, or throws an InputError if it is not a folder. */
export async function checkedRoot(root: string): Promise<string> {
  if ((await stat(root).catch(() => undefined))?.isDirectory()) return root;
  throw new InputError(`the root ${root} is not a folder`);
}

/** The `fileIdentity` of each file that went into a scene. */
export function filesReadFor(scene: object): ReadonlySet<string | undefined> {
  return scene instanceof Scene ? scene.filesRead : new Set();
}

/**
 * Reads a PNG, JPEG, GIF, WebP, TIFF, BMP or ICO, from a file or from its bytes.
 * @example new DiffuseMaterial(new ImageBrush(await loadImage('wood.jpg')))
 */
export async function loadImage(
  source: Path | Uint8Array,
  options: Pick<LoadOptions, 'limits'> = {},
): Promise<BitmapImage> {
  const limits = limitsFrom(checkOptions(options, IMAGE_OPTIONS).limits);
  const { decodeImage } = await import('./images/decode.js');
  const image = new BitmapImage();
  const name = source instanceof Uint8Array ? 'the data' : (image.uriSource = pathFrom(source));
  const bytes = source instanceof Uint8Array ? Buffer.from(source) : await readBytes(name, limits);
  const bitmap = await decodeImage(bytes, name, limits);
  // `setBitmap` would decode all of a large image.
  if (bitmap.large) image.shareBitmap(bitmap);
  else image.setBitmap(bitmap);
  return image;
}
