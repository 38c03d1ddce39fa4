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
import { GLTF_LOADING } from './gltf.js';
import { cellOf, diffuse, HEAVY_IN, numbersIn, tiles } from './inputs/markup.js';
import { MODEL_FILES } from './inputs/model-files.js';
import { photograph, sizeOf, terrain } from './inputs/terrain.js';
import { PIXELS, rowsFor, saved, thumbnail } from './support.js';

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

/** What `make` gives for each of so many small parts, from its number and its shape, which has a place of its own. */
const eachPart = (count, make) =>
  times(count, (i) => {
    const [{ x, y, radius }, { points, faces }] = [cellOf(i, count), shapeOf(32)];
    return make(i + 1, {
      points: points.map(([u, v, w]) => [x + radius * u, y + radius * v, radius * w]),
      faces,
    });
  });

const threeMf = (resources, build) => exchange.zipOf(exchange.packageOf(exchange.modelXml(resources, build)));
const threeMfObject = (id, shape) => `<object id="${id}">${exchange.meshXml(shape)}</object>`;

function fbxParts(count) {
  const objects = eachPart(count, (i, shape) => {
    const [, , model, geometry] = exchange.fbxRecords({ shape })[2];
    return [model, geometry].map(([kind, [id, ...names], ...rest]) => [
      kind,
      [id + BigInt(2 * i), ...names],
      ...rest,
    ]);
  });
  const links = objects.flatMap(([[, [model]], [, [geometry]]]) => [
    [model, 0n],
    [geometry, model],
    [3n, model],
  ]);
  return exchange.binaryFbx(
    exchange.fbxRecords({ shape: { points: [], faces: [] }, objects: objects.flat(), links }),
  );
}

function colladaParts(count) {
  const renamed = (xml, i) => xml.replace(/"(#?)(shape|xyz|uv|vertices)/g, `"$1$2${i}`);
  const geometries = eachPart(count, (i, shape) =>
    renamed(/<library_geometries>.*<\/library_geometries>/s.exec(exchange.collada({ shape }))[0], i),
  );
  const nodes = times(count, (i) => `<node>${renamed(exchange.DAE_INSTANCE, i + 1)}</node>`);
  return exchange.collada({ libraries: geometries.join(''), nodes: nodes.join('') });
}

const FILES = {
  ...MODEL_FILES,
  'hills.3mf': (size) => threeMf(threeMfObject(1, shapeOf(size))),
  'parts.3mf': (count) =>
    threeMf(
      eachPart(count, threeMfObject).join(''),
      times(count, (i) => `<item objectid="${i + 1}"/>`).join(''),
    ),
  'parts.fbx': fbxParts,
  'parts.dae': colladaParts,
  'hills.fbx': (size) => exchange.binaryFbx(exchange.fbxRecords({ shape: shapeOf(size) })),
  'hills.dae': (size) => exchange.collada({ shape: shapeOf(size) }),
};

// The loaders of three.js for these formats need a browser's DOM, so the yardstick is the XML parser alone.
const saxes = (textOf) => ({
  against: 'saxes',
  read: ({ bytes }) => new SaxesParser().write(textOf(bytes)).close(),
});

const saxesIn3mf = saxes((bytes) => strFromU8(unzipSync(bytes)['3D/Main part.model']));

const MODELS = {
  stl: ['binary.stl', 30_000, three(STLLoader)],
  'stl-text': ['text.stl', 10_000, three(STLLoader)],
  obj: ['hills.obj', 12_000, three(OBJLoader)],
  ply: ['binary.ply', 30_000, three(PLYLoader)],
  'ply-text': ['text.ply', 12_000, three(PLYLoader)],
  points: ['points.ply', 50_000, three(PLYLoader), 'points'],
  '3ds': ['hills.3ds', 30_000, three(TDSLoader)],
  '3mf': ['hills.3mf', 12_000, saxesIn3mf],
  '3mf-parts': ['parts.3mf', 200, saxesIn3mf, 'parts'],
  'dae-parts': ['parts.dae', 200, saxes(String), 'parts'],
  'fbx-parts': [
    'parts.fbx',
    200,
    { against: 'JSON.parse', yardstickFor: (count) => numberParsing(32 * count) },
    'parts',
  ],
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

export const LOADING = [...xaml, ...models, ...GLTF_LOADING, ...images];
