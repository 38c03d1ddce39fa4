// Builds and runs llvmpipe.c.
import { readFile, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import sharp from 'sharp';
import { ANISOTROPY, BACKGROUND, SIZE } from '../scenes/workloads.js';
import { benchPath, outputPath } from '../support/paths.js';
import { execute, findProgram } from '../support/processes.js';
import { drawingFor, isInstanced, matrixWriter } from './drawing.js';
import { shaders } from './shaders.js';

const PACKAGES = 'gcc libegl-dev libgl-dev libgl1-mesa-dri';

const WRAPS = ['clamp', 'repeat', 'mirror'];

/** The matrices of frames 0 to `frames`. llvmpipe gets them ready-made, so moving the objects costs it nothing. */
function allMatrices(drawing, frames) {
  const perFrame = 16 * drawing.objects.length;
  const matrices = new Float32Array((frames + 1) * perFrame);
  const write = matrixWriter(drawing);
  for (let frame = 0; frame <= frames; frame++) write(frame, matrices.subarray(frame * perFrame));
  return matrices;
}

/** In the order in which llvmpipe.c reads them. With `bilinear`, textures have no mip levels and no anisotropy. */
function sceneChunks(drawing, { aliased, frames, bilinear }) {
  const { objects, parts, textures } = drawing;
  const sources = parts.map((part) => JSON.stringify(shaders(drawing, part)));
  const programs = [...new Set(sources)];
  const settings = {
    ...SIZE,
    samples: aliased ? 0 : 4,
    frames,
    objects: objects.length,
    instanced: isInstanced(drawing),
    anisotropy: ANISOTROPY,
    programs: programs.length,
    textures: textures.length,
    parts: parts.length,
    background: BACKGROUND,
  };
  return [
    Int32Array.from(Object.values(settings).flat()),
    ...programs.flatMap((program) => Object.values(JSON.parse(program)).map((source) => Buffer.from(source))),
    ...textures.flatMap(({ width, height, wrapU, wrapV, mipmapped, data }) => [
      Int32Array.of(width, height, WRAPS.indexOf(wrapU), WRAPS.indexOf(wrapV), mipmapped && !bilinear),
      data,
    ]),
    ...parts.flatMap(({ mesh, colours, texture = -1, blended, writesDepth }, index) => [
      Int32Array.of(programs.indexOf(sources[index]), texture, blended, writesDepth),
      mesh.positions,
      mesh.normals,
      mesh.uvs,
      mesh.indices,
      colours,
    ]),
    allMatrices(drawing, frames),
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
    async time(job) {
      const chunks = sceneChunks(drawingFor(job), job);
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
