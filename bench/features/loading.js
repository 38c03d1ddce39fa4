// The library loads the file. The command also draws it, small.
import { NodeIO } from '@gltf-transform/core';
import { strFromU8, unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import sharp from 'sharp';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { TDSLoader } from 'three/addons/loaders/TDSLoader.js';
import { load, loadImage } from 'viewport3d/node';
import * as exchange from '../../test/formats/exchange-files.js';
import { times } from '../support/random.js';
import { diffuse, HEAVY_IN, numbersIn, tiles } from './inputs/markup.js';
import { MODEL_FILES } from './inputs/model-files.js';
import { photograph, sizeOf, terrain } from './inputs/terrain.js';
import { PIXELS, rowsFor, saved } from './support.js';

const thumbnail = (file) => ({ command: ['render', file, '--size', '320x180'], output: 'out.png' });

function numberParsing(triangles) {
  const json = `[${Object.values(terrain(triangles)).map(numbersIn).join(' ').replaceAll(' ', ',')}]`;
  return () => JSON.parse(json);
}

const xaml = rowsFor(HEAVY_IN, (name, write) => ({
  name: `xaml-${name}`,
  ...(name === 'numbers'
    ? { unit: 'triangles', sizes: [500, 40_000], against: 'JSON.parse' }
    : { unit: name === 'elements' ? 'models' : name, sizes: [16, 500], against: 'saxes' }),
  async prepare(size) {
    const { file, bytes } = await saved('scene.xaml', write(size));
    const xmlParsing = () => new SaxesParser({ xmlns: true }).write(bytes.toString()).close();
    const yardstick = name === 'numbers' ? numberParsing(size) : xmlParsing;
    return { library: () => load(file), yardstick, ...thumbnail(file) };
  },
}));

const three = (Loader) => ({
  against: `three.js's ${Loader.name}`,
  read: ({ bytes }) => new Loader().parse(Loader === OBJLoader ? bytes.toString() : bytes.buffer),
});
const threeGltf = {
  against: "three.js's GLTFLoader",
  read: ({ bytes }) => new GLTFLoader().parseAsync(bytes.buffer, ''),
};

/** The terrain as the tests' writers of 3MF, FBX and COLLADA take it. */
function shapeOf(triangles) {
  const { positions, indices } = terrain(triangles);
  const triples = (numbers) =>
    times(numbers.length / 3, (i) =>
      Array.from(numbers.subarray(3 * i, 3 * i + 3), (part) => Number(part.toFixed(6))),
    );
  return { points: triples(positions), faces: triples(indices) };
}

const FILES = {
  ...MODEL_FILES,
  'hills.3mf': (size) =>
    exchange.zipOf(
      exchange.packageOf(exchange.modelXml(`<object id="1">${exchange.meshXml(shapeOf(size))}</object>`)),
    ),
  'hills.fbx': (size) => exchange.binaryFbx(exchange.fbxRecords({ shape: shapeOf(size) })),
  'hills.dae': (size) => exchange.collada({ shape: shapeOf(size) }),
};

// The loaders of three.js for these formats need a browser's DOM, so the yardstick is the XML parser alone.
const saxes = (textOf) => ({
  against: 'saxes',
  read: ({ bytes }) => new SaxesParser().write(textOf(bytes)).close(),
});

const MODELS = {
  stl: ['binary.stl', 30_000, three(STLLoader)],
  'stl-text': ['text.stl', 10_000, three(STLLoader)],
  obj: ['hills.obj', 12_000, three(OBJLoader)],
  ply: ['binary.ply', 30_000, three(PLYLoader)],
  'ply-text': ['text.ply', 12_000, three(PLYLoader)],
  '3ds': ['hills.3ds', 30_000, three(TDSLoader)],
  '3mf': ['hills.3mf', 12_000, saxes((bytes) => strFromU8(unzipSync(bytes)['3D/Main part.model']))],
  dae: ['hills.dae', 30_000, saxes(String)],
  fbx: ['hills.fbx', 30_000, { against: 'JSON.parse', yardstickFor: numberParsing }],
  // three.js needs a browser for a data URI.
  gltf: ['hills.gltf', 40_000, { against: 'glTF-Transform', read: ({ file }) => new NodeIO().read(file) }],
  glb: ['hills.glb', 60_000, threeGltf],
  'glb-parts': ['parts.glb', 200, threeGltf, 'nodes'],
};

const models = rowsFor(
  MODELS,
  (name, [fileName, large, { against, read, yardstickFor }, unit = 'triangles']) => ({
    name: `load-${name}`,
    unit,
    sizes: [large / 50, large],
    against,
    async prepare(size) {
      const input = await saved(fileName, await FILES[fileName](size));
      const yardstick = yardstickFor?.(size) ?? (() => read(input));
      return { library: () => load(input.file), yardstick, ...thumbnail(input.file) };
    },
  }),
);

const images = ['png', 'jpeg'].map((format) => ({
  name: `load-${format}`,
  ...PIXELS,
  against: 'sharp',
  async prepare(pixels) {
    const { data, ...size } = photograph(sizeOf(pixels));
    const encoder = sharp(data, { raw: { ...size, channels: 4 } }).removeAlpha();
    const { file, bytes } = await saved(`large.${format}`, await encoder[format]().toBuffer());
    const brush = `<ImageBrush ImageSource="large.${format}" />`;
    const material = () => diffuse(brush);
    const scene = await saved('scene.xaml', tiles(1, { material }));
    const yardstick = () => sharp(bytes).raw().toBuffer();
    return { library: () => loadImage(file), yardstick, ...thumbnail(scene.file) };
  },
}));

export const LOADING = [...xaml, ...models, ...images];
