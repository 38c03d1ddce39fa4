// Files as exporters and people really write them.
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { check, load, render, saveModel } from 'viewport3d/node';
import { pixelAt } from '../support/pictures.js';
import { flatImage, workspace } from '../support/workspace.js';
import {
  binaryStl,
  chunk,
  flattened,
  frontView,
  hueOf,
  loadFiles,
  modelsIn,
  obj,
  ply,
  shorts,
  squareGlb,
  TETRAHEDRON,
  textStl,
  threeDs,
} from './support.js';

const input = (name) => fileURLToPath(new URL(`inputs/${name}`, import.meta.url));
const reasons = ({ warnings }) => warnings.map(({ reason }) => reason).join('\n');
const png = (color) => flatImage(color).png().toBuffer();
const SQUARE = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n';
const paintedSquare = (statements) => ({
  'a.obj': `mtllib a.mtl\n${SQUARE}usemtl m\nf 1/1 2/2 3/3 4/4\n`,
  'a.mtl': `newmtl m\n${statements}\n`,
});

/** A function from X and Y to the pixel, in a picture 100 pixels square. */
async function view(scene, side = 'front') {
  const picture = await render(scene, { size: '100x100', view: side, up: 'y', background: 'transparent' });
  return Object.assign((x, y) => pixelAt(picture, x, y), {
    covered: picture.data.filter((alpha, at) => at % 4 === 3 && alpha > 0).length,
  });
}
const viewInput = async (name, options) => view(await load(input(name), options));

test.each([
  ['alpha-map.obj', { '25,25': '-', '50,50': 'g' }],
  ['comment.obj', { '50,50': 'r' }],
  ['second-texture-gets-the-first.ply', { '50,50': 'g' }],
  ['splat.ply', { '50,50': 'r' }],
  ['hidden-node-is-drawn.gltf', { '50,50': 'g' }],
])('%s has the colours %j', async (name, hues) => {
  const at = await viewInput(name);
  for (const [place, hue] of Object.entries(hues))
    expect(hueOf(at(...place.split(',').map(Number)))).toBe(hue);
});

test.each([
  ['nearest.gltf', 45, 29, [255, 0, 0, 255]],
  ['nearest.gltf', 55, 29, [0, 0, 255, 255]],
  // Full red, after tone mapping. A tenth of that would be near 89,0,0.
  [
    'emissive-strength-ignored.gltf',
    50,
    50,
    [expect.toSatisfy((red) => red > 235), ...Array(2).fill(expect.toSatisfy((part) => part < 50)), 255],
  ],
  ['texture-icc-must-be-ignored.gltf', 50, 50, [211, 61, 51, 255]],
])('%s at %i,%i is %j', async (name, x, y, pixel) => {
  expect((await viewInput(name))(x, y)).toEqual(pixel);
});

test('a small square at survey coordinates is drawn whole', async () => {
  expect((await viewInput('far-away.obj')).covered).toBeGreaterThan(3000);
});

test.each(['alpha-map.obj', 'twin-faces.obj'])(
  '%s has the same hues on both sides after conversion to GLB',
  async (name) => {
    const [scene, path] = [await load(input(name)), workspace().path('a.glb')];
    await saveModel(scene, path);
    for (const side of ['front', 'back']) {
      const [before, after] = [await view(scene, side), await view(await load(path), side)];
      for (const place of [25, 40, 50, 60])
        expect(hueOf(after(place, place))).toBe(hueOf(before(place, place)));
    }
  },
);

test.each([
  'glow-with-base-texture.gltf',
  'vertex-alpha-blend.gltf',
  'nearest.gltf',
  'emissive-strength-ignored.gltf',
])('%s gives the same picture after conversion to GLB', async (name) => {
  const [scene, path] = [await load(input(name)), workspace().path('a.glb')];
  await saveModel(scene, path);
  const [before, after] = await Promise.all(
    [scene, await load(path)].map((each) => render(each, { size: '60x60' })),
  );
  expect(before.data.filter((byte, at) => Math.abs(byte - after.data[at]) > 1)).toHaveLength(0);
});

describe('a face that is written twice, wound both ways, shows its own colour from each side', () => {
  const points = [
    [0, 0, 0],
    [1, 0, 0],
    [0.5, 1, 0],
  ];
  const twins = {
    points,
    faces: [
      [0, 1, 2],
      [2, 1, 0],
    ],
  };
  const coloredStl = binaryStl('', twins);
  coloredStl.writeUInt16LE(0xfc00, 84 + 48);
  coloredStl.writeUInt16LE(0x801f, 134 + 48);
  const coloredPly = ply('ascii', twins)
    .replace('end_header', 'property uchar red\nproperty uchar green\nproperty uchar blue\nend_header')
    .replace('3 0 1 2', '$& 255 0 0')
    .replace('3 2 1 0', '$& 0 0 255');
  const quads = {
    'a.obj': `mtllib a.mtl\n${SQUARE}${SQUARE}usemtl red\nf 1 2 3 4\no back\nusemtl blue\nf 8 7 6 5\n`,
    'a.mtl': 'newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n',
  };

  test.each([
    ['OBJ', () => load(input('twin-faces.obj')), 'b'],
    ['OBJ quads with vertices of their own', () => loadFiles(quads), 'b'],
    ['PLY', () => loadFiles({ 'a.ply': coloredPly }), 'b'],
    ['STL', () => loadFiles({ 'a.stl': coloredStl }), 'b'],
    ['3DS', () => loadFiles({ 'a.3ds': threeDs({ ...twins, redFaces: [0] }) }), '?'],
  ])('in %s', async (_, loadScene, back) => {
    const scene = await loadScene();
    expect(hueOf((await view(scene))(50, 60))).toBe('r');
    expect(hueOf((await view(scene, 'back'))(50, 60))).toBe(back);
  });
});

describe('OBJ', () => {
  test('vertex colours have one scale throughout the file', async () => {
    const at = await viewInput('dark-byte-colours-turn-white.obj');
    expect(Math.max(...at(50, 60).slice(0, 3))).toBeLessThan(20);
  });

  test('a shape whose texture is missing can be seen', async () => {
    expect(Math.min(...(await viewInput('lost-texture.obj', { lenient: true }))(50, 50))).toBeGreaterThan(
      100,
    );
  });

  test.each([
    ['#1 part.mtl', 'mtllib #1 part.mtl\nusemtl m', 'newmtl m'],
    ['a.mtl', 'mtllib a.mtl #exported\nusemtl m #red', 'newmtl m'],
    ['a.mtl', 'mtllib a.mtl # exported\nusemtl m', 'newmtl m # the red one'],
    ['a.mtl', 'mtllib a.mtl\nusemtl Material #25', 'newmtl Material #25'],
  ])('a hash is a comment or part of a name: %s, %j', async (name, start, definition) => {
    const scene = await loadFiles({
      'a.obj': `${start}\n${SQUARE}f 1 2 3 4# a square`,
      [name]: `${definition}\nKd 1 0 0#red\nnewmtl Material #26\nKd 0 0 1`,
    });
    expect(hueOf((await frontView(scene))(20, 20))).toBe('r');
    expect(scene.warnings).toEqual([]);
  });

  test('map_Ka is the texture if there is no map_Kd, and map_d works alone', async () => {
    const ambient = await loadFiles({ ...paintedSquare('map_Ka a.png'), 'a.png': await png('blue') });
    expect(hueOf((await frontView(ambient))(20, 20))).toBe('b');
    const masked = await loadFiles({
      ...paintedSquare('Kd 1 0 0\nmap_d a.png'),
      'a.png': await png('#666666'),
    });
    expect((await frontView(masked))(20, 20)[3]).toBe(0x66);
  });

  test('groups of one name in different objects stay apart', async () => {
    const scene = await loadFiles({ 'a.obj': `${SQUARE}o A\ng side\nf 1 2 3\no B\ng side\nf 1 3 4` });
    expect(['A', 'B'].map((name) => modelsIn(scene.findName(name)).length)).toEqual([1, 1]);
  });
});

describe('text as it is saved in other countries', () => {
  const half = {
    ...TETRAHEDRON,
    points: TETRAHEDRON.points.map((point) => point.map((part) => part * 1.125)),
  };

  test.each([
    ['a.obj', obj(half)],
    ['a.stl', textStl(half)],
  ])('decimal commas in %s', async (name, text) => {
    const { root } = await loadFiles({ [name]: text.replaceAll('.', ',') });
    expect(root.bounds).toMatchObject({ sizeX: 2.25, sizeY: 3.375, sizeZ: 4.5 });
  });

  test('decimal commas in MTL', async () => {
    const [{ model }] = modelsIn((await loadFiles(paintedSquare('Kd 0,2 0,4 1,0\nd 0,6'))).root);
    expect(String(model.material.brush.color)).toBe('#993366FF');
  });

  test('a texture named in windows-1252 needs the encoding', async () => {
    const { 'a.obj': model, 'a.mtl': library } = paintedSquare('map_Kd Holz_grün.png');
    const files = {
      'a.obj': model,
      'a.mtl': Buffer.from(library, 'latin1'),
      'Holz_grün.png': await png('lime'),
    };
    await expect(loadFiles(files)).rejects.toThrow(/is not UTF-8\n.*--encoding/);
    expect(hueOf((await frontView(await loadFiles(files, { encoding: 'windows-1252' })))(20, 20))).toBe('g');
  });

  test('two names in windows-1251 never merge', async () => {
    const text = `${SQUARE}o \xd1\xf2\xee\xeb\nf 1 2 3\no \xd1\xf2\xf3\xeb\nf 1 3 4`;
    const files = { 'a.obj': Buffer.from(text, 'latin1') };
    await expect(loadFiles(files)).rejects.toThrow(/cannot be told apart[^]*--encoding/);
    const { root } = await loadFiles(files, { encoding: 'windows-1251' });
    expect(root.children.items.map(({ name }) => name)).toEqual(['Стол', 'Стул']);
  });
});

test.each([
  ['extra-values.ply', 4],
  ['end-loop.stl', 3],
  ['bool.ply', 3],
])('%s has its %i vertices', async (name, count) => {
  const [{ model }] = modelsIn((await load(input(name))).root);
  expect(model.geometry.positions.count).toBe(count);
});

describe('3DS', () => {
  test('each instance is drawn', async () => {
    const { root } = await load(input('instances.3ds'));
    expect(modelsIn(root)).toHaveLength(2);
    expect(root.bounds.sizeX).toBe(4);
  });

  test('an instance follows its pivot, its rotation and its parent', async () => {
    const floats = (...values) => Float32Array.from(values).buffer;
    const track = (id, ...values) => chunk(id, shorts(0, 0, 0, 0, 0, 1, 0, 0, 0, 0), floats(...values));
    const node = (id, name, parent, ...rest) =>
      chunk(0xb002, chunk(0xb030, shorts(id)), chunk(0xb010, `${name}\0`, shorts(0, 0, parent)), ...rest);
    const keyframer = chunk(
      0xb000,
      node(7, '$$$DUMMY', 0xffff, track(0xb020, 10, 0, 0)),
      node(
        8,
        'part',
        7,
        chunk(0xb013, floats(0, 0, 1)),
        track(0xb020, 0, 0, 0),
        track(0xb021, Math.PI / 2, 0, 0, 1),
      ),
    );
    const { bounds } = flattened((await loadFiles({ 'a.3ds': threeDs(TETRAHEDRON, '', keyframer) })).root);
    expect(bounds.toArray()).toEqual([10, -2, -1, 3, 2, 4].map((part) => expect.closeTo(part, 5)));
  });
});

describe('glTF', () => {
  test('a mask cuts away vertices of low alpha', async () => {
    expect((await viewInput('vertex-alpha-mask-should-be-cut.gltf')).covered).toBe(0);
  });

  test('a KTX2 texture gives way to its PNG', async () => {
    const scene = await load(input('optional-ktx2-with-png-fallback-refused.gltf'));
    expect((await view(scene))(50, 50)).toEqual([0, 255, 0, 255]);
    expect(scene.warnings).toEqual([]);
  });

  test('a restart index begins a new strip', async () => {
    const [{ model }] = modelsIn((await load(input('primitive-restart.gltf'))).root);
    expect([...model.geometry.lineIndices]).toEqual([0, 1, 2, 3, 3, 0]);
  });
});

describe('what a reader leaves out is reported', () => {
  test.each([
    [
      () => paintedSquare('Kd 1 0 0\nmap_Bump -bm 2 n.png\nmap_Ks s.png'),
      'MTL statements ("map_Bump", "map_Ks")',
    ],
    [
      () => ({ 'a.obj': `${obj()}surf 0 1 0 1 1 2 3 4\nf 1 2\nusemtl oak\nf 1 2 3` }),
      'free-form curves and surfaces; faces with fewer than three corners; materials that no MTL file defines ("oak")',
    ],
    [() => ({ 'a.ply': ply('ascii').replace('face 4', 'face 3') }), 'data after the last item'],
    [
      () => ({
        'a.ply':
          'ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\nproperty float intensity\nend_header\n0 0 0 7',
      }),
      'vertex properties ("intensity")',
    ],
    [() => ({ 'a.stl': Buffer.concat([binaryStl(), Buffer.alloc(50)]) }), 'the bytes after the 4 triangles'],
    [
      async () => ({
        'a.glb': await squareGlb(({ document, primitive }) => {
          document.createScene();
          primitive.setAttribute('_HEAT', primitive.getAttribute('POSITION'));
        }),
      }),
      'scenes other than the default one; vertex attributes ("_HEAT")',
    ],
  ])('%#: %s', async (files, what) => {
    expect(reasons(await loadFiles(await files()))).toContain(`are left out: ${what}`);
  });

  test('by render, check and convert', async () => {
    const folder = workspace(paintedSquare('Kd 1 0 0\nbump n.png'));
    for (const command of ['render a.obj --size 20x20', 'convert a.obj -o b.glb'])
      expect((await folder.run(command)).stderr).toContain('left out: MTL statements ("bump")');
    expect(JSON.stringify(await check(await load(folder.path('a.obj'))))).toContain(
      'left out: MTL statements',
    );
  });
});

test.each([
  ['a.usdz', 'PK\x03\x04\0\0', 'a USD file'],
  ['a.dxf', '  0\r\nSECTION\r\n', 'a DXF file'],
  ['a.bin', 'LASF\0\0', 'a LAS point cloud'],
  ['a.blend', '(\xb5/\xfd\0', 'a Blender file'],
  ['a.xaml', 'BLENDER-v300\0', 'a Blender file'],
  ['a.qqq', '\0\x01\xff', 'neither XAML nor a model file'],
])('%s is named as a format that is not read, %#', async (name, content, kind) => {
  const { message } = await loadFiles({ [name]: Buffer.from(content, 'latin1') }).catch((error) => error);
  expect(message.split('\n')[0]).toContain(`${name} is ${kind}`);
  expect(message).not.toMatch(/\uFFFD|UTF-8/);
});

test.each([
  ['a.obj', '; FBX 7.4.0 project file\n', 'an FBX file'],
  ['a.stl', 'ISO-10303-21;\nHEADER;', 'a STEP file'],
  ['a.fbx', 'glTF\x02\0\0\0', 'a GLB file'],
  ['a.3mf', 'solid a\n', 'an STL file'],
  ['a.step', '<?xml version="1.0"?>\n<COLLADA/>', 'a COLLADA file'],
])('%s with the wrong extension is named by its content', async (name, content, kind) => {
  await expect(loadFiles({ [name]: content })).rejects.toThrow(`it looks like ${kind}`);
});
