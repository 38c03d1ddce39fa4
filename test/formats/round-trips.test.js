import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DiffuseMaterial, GeometryModel3D, MeshGeometry3D } from 'viewport3d';
import { load, saveModel } from 'viewport3d/node';
import { flatImage, workspace } from '../support/workspace.js';
import { frontView, hueOf, loadFiles, modelsIn, obj, squareGlb, TETRAHEDRON } from './support.js';

/** Converts through each format in turn, and gives the last file's path. */
async function convert(scene, ...formats) {
  const folder = workspace();
  let path;
  for (const [step, format] of formats.entries()) {
    await saveModel(path ? await load(path) : scene, (path = folder.path(`step${step}.${format}`)));
  }
  return path;
}

/** The numbers of an MTL file's statements, by keyword. */
function mtlOf(objPath) {
  const lines = readFileSync(objPath.replace(/obj$/, 'mtl'), 'utf8').split('\n');
  return Object.fromEntries(
    lines
      .map((line) => line.split(' '))
      .map(([key, ...words]) => [key, words.map((word) => (key === 'newmtl' ? word : Number(word)))]),
  );
}

const fraction = fc.integer({ min: 1, max: 1000 }).map((part) => part / 1000);
const rgb = fc.tuple(fraction, fraction, fraction);
const near = (values, tolerance) =>
  values.map((value) => expect.toSatisfy((got) => Math.abs(got - value) <= tolerance));
const withMaterial = (values) =>
  loadFiles({
    'a.obj': `mtllib a.mtl\nusemtl oak\n${obj()}`,
    'a.mtl': `newmtl oak\n${Object.entries(values)
      .map((statement) => statement.flat().join(' '))
      .join('\n')}`,
  });
const FORMATS = ['obj', 'glb', 'gltf', 'xaml'];
const PAIRS = FORMATS.flatMap((first) => FORMATS.map((second) => [first, second]));

test.each(PAIRS)("an OBJ's material keeps its values through %s and %s", async (...formats) => {
  // XAML holds the colours in bytes, and the exponent as it is drawn.
  const isXaml = formats.includes('xaml');
  const power = fc.integer(isXaml ? { min: 8, max: 100 } : { min: 1, max: 1000 });
  const material = fc.record({ Kd: rgb, Ks: rgb, Ke: rgb, d: fc.tuple(fraction), Ns: fc.tuple(power) });
  const white = { Kd: [1, 1, 1], Ks: [1, 1, 1], Ke: [0.5, 0.5, 0.5], d: [1], Ns: [50] };
  const keepsValues = fc.asyncProperty(material, async (given) => {
    const written = mtlOf(await convert(await withMaterial(given), ...formats, 'obj'));
    // WPF's layers only approximate the highlight of a glTF material.
    const isApproximate = /^gl.*,xaml/.test(formats.join());
    for (const [key, values] of Object.entries(given).filter(([key]) => key !== 'Ks' || !isApproximate))
      expect(written[key], key).toEqual(near(values, isXaml ? 0.5 / 255 + 1e-6 : 1e-5));
    // WPF allows no names on the shared resources of XAML.
    if (!isXaml) expect(written.newmtl).toEqual(['oak']);
  });
  await fc.assert(keepsValues, { seed: 13, numRuns: 4, examples: [[white]] });
});

test('statements that do not change the picture go from OBJ to OBJ', async () => {
  const given = { Ka: [0.1, 0.2, 0.3], Kd: [0.64, 0.64, 0.64], Ks: [1, 1, 1], Ni: [1.45], illum: [1] };
  expect(mtlOf(await convert(await withMaterial(given), 'obj', 'obj'))).toMatchObject(given);
});

test.each(['glb', 'gltf', 'obj'])("a glTF's material keeps its values through %s", async (format) => {
  const keepsValues = fc.asyncProperty(rgb, fraction, fraction, async (color, roughness, metalness) => {
    const glb = await squareGlb(({ material }) =>
      material
        .setBaseColorFactor([...color, 1])
        .setRoughnessFactor(roughness)
        .setMetallicFactor(metalness),
    );
    const document = await new NodeIO().read(await convert(await loadFiles({ 'a.glb': glb }), format, 'glb'));
    const [material] = document.getRoot().listMaterials();
    expect([
      ...material.getBaseColorFactor(),
      material.getRoughnessFactor(),
      material.getMetallicFactor(),
    ]).toEqual(near([...color, 1, roughness, metalness], 1e-5));
  });
  await fc.assert(keepsValues, { seed: 13, numRuns: 5 });
});

test('a material that is changed after loading is written as it now is', async () => {
  const scene = await withMaterial({ Kd: [1, 0, 0] });
  modelsIn(scene.root)[0].model.material.brush.color = 'Blue';
  expect(mtlOf(await convert(scene, 'obj')).Kd).toEqual([0, 0, 1]);
});

const farSolid = () =>
  loadFiles({
    'a.obj': obj({
      ...TETRAHEDRON,
      points: TETRAHEDRON.points.map(([x, y, z]) => [512345.125 + x / 10, 5412345 + y / 15, 300 + z / 10]),
    }),
  });

test.each(PAIRS)('survey coordinates go through %s and %s', async (...formats) => {
  const { root } = await load(await convert(await farSolid(), ...formats, 'obj'));
  expect(root.bounds.toArray()).toEqual(near([512345.125, 5412345, 300, 0.2, 0.2, 0.4], 1e-5));
});

test('STL keeps a far shape, and the warning gives the offset that it cannot hold', async () => {
  const path = workspace().path('a.stl');
  const warnings = await saveModel(await farSolid(), path);
  const offset = /the point (\S+) is 0,0,0/
    .exec(warnings.map(({ reason }) => reason).join())[1]
    .split(',')
    .map(Number);
  const box = (await load(path)).root.bounds.toArray().map((part, i) => part + (offset[i] ?? 0));
  expect(box).toEqual(near([512345.125, 5412345, 300, 0.2, 0.2, 0.4], 1e-5));
});

test('a back material goes through OBJ', async () => {
  const geometry = new MeshGeometry3D({ positions: '0,0,0 0,1,0 1,0,0' });
  const model = new GeometryModel3D({
    geometry,
    material: new DiffuseMaterial('Red'),
    backMaterial: new DiffuseMaterial('Blue'),
  });
  expect(hueOf((await frontView(await load(await convert(model, 'obj'))))(10, 30))).toBe('b');
});

test.each(['obj', 'gltf', 'xaml'])('the companions of similar names in %s do not collide', async (format) => {
  const folder = workspace();
  const colors = { 'part 1': 'red', part_1: 'lime', 'part#1': 'blue' };
  for (const [name, color] of Object.entries(colors)) {
    const scene = await loadFiles({
      'a.obj': 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1',
      'a.mtl': 'newmtl m\nmap_Kd a.png',
      'a.png': await flatImage(color).png().toBuffer(),
    });
    await saveModel(scene, folder.path(`${name}.${format}`));
  }
  let hues = '';
  for (const name of Object.keys(colors))
    hues += hueOf((await frontView(await load(folder.path(`${name}.${format}`))))(10, 30));
  expect(hues).toBe('rgb');
});
