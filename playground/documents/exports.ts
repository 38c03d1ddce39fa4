import { zipSync } from 'fflate';
import type { Bitmap } from '../../src/paint/brushes/index.js';
import {
  type ImageTools,
  writeModel,
  type WrittenFile,
  type WrittenFormat,
} from '../../src/formats/index.js';
import type { Backend } from '../../src/render/frame/frame.js';
import { recordScene } from '../../src/pipeline/render.js';
import { resolveSource } from '../../src/pipeline/source.js';
import { lookUpName } from '../../src/properties/names.js';
import { toImageData } from '../../src/web/platform/canvas.js';
import type { Scene } from '../../src/xaml/scene.js';
import { upAxisOf } from '../../src/formats/read-model.js';
import { drawDisplayList } from '../../src/render/frame/draw.js';
import { notify } from '../page.js';
import { UPRIGHT_ROTATION } from './draft.js';

async function encodePng({ width, height, data }: Bitmap): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(new ImageData(Uint8ClampedArray.from(data), width, height), 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

function imageTools(backend: Backend): ImageTools {
  return {
    encodePng,
    async render(viewport, options) {
      const { width, height } = options;
      const pixels = { width, height, data: new Uint8Array(4 * width * height) };
      await drawDisplayList(recordScene(resolveSource(viewport, {}), options), backend, pixels);
      return toImageData(pixels);
    },
  };
}

/** The scene as one file to download: a zip, if the format needs companions. */
export async function modelFileOf(
  scene: Scene,
  stem: string,
  format: WrittenFormat,
  backend: Backend,
): Promise<WrittenFile> {
  const name = `${stem}.${format}`;
  // A model that was turned only to be shown upright keeps its own coordinates in a format that has Z up.
  const isTurned = upAxisOf(name) === 'z' && lookUpName(scene.root, UPRIGHT_ROTATION);
  const set = isTurned ? { [`${UPRIGHT_ROTATION}.Angle`]: '0' } : undefined;
  const { files, warnings } = await writeModel(scene, { format, name, set, images: imageTools(backend) });
  notify(warnings.map(({ reason }) => reason).join('\n'));
  if (files.length === 1) return files[0];
  const entries: Record<string, Uint8Array> = {};
  for (const { name, content } of files) entries[name] = new Uint8Array(await content.arrayBuffer());
  return { name: `${name}.zip`, content: new Blob([zipSync(entries)]) };
}
