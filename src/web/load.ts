import type { BitmapImage } from '../paint/brushes/images.js';
import { withLinkedModels } from '../formats/linked-models.js';
import { defaultLimits, InputError } from '../diagnostics/index.js';
import { quote } from '../diagnostics/input-error.js';
import { decodeFile } from '../diagnostics/text-encoding.js';
import { parseJson } from '../diagnostics/json.js';
import { checkFileLimit } from '../diagnostics/limits.js';
import { modelFormatOf } from '../formats/model-formats.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import { layOutForLoading } from '../pipeline/window.js';
import { applyAssetOptions, type AssetOptions } from '../scene/asset/options.js';
import { readXaml, type XamlOptions } from '../xaml/read-xaml.js';
import type { Scene } from '../xaml/scene.js';
import { FetchedFiles, type FetchOptions } from './files/fetched-files.js';
import { OPTION_ATTRIBUTES } from './option-attributes.js';

export interface LoadOptions extends XamlOptions, FetchOptions, AssetOptions {
  /** The window's size when the code's Loaded handlers run. The default is the root's Width and Height. */
  readonly size?: DrawOptions['size'];
}

export interface ParseOptions extends LoadOptions {
  /** The text's name in messages. */
  readonly file?: string;
}

const limitsOf = ({ limits }: LoadOptions) => ({ ...defaultLimits, ...limits });

function urlOf(reference: string | URL): URL {
  if (URL.canParse(reference, document.baseURI)) return new URL(reference, document.baseURI);
  throw new InputError(`${quote(reference)} is not a URL`);
}

async function read(text: string, file: string, files: FetchedFiles, options: LoadOptions): Promise<Scene> {
  const resources = options.resources?.map((reference) => urlOf(reference).href);
  const layOut = (root: object) => layOutForLoading(root, options.size);
  const scene = await readXaml(text, withLinkedModels({ ...options, file, files, resources, layOut }));
  applyAssetOptions(scene.root, options);
  return scene;
}

/**
 * Fetches a XAML file or a model file, such as glTF, OBJ, STL, 3MF or FBX, with the other files that it names.
 * @example element.scene = await load('cube.xaml')
 */
export async function load(url: string | URL, options: LoadOptions = {}): Promise<Scene> {
  if (String(url).trimStart().startsWith('<'))
    throw new InputError('load() takes the URL of a file', { wayOut: 'Give XAML itself to parse().' });
  return fetchScene(urlOf(url), options).catch(rethrowForPage);
}

async function fetchScene(url: URL, options: LoadOptions): Promise<Scene> {
  const files = new FetchedFiles(url, options, limitsOf(options));
  const file = await files.open();
  const bytes = await files.readBytes(file);
  // The file's extension decides the format. A blob, a data URL or an address such as /api/models/7 is recognised by
  // its content.
  const names = url.protocol === 'data:' ? [] : [url.pathname, new URL(file).pathname];
  const isNamedXaml = names.some((name) => /\.xaml$/i.test(name));
  const format =
    names.map(modelFormatOf).find(Boolean) ??
    (isNamedXaml ? undefined : (await import('../formats/signatures.js')).detectModelFormat(bytes));
  if (format) {
    const { readModel } = await import('../formats/read-model.js');
    return readModel(bytes, { ...options, file, files, format });
  }
  try {
    return await read(await files.readText(file), file, files, options);
  } catch (error) {
    const { explainXamlError } = await import('../formats/signatures.js');
    throw explainXamlError(error, file, bytes);
  }
}

/** Rewords an error's advice, which names the command's flags, to name the page's attributes and options. */
function rethrowForPage(error: unknown): never {
  if (!(error instanceof InputError && error.wayOut?.includes('--'))) throw error;
  const wayOut = error.wayOut.replace(/--([a-z]+)(?: [A-Z]+\b)?(?: or the option \1)?/g, (_, name: string) =>
    name in OPTION_ATTRIBUTES ? `the ${name} attribute or option` : `the option ${name}`,
  );
  throw new InputError(error.reason, { wayOut, location: error.location });
}

/**
 * Reads XAML from a string or from a file's bytes. Relative paths in the XAML resolve against `root`, or else against
 * the page.
 */
export async function parse(xaml: string | Uint8Array, options: ParseOptions = {}): Promise<Scene> {
  if (typeof xaml !== 'string' && !(xaml instanceof Uint8Array))
    throw new InputError(`parse() takes XAML as a string or as bytes, not ${quote(xaml)}`);
  const { file = '<text>', root } = options;
  checkFileLimit(limitsOf(options), 'fileBytes', xaml.length, file);
  const home = urlOf(root ? String(root).replace(/\/?$/, '/') : document.baseURI);
  const files = new FetchedFiles(home, options, limitsOf(options));
  const text = typeof xaml === 'string' ? xaml : decodeFile(xaml, file, options.encoding);
  // XML allows nothing before its declaration, but XAML in a page is usually indented. Blanks keep the line numbers.
  const undeclared = text.replace(/^\s+<\?xml\s[^>]*>/, (declaration) => declaration.replace(/\S/g, ' '));
  return read(undeclared, file, files, options).catch(rethrowForPage);
}

/**
 * Reads an image from a URL or from its bytes.
 * @example new DiffuseMaterial(new ImageBrush(await loadImage('wood.jpg')))
 */
export async function loadImage(
  source: string | URL | Uint8Array,
  options: Pick<LoadOptions, 'limits' | 'allowOrigins' | 'signal'> = {},
): Promise<BitmapImage> {
  const image = new (await import('../paint/brushes/images.js')).BitmapImage();
  if (source instanceof Uint8Array) {
    const { decodeImage } = await import('./files/images.js');
    image.setBitmap(await decodeImage(source, 'the data', limitsOf(options)));
  } else {
    const files = new FetchedFiles(urlOf(source), options, limitsOf(options));
    image.uriSource = String(source);
    image.setBitmap(await files.readImage(await files.open()));
  }
  return image;
}

/**
 * Lets `MeshBuilder.addText` use that font from now on: a bundled one, or any given to `addFont`.
 * @example await loadOutlines('Arial', 'Bold')
 */
export async function loadOutlines(
  fontFamily = 'Segoe UI',
  fontWeight: number | string = 'Normal',
): Promise<void> {
  await (await import('./platform/outlines.js')).fetchOutlines(fontFamily, fontWeight);
}

/** Reads JSON. `written` is either the JSON text or the URL of a JSON file. */
export async function loadData(written: string, options: LoadOptions): Promise<unknown> {
  const files = /^\s*[[{]/.test(written)
    ? undefined
    : new FetchedFiles(urlOf(written), options, limitsOf(options));
  const text = files ? await files.readText(await files.open()) : written;
  return parseJson(text, files ? written : 'the data attribute');
}
