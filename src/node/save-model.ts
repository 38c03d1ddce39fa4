import { basename, dirname, join } from 'node:path';
import { InputError, type Problem } from '../diagnostics/index.js';
import { WRITTEN_FORMATS, type WrittenFormat } from '../formats/model-formats.js';
import type { WriteModelOptions } from '../formats/write-model.js';
import type { Renderable } from '../pipeline/renderable.js';
import { checkOptions, SAVE_MODEL_OPTIONS } from '../pipeline/options.js';
import { type StagedFile, stageOutput } from './files/output-file.js';
import { Outputs } from './files/outputs.js';
import { pathFrom } from './files/path-from.js';
import { STANDARD_STREAM } from './files/read-file.js';
import { chooseFormat } from './images/encode.js';
import { encodePngAsync } from './images/png.js';
import { filesReadFor } from './load.js';
import { render } from './render.js';

/** The options of `saveModel`. */
export interface SaveModelOptions extends Omit<WriteModelOptions, 'format' | 'name' | 'images'> {
  /** By default, the file's extension decides the format. */
  readonly format?: WrittenFormat;
}

/** The functions with which the model writers draw and encode textures in Node. */
export const IMAGE_TOOLS: WriteModelOptions['images'] = {
  render,
  encodePng: (bitmap) => encodePngAsync({ ...bitmap, data: new Uint8Array(bitmap.data) }, 'companion'),
};

/** The format to write. Throws unless the options suit that format. */
export function savedFormat(path: string, { format, key, ownTypes }: SaveModelOptions): WrittenFormat {
  const chosen = chooseFormat(path, format, WRITTEN_FORMATS, 'glb');
  if (chosen !== 'xaml' && (key !== undefined || ownTypes))
    throw new InputError(
      `the options key and ownTypes (--key and --own-types) are for XAML, not ${chosen.toUpperCase()}`,
    );
  return chosen;
}

/**
 * Writes a scene's 3D content as GLB, glTF, OBJ, STL, 3MF or XAML, with any textures beside it. Resolves to warnings
 * about what the format could not hold. No file appears until all are complete. A file that the scene was read from is
 * never replaced, and a file beside the model is replaced only if viewport3d wrote it.
 * @example await saveModel(await load('cube.xaml'), 'cube.glb')
 */
export async function saveModel(
  source: Renderable,
  file: string | URL,
  options: SaveModelOptions = {},
): Promise<readonly Problem[]> {
  const path = pathFrom(file);
  const format = savedFormat(path, checkOptions(options, SAVE_MODEL_OPTIONS));
  const outputs = new Outputs(filesReadFor(source));
  outputs.check({ path });
  const { writeModel } = await import('../formats/write-model.js');
  const { files, warnings } = await writeModel(source, {
    ...options,
    format,
    name: path === STANDARD_STREAM ? 'the output' : basename(path),
    images: IMAGE_TOOLS,
  });
  if (path === STANDARD_STREAM && files.length > 1) {
    throw new InputError(
      `as ${format.toUpperCase()} this is ${files.length} files, which cannot go to standard output`,
      {
        wayOut: 'Name a file, or choose GLB.',
      },
    );
  }
  const paths = files.map(({ name }, i) => (i === 0 ? path : join(dirname(path), name)));
  for (const each of paths.slice(1)) outputs.check({ path: each, role: 'companion' });
  const staged: StagedFile[] = [];
  try {
    // The model comes last, so that it never names a file which is not there yet.
    for (const [i, { content }] of files.entries())
      staged.unshift(await stageOutput(paths[i], content.stream()));
    for (const each of staged) await each.commit();
  } catch (error) {
    for (const each of staged) await each.discard();
    throw error;
  }
  return warnings;
}
