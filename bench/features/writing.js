// Pictures, films, effects and model files.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import sharp from 'sharp';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { CubeTurn, DoubleAnimation, Flip, Genie, Image, Ripple } from 'viewport3d';
import { load, loadImage, parse, render, renderFilm, renderFrames, saveModel } from 'viewport3d/node';
import { writePicture } from '../../test/support/pictures.js';
import { execute, findProgram } from '../support/processes.js';
import { HEAVY_IN, tiles } from './inputs/markup.js';
import { threeMesh } from './inputs/model-files.js';
import { photograph, sizeOf, terrain } from './inputs/terrain.js';
import { pathOf, PIXELS, rowsFor, saved, sizeFlag } from './support.js';

const hillsFile = async (count) => (await saved('scene.xaml', tiles(count, { triangles: 2000 }))).file;

/** sharp's settings for the same kind of file. */
const PICTURES = {
  png: {},
  jpeg: { quality: 90, chromaSubsampling: '4:4:4' },
  webp: { lossless: true },
  gif: {},
};

const pictures = rowsFor(PICTURES, (format, settings) => ({
  name: `save-${format}`,
  unit: 'pixels',
  sizes: ['png', 'jpeg'].includes(format) ? PIXELS.sizes : [160 * 90, 320 * 180],
  against: 'sharp',
  async prepare(pixels) {
    const [file, size] = [await hillsFile(4), sizeOf(pixels)];
    const picture = await render(await load(file), size);
    return {
      library: () => picture.encode({ format }),
      yardstick: () =>
        sharp(picture.data, { raw: { ...size, channels: 4 } })
          .toFormat(format, settings)
          .toBuffer(),
      command: ['render', file, ...sizeFlag(size)],
      output: `out.${format}`,
    };
  },
}));

const FILM_SIZE = { width: 480, height: 270 };

/** ffmpeg's settings for the same kind of file, and the large number of frames. */
const FILMS = {
  gif: ['out.gif', '-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1', 3],
  pngs: ['out-%04d.png', '-pix_fmt rgb24', 8],
  mp4: ['out.mp4', '-pix_fmt yuv420p -crf 18', 8],
  webm: ['out.webm', '-pix_fmt yuv420p -c:v libvpx-vp9 -crf 24 -b:v 0 -row-mt 1 -cpu-used 4', 3],
};

const films = rowsFor(FILMS, (name, [output, settings, large]) => ({
  name: `film-${name}`,
  unit: 'frames',
  sizes: [2, large],
  against: 'ffmpeg on the raw frames',
  async prepare(frames) {
    const { file } = await saved('scene.xaml', HEAVY_IN.animations(25));
    const [scene, raw] = [await load(file), pathOf('frames.rgba')];
    const options = { ...FILM_SIZE, fps: 10, duration: frames / 10 };
    await pipeline(async function* () {
      for await (const { data } of renderFrames(scene, options)) yield data;
    }, createWriteStream(raw));
    const reading = `-v error -y -f rawvideo -pix_fmt rgba -s ${sizeFlag(FILM_SIZE)[1]} -r 10 -i`;
    const ffmpeg = [await findProgram('ffmpeg'), ...reading.split(' '), raw, ...settings.split(' ')];
    return {
      library: () => renderFilm(scene, pathOf(output), options),
      yardstick: () => execute([...ffmpeg, pathOf(`peer-${output}`)]),
      command: ['render', file, ...sizeFlag(FILM_SIZE), '--fps', 10, '--duration', options.duration],
      output,
    };
  },
}));

function playing(effect) {
  effect.beginAnimation('progress', new DoubleAnimation({ from: 0, to: 1, duration: 1 }));
  return effect;
}

/** Each gets a function that makes a face. */
const EFFECTS = {
  genie: (face) => playing(new Genie({ child: face(), margin: 10 })),
  ripple: (face) => new Ripple({ child: face(), rain: 2 }),
  flip: (face) => playing(new Flip({ children: [face(), face()] })),
  cube: (face) => playing(new CubeTurn({ children: [face(), face()] })),
};
const EFFECT_FRAMES = 8;

const effects = rowsFor(EFFECTS, (name, create) => ({
  name: `effect-${name}`,
  unit: 'pixels',
  sizes: [160 * 90, 400 * 225],
  against: 'sharp turning the image, to PNGs',
  async prepare(pixels) {
    const [file, size, output] = [pathOf('face.png'), sizeOf(pixels), 'out-%04d.png'];
    const { data } = photograph(size);
    await writePicture(file, { ...size, data });
    const source = await loadImage(file);
    const turned = (_, frame) =>
      sharp(data, { raw: { ...size, channels: 4 } })
        .rotate(frame / 8 + 0.1)
        .png()
        .toBuffer();
    return {
      setUp: () => create(() => new Image({ source, stretch: 'Fill' })),
      library: (effect) => renderFilm(effect, pathOf(output), { ...size, duration: 1, fps: EFFECT_FRAMES }),
      yardstick: () => Promise.all(Array.from({ length: EFFECT_FRAMES }, turned)),
      command: ['effect', name, file, ...sizeFlag(size), '--duration', 1, '--fps', EFFECT_FRAMES],
      output,
    };
  },
}));

const stringified = [
  'JSON.stringify',
  (mesh) => JSON.stringify(Object.values(mesh).map((list) => [...list])),
];
const narrowed = [
  'a copy of the numbers',
  (mesh) => Object.values(mesh).map((list) => new Float64Array(list)),
];
const MODELS = {
  glb: narrowed,
  gltf: narrowed,
  stl: ["three.js's STLExporter", (mesh) => new STLExporter().parse(threeMesh(mesh), { binary: true })],
  obj: ["three.js's OBJExporter", (mesh) => new OBJExporter().parse(threeMesh(mesh))],
  xaml: stringified,
  '3mf': stringified,
};

const conversion = (name, format, write, yardstickFor) => ({
  name,
  async prepare(size) {
    const [{ file, bytes }, output] = [await saved('scene.xaml', write(size)), `out.${format}`];
    return {
      setUp: () => load(file),
      library: (scene) => saveModel(scene, pathOf(output)),
      yardstick: await yardstickFor(size, bytes),
      command: ['convert', file],
      output,
    };
  },
});

const meshes = rowsFor(MODELS, (format, [against, write]) => ({
  ...conversion(`convert-${format}`, format, HEAVY_IN.numbers, (size) => write.bind(null, terrain(size))),
  unit: 'triangles',
  sizes: [500, 15_000],
  against,
}));

const crowds = ['glb', 'xaml'].map((format) => ({
  ...conversion(`convert-${format}-parts`, format, HEAVY_IN.elements, (_, bytes) => () => parse(bytes)),
  unit: 'models',
  sizes: [16, 200],
  against: 'loading the scene',
}));

export const WRITING = [...pictures, ...films, ...effects, ...meshes, ...crowds];
