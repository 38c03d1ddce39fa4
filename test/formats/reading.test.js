import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GeometryModel3D, Model3D, PointGeometry3D } from 'viewport3d';
import { load } from 'viewport3d/node';
import { pixelAt, readPicture } from '../support/pictures.js';
import { openEdges, volumeOf } from '../support/solids.js';
import { flatImage, workspace } from '../support/workspace.js';
import {
  binaryStl,
  flattened,
  frontView,
  hueOf,
  loadFiles,
  modelsIn,
  obj,
  ply,
  squareGlb,
  TETRAHEDRON,
  textStl,
  threeDs,
} from './support.js';

const SQUARE = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n';
const paintedSquare = (statements) => ({
  'a.obj': `mtllib a.mtl\n${SQUARE}usemtl my paint\nf 1/1 2/2 3/3 4/4\n`,
  'a.mtl': `newmtl my paint\n${statements}\n`,
});
const withFaces = (faces) => ({ ...TETRAHEDRON, faces });

test.each([
  ['text STL', 'a.stl', textStl()],
  [
    'text STL in capitals, with a byte order mark and CRLF',
    'a.STL',
    `\ufeff${textStl().toUpperCase().replaceAll('\n', '\r\n')}`,
  ],
  ['binary STL', 'a.stl', binaryStl()],
  ['binary STL that begins with "solid"', 'a.stl', binaryStl('solid part'.padEnd(80))],
  ['text PLY', 'a.ply', ply('ascii')],
  ['little-endian PLY', 'a.ply', ply('binary_little_endian')],
  ['big-endian PLY', 'a.ply', ply('binary_big_endian')],
  ['OBJ', 'a.obj', obj()],
  [
    'OBJ in UTF-16 with joined lines',
    'a.obj',
    Buffer.from(`\ufeff${obj().replace('v 2 ', 'v 2 \\\r\n')}`, 'utf16le'),
  ],
  ['OBJ with indices from the end', 'a.obj', obj().replace('f 2 3 4', 'f -3 -2 -1')],
  [
    'OBJ with indices as floats, and spare slashes',
    'a.obj',
    obj().replace('f 2 3 4', 'f 2.0 3.000e+00// 4///'),
  ],
  ['3DS', 'a.3ds', threeDs()],
  [
    'STL with a facet wound backwards',
    'a.stl',
    binaryStl('', withFaces(TETRAHEDRON.faces.with(3, [3, 2, 1]))),
  ],
])('%s gives the solid, right side out', async (_, name, content) => {
  const mesh = flattened((await loadFiles({ [name]: content })).root);
  expect(volumeOf(mesh)).toBeCloseTo(4);
  expect(openEdges(mesh)).toEqual([]);
});

test('the command frames and lights an STL of four triangles', async () => {
  const folder = workspace({ 'part.stl': binaryStl() });
  expect(await folder.run('render part.stl --size 100x100')).toMatchObject({ status: 0, stderr: '' });
  const picture = await readPicture(folder.path('part.png'));
  const column = Array.from({ length: 100 }, (_, y) =>
    Array.from({ length: 100 }, (_, x) => pixelAt(picture, x, y)),
  );
  const rows = column.flatMap((row, y) =>
    row.some(([red, , blue]) => blue > red + 10 && red > 60) ? y : [],
  );
  expect(rows[0]).toBeGreaterThan(2);
  expect(rows.at(-1)).toBeLessThan(97);
  expect(rows.length).toBeGreaterThan(70);
});

test('a mesh with no normals is sharp at its creases', async () => {
  const { geometry } = (await loadFiles({ 'a.stl': binaryStl() })).root;
  expect(geometry.normals.count).toBe(12);
  expect(new Set(Array.from(geometry.normals, String)).size).toBe(4);
});

test('named parts can be found, and the format says which way is up', async () => {
  const [stl, max, wavefront] = await Promise.all([
    loadFiles({ 'a.stl': textStl() }),
    loadFiles({ 'a.3ds': threeDs() }),
    loadFiles({ 'a.obj': `o part\n${obj()}` }),
  ]);
  expect(stl.findName('part')).toBeInstanceOf(GeometryModel3D);
  expect(wavefront.findName('part')).toBeInstanceOf(Model3D);
  expect(String(max.findName('part').children.get(0).material.brush.color)).toBe('#FFFF0000');
  expect([stl, max, wavefront].map(({ model }) => model.up)).toEqual(['z', 'z', 'y']);
});

test('numbers in text are read exactly, however they are spelt', async () => {
  const spelt = fc
    .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.integer({ min: 0, max: 18 }), fc.nat(3))
    .map(([value, digits, way]) =>
      [
        value.toFixed(digits),
        value.toExponential(digits),
        value.toExponential(digits).toUpperCase(),
        `${value}`,
      ].at(way),
    );
  const words = [
    ...fc.sample(spelt, { seed: 4, numRuns: 900 }),
    '+1.',
    '.5',
    '-.5e1',
    '007',
    '1e-30',
    '12e+021',
  ];
  const text = words.map((word, i) => (i % 3 ? ` ${word}` : `\nv ${word}`)).join('');
  const { root } = await loadFiles({ 'a.obj': text });
  expect([...root.geometry.positions.numbers]).toEqual(words.map(Number));
});

describe('smoothing groups take the place of the crease angle', () => {
  // Two triangles that share an edge, folded by 90 degrees or by 6.
  const roof = (height) => ({
    points: [
      [0, 0, 0],
      [0, 1, 0],
      [-1, 0, -height],
      [1, 0, -height],
    ],
    faces: [
      [0, 1, 2],
      [1, 0, 3],
    ],
  });
  const differentNormals = async (files) => {
    const models = modelsIn((await loadFiles(files)).root);
    return new Set(
      [...models].flatMap(({ model }) => Array.from(model.geometry.normals, ({ x }) => Math.round(1000 * x))),
    ).size;
  };

  test.each([
    ['1', '1', 1, 3],
    ['1', '33', 0.05, 2],
    ['1', 'off', 0.05, 2],
    ['off', 'off', 0.05, 3],
  ])('OBJ groups %s and %s, with a fold %d deep', async (first, second, height, normals) => {
    const groups = [first, second];
    const text = obj(roof(height)).replace(/^f/gm, () => `s ${groups.shift()}\nf`);
    expect(await differentNormals({ 'a.obj': text })).toBe(normals);
  });

  test.each([
    [[3, 6], 1, 3],
    [[1, 2], 0.05, 2],
    [[0, 0], 0.05, 3],
  ])('3DS groups %j, with a fold %d deep between two materials', async (groups, height, normals) => {
    expect(await differentNormals({ 'a.3ds': threeDs({ ...roof(height), groups, redFaces: [0] }) })).toBe(
      normals,
    );
  });
});

describe('OBJ', () => {
  test('a face may come before its vertices, and number normals that the file lacks', async () => {
    const scene = await loadFiles({ 'a.obj': `f 1//7 2//8 3//9 4//0\n${SQUARE}` });
    expect(flattened(scene.root).positions.count).toBe(6);
  });

  test('a concave face too large to cut up is warned of', async () => {
    const corners = Array.from({ length: 10_002 }, (_, i) => (i ? `v ${i} ${1 + (i % 2)} 0\n` : 'v 0 0 0\n'));
    const scene = await loadFiles({
      'a.obj': `${corners.join('')}f ${corners.map((_, i) => i + 1).join(' ')}`,
    });
    expect(scene.warnings).toMatchObject([{ reason: expect.stringContaining('concave face') }]);
  });

  test('a concave face keeps its notch', async () => {
    const at = await frontView(
      await loadFiles({ 'a.obj': 'v 0 4 0\nv 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nf 1 2 3 4 5' }),
    );
    expect([at(20, 15)[3], at(20, 35)[3], at(3, 15)[3]]).toEqual([0, 255, 255]);
  });

  test("a texture is upright, and is found though its path is the artist's", async () => {
    const image = await flatImage('red', 4, 2).extend({ bottom: 2, background: 'blue' }).png().toBuffer();
    const at = await frontView(
      await loadFiles({ ...paintedSquare('map_Kd -s 1 1 1 C:\\Art\\My Wood.PNG'), 'my wood.png': image }),
    );
    expect([hueOf(at(20, 10)), hueOf(at(20, 30))]).toEqual(['r', 'b']);
  });

  test('a texture may be a TGA, and one that is cut short or too large is refused', async () => {
    // Run-length coded, bottom row first, in blue, green, red order: 4x4, blue below red.
    const header = [0, 0, 10, ...Array(9).fill(0), 4, 0, 4, 0, 24, 0];
    const image = Buffer.from([...header, 0x87, 255, 0, 0, 0x87, 0, 0, 255]);
    const loadWith = (bytes, options) =>
      loadFiles({ ...paintedSquare('map_Kd a.TGA'), 'a.tga': bytes }, options);
    const at = await frontView(await loadWith(image));
    expect([hueOf(at(20, 10)), hueOf(at(20, 30))]).toEqual(['r', 'b']);
    for (const length of [0, 10, 20])
      await expect(loadWith(image.subarray(0, length))).rejects.toThrow(/a\.tga as an image/);
    await expect(loadWith(image, { limits: { pictureSide: 3 } })).rejects.toThrow(
      /a\.tga has more than the limit/,
    );
  });

  test('colours come from the MTL or from the vertices', async () => {
    expect(hueOf((await frontView(await loadFiles(paintedSquare('Kd 0 1 0'))))(20, 20))).toBe('g');
    const colored = `${SQUARE.replace(/^v .*/gm, '$& 1 0 0')}f 1 2 3 4`;
    expect(hueOf((await frontView(await loadFiles({ 'a.obj': colored })))(20, 20))).toBe('r');
  });

  test('a missing texture is an error, or when lenient a warning', async () => {
    const files = paintedSquare('map_Kd wood.png');
    await expect(loadFiles(files)).rejects.toThrow(
      /"wood.png", which .*a\.mtl names, is missing\n.*--lenient/,
    );
    expect((await loadFiles(files, { lenient: true })).warnings).toMatchObject([
      { reason: expect.stringContaining('wood.png') },
    ]);
  });

  test('a texture outside the root is refused', async () => {
    const { 'a.obj': model, 'a.mtl': library } = paintedSquare('map_Kd ../wood.png');
    const folder = workspace({
      'in/a.obj': model,
      'in/a.mtl': library,
      'wood.png': await flatImage('red').png().toBuffer(),
    });
    await expect(load(folder.path('in/a.obj'))).rejects.toThrow('is outside');
    expect((await load(folder.path('in/a.obj'), { root: folder.path() })).warnings).toEqual([]);
  });
});

test('a PLY with no faces is coloured points', async () => {
  const properties = ['float x', 'float y', 'float z', 'uchar red', 'uchar green', 'uchar blue'].map(
    (text) => `property ${text}\n`,
  );
  const scene = await loadFiles({
    'a.ply': `ply\nformat ascii 1.0\nelement vertex 2\n${properties.join('')}end_header\n0 0 0 255 128 0\n1 1 1 0 0 7\n`,
  });
  const [{ model }] = modelsIn(scene.root);
  expect(model.geometry).toBeInstanceOf(PointGeometry3D);
  expect(String(model.geometry.colors)).toBe('#FFFF8000 #FF000007');
});

describe('bad input names the file and the cause', () => {
  const overcounted = binaryStl();
  overcounted.writeUInt32LE(4e9, 80);
  const stray = withFaces([[0, 1, 9]]);

  test.each([
    ['a.stl', '', /a\.stl.*empty/],
    ['a.stl', binaryStl('solid').subarray(0, 200), /a\.stl.*cut short/],
    ['a.stl', overcounted, /a\.stl.*counts 4000000000 triangles/],
    ['a.stl', textStl().slice(0, -14), /a\.stl:\d+:\d+: .*cut short/],
    ['a.stl', obj(), /a\.stl.*looks like an OBJ/],
    ['a.obj', '<!DOCTYPE html><p>Not found', /a\.obj.*web page/],
    ['a.obj', obj(stray), /a\.obj:5:7: there is no vertex 10/],
    ['a.obj', `${obj()}\nf 1 2 3x\n`, /:7: "3x" is not an index/],
    ['a.obj', `${obj()}\nf 1 2 -5\n`, /:7: there is no vertex -5/],
    ['a.obj', 'v 1e 0 0', /"1e" is not a number/],
    ['a.obj', 'v 1,5,0 0 0', /a\.obj:1:3: "1,5,0" is not a number/],
    ['a.obj', 'v 1,500 0.5 0', /a\.obj:1:3: the comma in "1,500" may separate thousands/],
    ['a.obj', '\x01\x02\x03\nv \0\x01', /^cannot read .*a\.obj as OBJ: line 2 of .* is binary data/],
    ['a.ply', ply('ascii').replace('2 0 0', '2 0'), /a\.ply:12:3: the row before this one has fewer values/],
    ['a.ply', ply('binary_big_endian', stray), /a\.ply.*no vertex 9/],
    ['a.ply', ply('ascii').replace('vertex 4', 'vertex 4000000000'), /a\.ply.*more than it can hold/],
    ['a.ply', ply('binary_little_endian').subarray(0, -3), /a\.ply.*cut short/],
    ['a.3ds', threeDs().subarray(0, -9), /a\.3ds.*cut short/],
    ['a.3ds', threeDs(stray), /a\.3ds.*no vertex 9/],
    ['a.gltf', '{"asset": {"vers', /a\.gltf:1:17: this is not JSON/],
    ['a.gltf', '{"asset":{"version":"2.0"},"nodes":[{"children":[0]}]}', /a\.gltf.*own descendants/],
    [
      'a.gltf',
      '{"asset":{"version":"2.0"},"buffers":[{"uri":"b.bin","byteLength":4}]}',
      /"b.bin", which .*a\.gltf names, is missing/,
    ],
    [
      'a.gltf',
      '{"asset":{"version":"2.0"},"accessors":[{"type":"VEC3","componentType":5126,"count":1e9}]}',
      /a\.gltf, unpacked, has more than the limit/,
    ],
  ])('%s, %#', async (name, content, message) => {
    await expect(loadFiles({ [name]: content })).rejects.toThrow(message);
  });

  test('a GLB that is cut short, mislabelled or out of range', async () => {
    const glb = await squareGlb();
    await expect(loadFiles({ 'a.glb': glb.subarray(0, -8) })).rejects.toThrow(/a\.glb.*cut short/);
    await expect(loadFiles({ 'a.stl': glb })).rejects.toThrow(/a\.stl.*looks like a GLB/);
    const wrong = await squareGlb(({ primitive }) => primitive.getIndices().setScalar(0, 7));
    await expect(loadFiles({ 'a.glb': wrong })).rejects.toThrow(/a\.glb.*no vertex 7/);
  });

  test('more triangles than the limit', async () => {
    await expect(loadFiles({ 'a.stl': binaryStl() }, { limits: { triangles: 3 } })).rejects.toThrow(
      /a\.stl has more than the limit of 3/,
    );
  });
});

test('materials may have names that are not UTF-8, as long as they differ', async () => {
  const files = (first, second) => ({
    'a.obj': Buffer.from(`mtllib a.mtl\nusemtl ${first}\n${obj()}`, 'latin1'),
    'a.mtl': Buffer.from(`newmtl ${first}\nKd 1 0 0\nnewmtl ${second}\nKd 0 0 1`, 'latin1'),
  });
  expect(hueOf((await frontView(await loadFiles(files('doré', 'grisé'))))(10, 30))).toBe('r');
  await expect(loadFiles(files('ôé', 'àê'))).rejects.toThrow('cannot be told apart');
});

test("a PLY's faces must list their corners", async () => {
  const text = ply('ascii').replace('vertex_indices', 'corners');
  await expect(loadFiles({ 'a.ply': text })).rejects.toThrow('no list named vertex_indices');
});
