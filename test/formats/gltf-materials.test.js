import { readFileSync } from 'node:fs';
import {
  KHRMaterialsIridescence,
  KHRMaterialsPBRSpecularGlossiness,
  KHRTextureBasisu,
} from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import {
  AxisAngleRotation3D,
  ColorAnimation,
  CubicEase,
  DiffuseMaterial,
  DoubleAnimation,
  GeometryModel3D,
  MeshGeometry3D,
  Model3DGroup,
  RotateTransform3D,
  Scene,
  TranslateTransform3D,
} from 'viewport3d';
import { load, render, saveModel } from 'viewport3d/node';
import { io } from '../support/gltf-io.js';
import { pixelAt } from '../support/pictures.js';
import { flatImage, slidingScene, workspace } from '../support/workspace.js';
import { addVariants, ETC1S, JPEG, ktx2Glb, RICH_GLB, UASTC } from './gltf-samples.js';
import { frontView, hueOf, loadFiles, modelsIn, squareGlb } from './support.js';

const materialOf = (scene) => modelsIn(scene.root)[0].model.material;
const middleHue = async (scene, options) =>
  hueOf(pixelAt(await render(scene, { size: '20x20', view: 'front', ...options }), 10, 10));

async function converted(scene, name, options) {
  const path = workspace().path(name);
  const warnings = await saveModel(scene, path, options);
  return { path, bytes: readFileSync(path), warning: warnings[0]?.reason };
}

async function validatorErrors(bytes) {
  return (await validateBytes(new Uint8Array(bytes))).issues.messages.filter(
    ({ severity }) => severity === 0,
  );
}

test("a material has the file's values, and nothing is left out", async () => {
  const scene = await loadFiles({ 'a.glb': RICH_GLB });
  const material = materialOf(scene);
  const expected = {
    name: 'rich',
    alphaMode: 'Mask',
    alphaCutoff: 0.25,
    metallic: 0.25,
    roughness: 0.75,
    ior: 1.25,
    normalScale: 0.5,
    emissiveStrength: 3,
    clearcoatNormalScale: 2,
    transmission: 0.25,
    attenuationDistance: 4,
  };
  for (const [name, value] of Object.entries(expected)) expect(material[name], name).toBe(value);
  expect(material.specularColor.toArray()).toEqual([1, 2, 1, 0.5]);
  const { coordinateSet, wrapU, wrapV, filter, mipmapped, source } = material.occlusionMap;
  expect([coordinateSet, wrapU, wrapV, filter, mipmapped]).toEqual([1, 'Clamp', 'Mirror', 'Nearest', false]);
  expect(source).toBe(material.baseColorMap.source);
  expect(scene.warnings).toEqual([]);
});

test('specular-glossiness becomes the equal metal-roughness material', async () => {
  const raw = { width: 1, height: 1, channels: 4 };
  const png = await sharp(Buffer.of(9, 9, 9, 200), { raw })
    .png()
    .toBuffer();
  const glb = await squareGlb(({ document, material }) => {
    const glossy = document.createExtension(KHRMaterialsPBRSpecularGlossiness).createPBRSpecularGlossiness();
    glossy.setSpecularFactor([1, 0.5, 0]).setGlossinessFactor(0.5);
    glossy.setSpecularGlossinessTexture(document.createTexture().setImage(png).setMimeType('image/png'));
    material.setMetallicFactor(1).setExtension(glossy.extensionName, glossy);
  }, io);
  const { metallic, roughness, ior, specularColor, metallicRoughnessMap } = materialOf(
    await loadFiles({ 'a.glb': glb }),
  );
  expect([metallic, roughness, ior, specularColor.scG, metallicRoughnessMap.source.bitmap.data[1]]).toEqual([
    0, 1, 0, 0.5, 155,
  ]);
});

describe('variants', async () => {
  const { json, resources } = await io.writeJSON(await io.readBinary(await squareGlb(addVariants, io)));
  const files = { 'a.gltf': JSON.stringify(json), ...resources };

  test('one is chosen for good, or for one picture', async () => {
    const scene = await loadFiles(files);
    expect([
      await middleHue(scene, { variant: 'Green' }),
      await middleHue(scene),
      await middleHue(scene, { variant: 0 }),
    ]).toEqual(['g', 'b', 'r']);
    const red = await loadFiles(files, { variant: 'Red' });
    expect([await middleHue(red), await middleHue(red, { variant: 'none' })]).toEqual(['r', 'b']);
    expect(() => (red.root.variant = 'Gren')).toThrow(/Did you mean Green/);
    expect(red.root.variant).toBe('Red');
  });

  test('a texture is read only when its variant is shown', async () => {
    const scene = await loadFiles({ ...files, [json.images[1].uri]: 'damaged' }, { variant: 'Red' });
    await expect(middleHue(scene, { variant: 'Green' })).rejects.toThrow(/cannot read .*png as an image/);
    expect(await middleHue(scene)).toBe('r');
  });
});

describe('KTX2', () => {
  test.each([
    ['ETC1S', ETC1S],
    ['UASTC', UASTC],
  ])('%s is decoded with its alpha, and converted as it is', async (_, bytes) => {
    const scene = await loadFiles({ 'a.glb': await ktx2Glb(bytes) });
    const at = await frontView(scene);
    expect([at(10, 10), at(10, 30), at(30, 20)].map(hueOf)).toEqual(['r', 'g', 'b']);
    expect(Math.abs(at(30, 20)[3] - 128)).toBeLessThan(6);
    expect((await converted(scene, 'b.glb')).bytes.includes(bytes)).toBe(true);
  });

  test("a damaged image leaves the same model's other images whole", async () => {
    const images = [UASTC, UASTC.subarray(0, 200), ETC1S, UASTC];
    const glb = await squareGlb(({ document, material }) => {
      document.createExtension(KHRTextureBasisu).setRequired(true);
      for (const [i, slot] of ['BaseColor', 'Emissive', 'Normal', 'Occlusion'].entries())
        material[`set${slot}Texture`](document.createTexture().setImage(images[i]).setMimeType('image/ktx2'));
    }, io);
    const scene = await loadFiles({ 'a.glb': glb }, { lenient: true });
    const pixelsIn = (model, map) => [...materialOf(model)[map].source.bitmap.data];
    for (const [map, bytes] of [
      ['baseColorMap', UASTC],
      ['normalMap', ETC1S],
      ['occlusionMap', UASTC],
    ])
      expect(pixelsIn(scene, map)).toEqual(
        pixelsIn(await loadFiles({ 'a.glb': await ktx2Glb(bytes) }), 'baseColorMap'),
      );
    expect(scene.warnings).toMatchObject([{ reason: expect.stringContaining('image 1') }]);
  });

  test.each([
    [/damaged or cut short/, (bytes) => bytes.subarray(0, 200)],
    [/limit of 16,384 pixels/, (bytes) => bytes.fill(1, 20, 24)],
    [/damaged/, (bytes) => bytes.fill(1, 96, 100)],
    [/does not hold Basis/, (bytes) => bytes.fill(37, 12, 13)],
  ])('%s', async (message, damage) => {
    await expect(loadFiles({ 'a.glb': await ktx2Glb(damage(Buffer.from(UASTC))) })).rejects.toThrow(message);
  });
});

describe('convert', async () => {
  const rich = () => loadFiles({ 'a.glb': RICH_GLB });
  const SMALL = { size: '32x24' };

  test.each(['b.glb', 'b.gltf'])('%s gives the same pictures, and leaves nothing out', async (name) => {
    const scene = await rich();
    const { path, warning } = await converted(scene, name);
    expect(warning).toBeUndefined();
    const copy = await load(path);
    for (const options of [
      { time: 0.5 },
      { time: 1, camera: 'lens' },
      { time: 1, animation: 'grow', camera: 1 },
      { variant: 'Green', animation: 'none' },
    ])
      expect((await render(copy, { ...SMALL, ...options })).data).toEqual(
        (await render(scene, { ...SMALL, ...options })).data,
      );
  });

  test("a GLB is valid, and has the same values, names and JPEG's bytes", async () => {
    const { bytes } = await converted(await rich(), 'b.glb');
    expect(await validatorErrors(bytes)).toEqual([]);
    expect(bytes.includes(JPEG)).toBe(true);
    const [before, after] = await Promise.all(
      [RICH_GLB, bytes].map(async (glb) => (await io.binaryToJSON(glb)).json),
    );
    const factorsOf = ({ materials }) =>
      JSON.parse(JSON.stringify(materials.find(({ name }) => name === 'rich')), (key, value) =>
        key === 'index' ? undefined : typeof value === 'number' ? Number(value.toFixed(6)) : value,
      );
    expect(factorsOf(after)).toEqual(factorsOf(before));
    expect(after.cameras).toEqual(before.cameras);
    expect(after.meshes[0]).toMatchObject({ weights: [0.25], extras: { targetNames: ['forward'] } });
    expect(after.asset.copyright).toBe('CC0');
  });

  test('with a time, a GLB holds that pose and says so', async () => {
    const scene = await rich();
    const { path, bytes, warning } = await converted(scene, 'b.glb', { time: 0.5 });
    expect(warning).toBe('b.glb does not carry animations (it holds one moment); skins; morph targets');
    expect(await validatorErrors(bytes)).toEqual([]);
    scene.seek(0.5);
    expect((await load(path)).root.bounds).toEqual(scene.root.bounds);
  });

  test.each(['b.obj', 'b.xaml'])('%s names what it cannot hold, and keeps a JPEG', async (name) => {
    const { path, warning } = await converted(await rich(), name);
    for (const part of [
      'animations',
      'skins',
      'morph targets',
      'cameras',
      'variants',
      'lights',
      'normal maps',
      'occlusion maps',
      'clearcoat',
      'sheen',
      'copyright',
    ])
      expect(warning).toContain(part);
    expect(
      readFileSync(path.replace(/\.\w+$/, (end) => `-${end.slice(1)}-texture-1.jpg`)).indexOf(JPEG),
    ).toBe(0);
    await saveModel(await rich(), path);
  });

  test('XAML with our own types keeps the material, the mesh and the light', async () => {
    const scene = await rich();
    const { path } = await converted(scene, 'b.xaml', { ownTypes: true, key: 'Model' });
    const options = { ...SMALL, transparency: 'correct' };
    expect((await render(await load(path), options)).data).toEqual((await render(scene, options)).data);
  });

  test.each([
    [true, JPEG],
    [false, await flatImage('red').withIccProfile('p3').jpeg().toBuffer()],
  ])(
    "an OBJ's JPEG is copied into a GLB unless glTF would ignore its profile: %s",
    async (isCopied, jpeg) => {
      const obj = 'mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1';
      const scene = await loadFiles({ 'a.obj': obj, 'a.mtl': 'newmtl m\nmap_Kd a.jpg', 'a.jpg': jpeg });
      expect((await converted(scene, 'b.glb')).bytes.includes(jpeg)).toBe(isCopied);
    },
  );

  test('an extension that is not drawn is warned of, and kept', async () => {
    const glb = await squareGlb(({ document, material }) => {
      const film = document
        .createExtension(KHRMaterialsIridescence)
        .createIridescence()
        .setIridescenceFactor(0.5);
      film.setIridescenceThicknessTexture(document.createTexture().setImage(JPEG).setMimeType('image/jpeg'));
      material.setExtension(film.extensionName, film);
    }, io);
    const scene = await loadFiles({ 'a.glb': glb });
    expect(scene.warnings[0].reason).toMatch(/KHR_materials_iridescence, which is not drawn/);
    const { bytes } = await converted(scene, 'b.glb');
    expect(bytes.includes(JPEG)).toBe(true);
    expect((await io.binaryToJSON(bytes)).json.materials[0].extensions).toEqual({
      KHR_materials_iridescence: { iridescenceFactor: 0.5, iridescenceThicknessTexture: { index: 0 } },
    });
  });

  test.each([
    [{ repeatBehavior: 'Forever', autoReverse: true }, 3, undefined],
    [{ beginTime: 1 }, 2.5, undefined],
    [{ duration: 100 }, 60, 'the motion after the first 60 seconds'],
  ])('a storyboard with %j becomes an animation of %d s', async (timing, seconds, lost) => {
    const rotation = new AxisAngleRotation3D([0, 1, 0], 0);
    const shared = new GeometryModel3D(
      new MeshGeometry3D({ positions: '0,0,0 1,0,0 0,1,0' }),
      new DiffuseMaterial('Red'),
    );
    shared.transform = new RotateTransform3D(rotation, 2, 0, 0);
    const scene = new Scene(
      new Model3DGroup([
        shared,
        new Model3DGroup({ children: [shared], transform: new TranslateTransform3D(0, 3, 0) }),
      ]),
    );
    rotation.beginAnimation(
      'angle',
      new DoubleAnimation({ to: 400, duration: 1.5, easingFunction: new CubicEase(), ...timing }),
    );
    const { path, bytes, warning } = await converted(scene, 'b.glb');
    expect(warning).toBe(lost && `b.glb does not carry ${lost}`);
    expect(await validatorErrors(bytes)).toEqual([]);
    const copy = await load(path);
    expect(copy.clock.end).toBe(seconds);
    for (const time of [0, 1.2, 2]) {
      const [before, after] = [scene, copy].map((each) => {
        each.seek(time);
        return modelsIn(each.root).flatMap(({ matrix }) => matrix.toArray());
      });
      expect(after).toEqual(before.map((value) => expect.closeTo(value, 4)));
    }
    shared.material.beginAnimation('color', new ColorAnimation({ to: 'Blue' }));
    expect((await converted(scene, 'b.glb')).warning).toContain(
      "animations of anything but models' transforms",
    );
  });

  test("a viewport's camera goes into a GLB", async () => {
    const scene = await loadFiles({ 'a.xaml': slidingScene });
    const { path, bytes } = await converted(scene, 'b.glb');
    expect(await validatorErrors(bytes)).toEqual([]);
    const covered = async (source, options) =>
      (await render(source, { ...options, background: 'transparent' })).data.filter((_, at) => at % 4 === 3);
    const { width, height } = await render(scene);
    expect(await covered(await load(path), { camera: 0, width, height })).toEqual(await covered(scene));
  });
});
