// Each subject makes one case from its dice: `files`, the first of which is the input, and how to `use` that.
import { readdirSync, readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { buildMap, filterLayers, joinTable } from 'viewport3d/geo';
import { check, load, probe, readLayers, readTable, render, saveModel } from 'viewport3d/node';
import { ETC1S, UASTC } from '../formats/gltf-samples.js';
import { zipOf } from '../formats/exchange-files.js';
import { dictionary, merging } from '../limits/markup.js';
import { NAMESPACES, slidingScene, texturedScene } from '../support/workspace.js';
import { damagedBytes, damagedJson, damagedText, ODD_NUMBERS } from './damage.js';
import { randomDocument } from './documents.js';
import { grafted } from './grafts.js';
import * as samples from './samples.js';

/** Low, so that what they admit is quick. */
const limits = { shapeTriangles: 50_000, fileBytes: 2e6, pixels: 2e7, templateUses: 2000, copies: 5000 };
const SMALL = { size: '24x16', threads: 1, limits };
const DATA = { name: 'A', size: 1234.5, list: [{ name: 'B', list: [1, null] }, 'C'] };
const COMPANIONS = { 'a.png': samples.PNG, 'a.mtl': samples.MTL };

const LANGUAGE = readFileSync(new URL('language.xaml', import.meta.url), 'utf8');
const SCENES = ['./', '../rules/', '../brushes/scenes/', '../../examples/'].flatMap((path) => {
  const folder = new URL(path, import.meta.url);
  const names = readdirSync(folder, { recursive: true }).filter(
    (name) => name.endsWith('.xaml') && !name.startsWith('refused'),
  );
  return names.sort().map((name) => readFileSync(new URL(name, folder), 'utf8'));
});

/** Draws a scene or a model, and sometimes gives it to another part that must bear it. */
function sceneCase(dice, files) {
  const options = { ...SMALL, time: dice.pick([0, 0.5, 0.5, 1e7]) };
  const lenient = dice.oneIn(2);
  const more = dice.pick([
    (scene) => check(scene, options),
    (scene) => probe(scene, [12, 8], options),
    (scene) => render(scene, { ...options, view: 'front', edges: true, overlay: 'normals,wireframe' }),
    ...['xaml', 'glb'].map((format) => (scene, path) => saveModel(scene, `${path}.${format}`, { limits })),
    ...Array(5).fill(() => undefined),
  ]);
  return {
    // The input stays first, and a damaged companion replaces the good one.
    files: { ...files, ...COMPANIONS, ...files },
    async use(path) {
      const scene = await load(path, { lenient, data: DATA, limits });
      await render(scene, options);
      await more(scene, path);
    },
  };
}

function mapCase(dice, files) {
  const style = dice.pick([{}, {}, { bevel: 2 }, { simplify: 5 }, { color: 'name' }, { height: 'value' }]);
  return { files, use: async (path) => render(buildMap(await readLayers(path), style), SMALL) };
}

/** One of the files, damaged. */
function withOneDamaged(dice, files, damage) {
  const name = dice.pick(Object.keys(files));
  return { ...files, [name]: damage(dice, files[name]) };
}

const DRAW_SAMPLES = {
  size: '12x8',
  time: 1,
  scale: 1,
  background: 'sc#1,0,0,0',
  view: '30,20',
  up: '-z',
  margin: 0.1,
  color: '#f00',
  overlay: 'uv,depth',
  set: 'square.Material.Brush.Opacity=0.5',
  limits: { models: 9 },
  data: DATA,
  aliased: true,
  width: 9,
};
const MAP_SAMPLES = {
  height: 10,
  maxHeight: 20,
  color: 'name',
  palette: 'red,#00f',
  bevel: 1,
  radius: 2,
  simplify: 1,
  title: 'A title',
  projection: 'mercator',
  view: '30,20',
  labels: 'name',
  outlines: 'red',
};

function damagedOptions(dice, good) {
  const damage = (value) => {
    if (dice.oneIn(6)) return dice.pick([null, [], {}, [1, 2], '', true, 1n, Symbol('odd')]);
    return typeof value === 'string' ? damagedText(dice, value) : Number(dice.pick(ODD_NUMBERS));
  };
  return Object.fromEntries(
    dice.some(1, 2, () => dice.pick(Object.entries(good))).map(([name, value]) => [name, damage(value)]),
  );
}

export const SUBJECTS = {
  'generated XAML': (dice) => sceneCase(dice, { 'a.xaml': randomDocument(dice) }),
  'damaged XAML': (dice) => sceneCase(dice, { 'a.xaml': damagedText(dice, dice.pick(SCENES)) }),
  'grafted XAML': (dice) =>
    sceneCase(dice, { 'a.xaml': grafted(dice, dice.oneIn(4) ? dice.pick(SCENES) : LANGUAGE) }),
  'linked XAML'(dice) {
    const uri = () => (dice.oneIn(2) ? damagedText(dice, dice.pick(samples.URIS)) : dice.pick(samples.URIS));
    const resources = () => `<ResourceDictionary>${merging(uri())}</ResourceDictionary>`;
    const linked = {
      'b.xaml': dictionary('<ImageBrush x:Key="paint" ImageSource="/a.png" />'),
      'App.xaml': `<Application ${NAMESPACES}><Application.Resources>${resources()}</Application.Resources></Application>`,
    };
    const own = dice.oneIn(2) ? `<Grid.Resources>${resources()}</Grid.Resources>` : '';
    return sceneCase(dice, {
      'a.xaml': `<Grid ${NAMESPACES}>${own}<Border Background="{StaticResource paint}" /></Grid>`,
      ...withOneDamaged(dice, linked, damagedText),
    });
  },
  'text models'(dice) {
    const [name, text] = dice.pick(samples.TEXT_MODELS);
    const library = text.includes('mtllib') && { 'a.mtl': samples.MTL };
    return sceneCase(dice, withOneDamaged(dice, { [name]: text, ...library }, damagedText));
  },
  'binary models'(dice) {
    const [name, bytes] = dice.pick(samples.BINARY_MODELS);
    return sceneCase(dice, { [name]: damagedBytes(dice, bytes) });
  },
  '3MF'(dice) {
    const zipped = (entries) => zipOf({ ...entries, '3D/a.png': samples.PNG });
    const bytes = dice.oneIn(4)
      ? damagedBytes(dice, zipped(samples.PACKAGE))
      : zipped(withOneDamaged(dice, samples.PACKAGE, damagedText));
    return sceneCase(dice, { 'a.3mf': bytes });
  },
  FBX: (dice) =>
    sceneCase(dice, {
      'a.fbx': dice.oneIn(2)
        ? damagedText(dice, dice.pick(samples.TEXT_FBX))
        : damagedBytes(dice, dice.pick(samples.BINARY_FBX)),
    }),
  COLLADA: (dice) => sceneCase(dice, { 'a.dae': damagedText(dice, samples.COLLADA) }),
  glTF(dice) {
    const [json, bytes] = dice.pick(samples.GLTFS);
    if (dice.oneIn(4))
      return sceneCase(dice, { 'a.gltf': JSON.stringify(json), 'a.bin': damagedBytes(dice, bytes) });
    return sceneCase(dice, { 'a.gltf': damagedJson(dice, json), 'a.bin': bytes });
  },
  'rigged glTF'(dice) {
    const [json, bytes] = samples.GLTFS[1];
    // Damage anywhere in the file would seldom reach these small parts.
    const part = dice.pick(['animations', 'skins', 'cameras', 'nodes', 'meshes', 'materials', 'extensions']);
    const text = `${JSON.stringify({ ...json, [part]: undefined }).slice(0, -1)},"${part}":${damagedJson(dice, json[part])}}`;
    const options = {
      ...SMALL,
      time: 0.5,
      ...dice.pick([{ camera: 0 }, { camera: 1 }, { variant: 1 }, { animation: 1, loop: true }]),
    };
    return {
      files: { 'a.gltf': text, 'a.bin': bytes },
      options,
      async use(path) {
        const scene = await load(path, { limits });
        await render(scene, options);
        await saveModel(scene, `${path}.${dice.pick(['glb', 'obj', 'xaml'])}`, { limits });
      },
    };
  },
  'KTX2 textures': (dice) =>
    sceneCase(dice, {
      'a.obj': samples.RICH_OBJ,
      'a.mtl': samples.MTL.replace('a.png', 'a.ktx2'),
      'a.ktx2': damagedBytes(dice, dice.pick([ETC1S, UASTC])),
    }),
  images: (dice) =>
    sceneCase(dice, {
      'a.xaml': texturedScene('a.png'),
      'a.png': damagedBytes(dice, dice.pick(samples.IMAGES)),
    }),
  'TGA textures': (dice) =>
    sceneCase(dice, {
      'a.obj': samples.RICH_OBJ,
      'a.mtl': samples.MTL.replace('a.png', 'a.tga'),
      'a.tga': damagedBytes(dice, samples.TGA),
    }),
  'text maps'(dice) {
    const isJson = dice.oneIn(3);
    const text = isJson
      ? damagedJson(dice, dice.pick(samples.JSON_MAPS))
      : damagedText(dice, dice.pick(samples.TEXT_MAPS));
    return mapCase(dice, { 'a.txt': text });
  },
  'binary maps'(dice) {
    const files = {
      'a.shp': samples.SHAPEFILE.shp,
      'a.dbf': samples.SHAPEFILE.dbf,
      'a.prj': Buffer.from(samples.PRJ),
      'a.cpg': Buffer.from('ANSI 1252'),
    };
    const forms = [
      () => withOneDamaged(dice, files, damagedBytes),
      () => ({ 'a.zip': damagedBytes(dice, zipSync(files, { mtime: '2020-01-01' })) }),
      () => ({ 'a.csv': `name,shape\nA,${damagedBytes(dice, dice.pick(samples.WKBS)).toString('hex')}` }),
    ];
    return mapCase(dice, dice.pick(forms)());
  },
  'joined tables'(dice) {
    const on = dice.oneIn(3) ? damagedText(dice, 'name=name') : undefined;
    const layers = [samples.JSON_MAPS[0]];
    return {
      files: { 'a.csv': damagedText(dice, samples.VALUES) },
      options: { on },
      use: async (path) =>
        render(buildMap(joinTable(layers, await readTable(path), on), { height: 'value' }), SMALL),
    };
  },
  'names of states'(dice) {
    const source = `us:${damagedText(dice, 'RI,Delaware/counties')}`;
    return { files: { 'source.txt': source }, use: () => readLayers(source) };
  },
  'picture options'(dice) {
    const options = {
      threads: 1,
      size: '12x8',
      limits: { pictureSide: 300 },
      ...damagedOptions(dice, DRAW_SAMPLES),
    };
    return {
      files: { 'a.xaml': slidingScene },
      options,
      use: async (path) => render(await load(path), options),
    };
  },
  'map options'(dice) {
    const options = damagedOptions(dice, MAP_SAMPLES);
    const [where, crs] = ['name != West,North', '+proj=longlat +ellps=GRS80'].map((text) =>
      dice.oneIn(4) ? damagedText(dice, text) : text,
    );
    return {
      files: { 'a.json': JSON.stringify(samples.JSON_MAPS[0]) },
      options: { ...options, where, crs },
      use: async (path) =>
        render(buildMap(filterLayers(await readLayers(path, { crs }), where), options), SMALL),
    };
  },
};
