import {
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { LineGeometry3D } from 'viewport3d';
import { io } from '../support/gltf-io.js';
import { flattened, frontView, hueOf, loadFiles, modelsIn, squareGlb } from './support.js';

const loadSquare = async (change) => loadFiles({ 'a.glb': await squareGlb(change, io) });

/** Red on the left and, with this alpha, blue on the right. */
async function addTexture({ document, material }, alpha = 255) {
  const pixels = Array.from({ length: 64 }, (_, i) => (i % 8 < 4 ? [255, 0, 0, 255] : [0, 0, 255, alpha]));
  const png = await sharp(Buffer.from(pixels.flat()), { raw: { width: 8, height: 8, channels: 4 } })
    .png()
    .toBuffer();
  return material
    .setBaseColorTexture(document.createTexture().setImage(png).setMimeType('image/png'))
    .getBaseColorTextureInfo();
}

async function huesAcross(change) {
  const at = await frontView(await loadSquare(change));
  return [5, 15, 25, 35].map((x) => hueOf(at(x, 20))).join('');
}

test.each([
  ['Draco', KHRDracoMeshCompression],
  ['meshopt', EXTMeshoptCompression],
])('%s is unpacked', async (_, extension) => {
  const hues = await huesAcross(async (parts) => {
    parts.document.createExtension(extension).setRequired(true);
    await addTexture(parts);
  });
  expect(hues).toBe('rrbb');
});

test.each([
  ['repeats', 10497, 'rbrb'],
  ['mirrors', 33648, 'rbbr'],
  ['is clamped', 33071, 'rbbb'],
])('a transformed texture %s', async (_, wrap, expected) => {
  const hues = await huesAcross(async (parts) => {
    const transform = parts.document.createExtension(KHRTextureTransform).createTransform().setScale([2, 1]);
    (await addTexture(parts)).setWrapS(wrap).setExtension('KHR_texture_transform', transform);
  });
  expect(hues).toBe(expected);
});

test.each([
  ['OPAQUE', 255],
  ['MASK', 0],
  ['BLEND', 100],
])('the alpha mode %s makes an alpha of 100 into %i', async (mode, alpha) => {
  const scene = await loadSquare((parts) => parts.material.setAlphaMode(mode) && addTexture(parts, 100));
  expect((await frontView(scene))(30, 20)[3]).toBe(alpha);
});

test('an unlit colour is shown exactly, in sRGB', async () => {
  const scene = await loadSquare(({ document, material }) =>
    material
      .setBaseColorFactor([1, 0.214, 0, 1])
      .setExtension('KHR_materials_unlit', document.createExtension(KHRMaterialsUnlit).createUnlit()),
  );
  expect((await frontView(scene))(20, 20)).toEqual([255, 127, 0, 255]);
});

test('emissive colours and vertex colours show', async () => {
  expect(
    await huesAcross(({ material }) =>
      material.setBaseColorFactor([0, 0, 0, 1]).setEmissiveFactor([0, 1, 0]),
    ),
  ).toBe('gggg');
  const blue = [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1];
  expect(
    await huesAcross(({ primitive, accessor }) => primitive.setAttribute('COLOR_0', accessor('VEC3', blue))),
  ).toBe('bbbb');
});

test.each([
  [true, 'rrrr'],
  [false, '----'],
])('from behind, with doubleSided %s', async (isTwoSided, expected) => {
  const hues = await huesAcross(({ node, material }) => {
    node.setRotation([0, 1, 0, 0]);
    material.setBaseColorFactor([1, 0, 0, 1]).setDoubleSided(isTwoSided);
  });
  expect(hues).toBe(expected);
});

test('nodes keep their names and hierarchy, and share their mesh', async () => {
  const scene = await loadSquare(({ document, node }) =>
    node
      .setTranslation([10, 0, 0])
      .addChild(document.createNode('twin').setMesh(node.getMesh()).setScale([2, 2, 2])),
  );
  expect(scene.findName('twin').parent).toBe(scene.findName('square'));
  expect(new Set(modelsIn(scene.root).map(({ model }) => model.geometry)).size).toBe(1);
  expect(flattened(scene.root).bounds).toMatchObject({ x: 8, sizeX: 4 });
});

test('morphs and skins are in their rest pose', async () => {
  const scene = await loadSquare(({ document, primitive, node, accessor, scene: top }) => {
    const each = (...values) => Array(4).fill(values).flat();
    primitive.addTarget(
      document.createPrimitiveTarget().setAttribute('POSITION', accessor('VEC3', each(0, 0, 4))),
    );
    node.getMesh().setWeights([0.5]);
    primitive.setAttribute('JOINTS_0', accessor('VEC4', each(0, 0, 0, 0), Uint8Array));
    primitive.setAttribute('WEIGHTS_0', accessor('VEC4', each(1, 0, 0, 0)));
    const joint = document.createNode().setTranslation([5, 0, 0]);
    top.addChild(joint);
    node.setSkin(document.createSkin().addJoint(joint)).setTranslation([0, 100, 0]);
  });
  expect(flattened(scene.root).bounds).toMatchObject({ x: 4, y: -1, z: 2 });
});

test('a line loop becomes lines', async () => {
  const scene = await loadSquare(({ primitive }) => primitive.setIndices(null).setMode(2));
  const { geometry } = modelsIn(scene.root)[0].model;
  expect(geometry).toBeInstanceOf(LineGeometry3D);
  expect([...geometry.lineIndices]).toEqual([0, 1, 1, 2, 2, 3, 3, 0]);
});

test('a primitive keeps only the vertices that it uses of a shared list', async () => {
  const glb = await squareGlb(({ primitive, accessor }) => {
    primitive.setIndices(accessor('SCALAR', [2, 3, 0], Uint16Array));
    primitive.setAttribute('NORMAL', accessor('VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]));
  });
  const [{ model }] = modelsIn((await loadFiles({ 'a.glb': glb })).root);
  expect(String(model.geometry.positions)).toBe('1,1,0 -1,1,0 -1,-1,0');
  expect(String(model.geometry.textureCoordinates)).toBe('1,0 0,0 0,1');
});
