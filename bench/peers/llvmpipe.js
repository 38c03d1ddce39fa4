// Builds and runs llvmpipe.c.
import { readFile, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import sharp from 'sharp';
import { ANISOTROPY, BACKGROUND, SIZE, writeMatrices } from '../scenes/workloads.js';
import { benchPath, outputPath } from '../support/paths.js';
import { execute, findProgram } from '../support/processes.js';
import { isInstanced, objectColours, shaders } from './shaders.js';

const PACKAGES = 'gcc libegl-dev libgl-dev libgl1-mesa-dri';

/** The matrices of frames 0 to `frames`. llvmpipe gets them ready-made, so moving the objects costs it nothing. */
function allMatrices(scene, frames) {
  const perFrame = 16 * scene.objects.length;
  const matrices = new Float32Array((frames + 1) * perFrame);
  for (let frame = 0; frame <= frames; frame++)
    writeMatrices(scene, frame, matrices.subarray(frame * perFrame));
  return matrices;
}

/** In the order in which llvmpipe.c reads them. */
function sceneChunks(scene, { aliased, frames }) {
  const { mesh, objects, opacity, texture } = scene;
  const settings = {
    ...SIZE,
    samples: aliased ? 0 : 4,
    frames,
    objects: objects.length,
    instanced: isInstanced(scene),
    blended: opacity < 1,
    textureSide: texture?.width ?? 0,
    anisotropy: ANISOTROPY,
    background: BACKGROUND,
  };
  const { vertexShader, fragmentShader } = shaders(scene);
  return [
    Int32Array.from(Object.values(settings).flat()),
    Buffer.from(vertexShader),
    Buffer.from(fragmentShader),
    mesh.positions,
    mesh.normals,
    mesh.uvs,
    mesh.indices,
    objectColours(scene),
    allMatrices(scene, frames),
    ...(texture ? [texture.data] : []),
  ];
}

export async function openLlvmpipe() {
  const [program, sceneFile, pixelFile] = ['', '.scene', '.rgba'].map((end) => outputPath(`llvmpipe${end}`));
  const gcc = await findProgram('gcc', PACKAGES);
  await execute([gcc, '-O2', benchPath('peers/llvmpipe.c'), '-o', program, '-lEGL', '-lGL']).catch(
    (error) => {
      throw new Error(`${error.message}On Debian: apt-get install ${PACKAGES}`);
    },
  );

  return {
    name: 'llvmpipe',
    async time(workload, options) {
      const chunks = sceneChunks(workload.build(), options);
      await writeFile(
        sceneFile,
        chunks.flatMap((chunk) => [Uint32Array.of(chunk.byteLength), chunk]),
      );
      const printed = await execute([program, sceneFile, pixelFile], {
        LIBGL_ALWAYS_SOFTWARE: '1',
        GALLIUM_DRIVER: 'llvmpipe',
        LP_NUM_THREADS: String(availableParallelism()),
      });
      const [time, version] = printed.split('\n');
      const data = await sharp(await readFile(pixelFile), { raw: { ...SIZE, channels: 4 } })
        .flip()
        .toBuffer();
      return { time: Number(time), version, picture: { ...SIZE, data } };
    },
    close() {},
  };
}
