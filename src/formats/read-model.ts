import { InputError } from '../diagnostics/index.js';
import type { SceneAccount } from '../diagnostics/scene-account.js';
import { servicesOf } from '../properties/scene-services.js';
import { applyAssetOptions, type AssetOptions } from '../scene/asset/options.js';
import { Extent } from '../scene/extent.js';
import { ModelVisual3D } from '../scene/index.js';
import { checkSceneSize } from '../scene/scene-size.js';
import { type ReadOptions, Scene } from '../xaml/index.js';
import { setByPath } from '../xaml/set-by-path.js';
import { formatRow, MODEL_FORMATS, type ModelFormat, modelFormatOf } from './model-formats.js';
import { type FileParts, ModelFile } from './read/model-file.js';
import { SIGNATURE_BYTES, wrongFormatError } from './signatures.js';

/** The options of `readModel`. */
export interface ReadModelOptions
  extends AssetOptions, Pick<ReadOptions, 'file' | 'files' | 'lenient' | 'limits' | 'set' | 'encoding'> {
  /** By default, the extension of `file` decides the format. */
  readonly format?: ModelFormat;
  /** @internal The account of the scene that names this model. */
  readonly account?: SceneAccount;
}

/** Which way is up in a model file of that name. */
export function upAxisOf(file: string): 'y' | 'z' | undefined {
  const format = modelFormatOf(file);
  return format && formatRow(format).up;
}

/** Reads a model file on any platform, as a scene whose root is a Model3D. */
export function readModel(bytes: Uint8Array, options: ReadModelOptions): Promise<Scene> {
  return readModelParts(bytes, options);
}

/** Like `readModel`, for a file that need not be held in memory whole. */
export async function readModelParts(parts: FileParts, options: ReadModelOptions): Promise<Scene> {
  const { format = modelFormatOf(options.file), set = {} } = options;
  const wrongFormat = (): InputError | undefined =>
    wrongFormatError(options.file, parts.subarray(0, SIGNATURE_BYTES), format);
  if (!format || !MODEL_FORMATS.includes(format)) {
    throw (
      wrongFormat() ??
      new InputError(`cannot tell the format of ${options.file}`, {
        wayOut: `Give the option format: ${MODEL_FORMATS.join(', ')}.`,
      })
    );
  }
  const file = new ModelFile(parts, format, options, wrongFormat);
  if (parts.length === 0) throw file.error('it is empty');
  const { up, load, growth } = formatRow(format);
  file.countMemory(growth * parts.length);
  const root = await (await load()).read(file);
  const visual = new ModelVisual3D(root);
  try {
    checkSceneSize([visual], { ...file.limits, loadedBytes: file.account.bytes });
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`${file.name}${error.reason.startsWith('more') ? ' has' : ':'} ${error.reason}`, error)
      : error;
  }
  visual.content = null;
  if (new Extent([root]).isEmpty) {
    const unread = file.leftOutList && `, only parts that are not read: ${file.leftOutList}`;
    throw file.error(`it has no triangles, lines or points${unread}`);
  }
  applyAssetOptions(root, options);
  for (const [path, value] of Object.entries(set)) setByPath(root, path, value);
  servicesOf(root).loadedBytes = file.account.bytes;
  return new Scene(root, { warnings: file.warnings, model: { up, format } });
}
