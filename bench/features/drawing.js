// The first picture of a scene, with all that is made for it. The scene grows with the picture, up to 4K.
import { fileURLToPath } from 'node:url';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { MeshBuilder } from 'viewport3d';
import { load, render, saveModel } from 'viewport3d/node';
import { panorama, radianceFile } from '../../test/lighting/support.js';
import { writePicture } from '../../test/support/pictures.js';
import { BRUSHES, labels, layered, LIGHT_KINDS, lightsOf, paragraph, tiles, words } from './inputs/markup.js';
import { photograph, sizeOf } from './inputs/terrain.js';
import { FOUR_K, pathOf, PIXEL_COPY, pixelCopy, PIXELS, rowsFor, saved, sizeFlag } from './support.js';

/** `write` gets a function from a count at 4K to the count for this picture. */
const drawing = (name, write, [against, yardstickFor] = [PIXEL_COPY, (size) => pixelCopy(size)]) => ({
  name,
  ...PIXELS,
  against,
  async prepare(pixels) {
    const size = sizeOf(pixels);
    const scaled = (count) => Math.ceil((count * pixels) / FOUR_K);
    const { file } = await saved('scene.xaml', write(scaled));
    await writePicture(pathOf('photograph.png'), photograph({ width: 512, height: 384 }));
    return {
      setUp: () => load(file),
      library: (scene) => render(scene, size),
      yardstick: yardstickFor(size, scaled),
      command: ['render', file, ...sizeFlag(size)],
      output: 'out.png',
    };
  },
});

const skiaText = (count) => [
  "Skia's fillText",
  ({ width, height }, scaled) => {
    GlobalFonts.registerFromPath(
      fileURLToPath(new URL('../../fonts/selawik-400-normal.ttf', import.meta.url)),
      'Bench',
    );
    const all = words(scaled(count));
    return () => {
      const canvas = createCanvas(width, height);
      const context = Object.assign(canvas.getContext('2d'), { font: '14px Bench' });
      all.forEach((word, i) => context.fillText(word, (40 * i) % width, 19 * Math.ceil((40 * i) / width)));
      canvas.data();
    };
  },
];

/** A row for a lighting option, beside the same picture without the option. */
const lighting = (name, options, flags, lights) => ({
  name,
  ...PIXELS,
  against: "WPF's lighting",
  async prepare(pixels) {
    const size = sizeOf(pixels);
    const { file } = await saved(
      'scene.xaml',
      tiles(Math.ceil((100 * pixels) / FOUR_K), { triangles: 2000, lights }),
    );
    return {
      setUp: () => load(file),
      library: (scene) => render(scene, { ...size, ...options }),
      yardstick: (scene) => render(scene, size),
      options,
      command: ['render', file, ...sizeFlag(size), ...flags],
      output: 'out.png',
    };
  },
});

/** Reading and prefiltering a panorama, for a thumbnail. Each run has a new file, so that none finds it cached. */
const environment = {
  name: 'environment',
  unit: 'pixels of panorama',
  sizes: [256 * 128, (4096 * 2048) / 10],
  against: PIXEL_COPY,
  async prepare(pixels) {
    const height = 4 * Math.round(Math.sqrt(pixels / 2) / 4);
    const sky = radianceFile(
      panorama(2 * height, (x, y, z) => (y > 0.99 ? [90, 80, 70] : [1 + x, 1 + y, 1 + z])),
    );
    const { file } = await saved(
      'scene.xaml',
      tiles(1, { material: () => '<v:PhysicalMaterial Metallic="1" />' }),
    );
    const size = sizeOf(320 * 180);
    return {
      setUp: async () => [await load(file), (await saved('sky.hdr', sky)).file],
      library: ([scene, path]) => render(scene, { ...size, environment: path }),
      yardstick: pixelCopy({ width: 2 * height, height }),
      options: { environment: (await saved('sky.hdr', sky)).file },
      command: ['render', file, ...sizeFlag(size), '--environment', pathOf('sky.hdr')],
      output: 'out.png',
    };
  },
};

/** A capped section through a ring in an STL file, beside the picture of the whole ring. */
const section = {
  name: 'section',
  unit: 'triangles',
  sizes: [10_000, 100_000],
  against: 'the uncut model',
  async prepare(triangles) {
    const [builder, sides, file] = [
      new MeshBuilder(),
      Math.round(Math.sqrt(triangles / 2)),
      pathOf('ring.stl'),
    ];
    builder.addTorus(2, 1, sides, sides);
    await saveModel(builder.toMesh(), file);
    return {
      setUp: () => load(file),
      library: (scene) => render(scene, { cut: 'x=50%' }),
      yardstick: (scene) => render(scene),
      options: { cut: 'x=50%' },
      command: ['render', file, '--size', '800x600', '--cut', 'x=50%'],
      output: 'out.png',
    };
  },
};

export const DRAWING = [
  drawing('4k', (scaled) => tiles(1, { triangles: scaled(100_000) })),
  ...rowsFor(BRUSHES, (kind, material) =>
    drawing(`brush-${kind}`, (scaled) => tiles(scaled(200), { material })),
  ),
  ...LIGHT_KINDS.map((kind) =>
    drawing(`light-${kind}`, (scaled) => tiles(scaled(100), { triangles: 2000, lights: lightsOf(kind, 4) })),
  ),
  drawing('many-lights', (scaled) => tiles(4, { triangles: 2000, lights: lightsOf('spot', scaled(100)) })),
  lighting('pixel-shading', { shading: 'pixel' }, ['--shading', 'pixel'], lightsOf('spot', 4)),
  ...LIGHT_KINDS.filter((kind) => kind !== 'ambient').map((kind) =>
    lighting(`shadow-${kind}`, { castShadows: true }, ['--cast-shadows'], lightsOf(kind, 1)),
  ),
  environment,
  section,
  drawing('multi-pass', (scaled) => tiles(scaled(100), { triangles: 2000, material: layered })),
  drawing('text', (scaled) => paragraph(scaled(10_000)), skiaText(10_000)),
  drawing('labels', (scaled) => labels(scaled(1000)), skiaText(1000)),
];
