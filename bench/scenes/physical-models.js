// Generated glTF models with physically based materials.
import { Document, getBounds } from '@gltf-transform/core';
import { KHRLightsPunctual, KHRMaterialsClearcoat } from '@gltf-transform/extensions';
import sharp from 'sharp';
import { seededRandom, times } from '../support/random.js';
import { ball } from './meshes.js';
import { addMesh } from './model-files.js';

const TEXTURE_SIDE = 2048;
const FIELD_OF_VIEW = 40;

/** A JPEG with a smooth pattern and some grain. `colourAt(u, v)` gives three levels from 0 to 1. */
function jpegOf(colourAt) {
  const random = seededRandom(1);
  const data = new Uint8ClampedArray(3 * TEXTURE_SIDE ** 2);
  for (let at = 0; at < TEXTURE_SIDE ** 2; at++) {
    const levels = colourAt((at % TEXTURE_SIDE) / TEXTURE_SIDE, at / TEXTURE_SIDE ** 2);
    const grain = 10 * (random() - 0.5);
    for (let channel = 0; channel < 3; channel++) data[3 * at + channel] = 255 * levels[channel] + grain;
  }
  const raw = { width: TEXTURE_SIDE, height: TEXTURE_SIDE, channels: 3 };
  return sharp(data, { raw }).jpeg({ quality: 85 }).toBuffer();
}

const wave = (turns) => 0.5 + 0.5 * Math.sin(2 * Math.PI * turns);

async function texturedMaterial(gltf) {
  const texture = async (colourAt) =>
    gltf
      .createTexture()
      .setImage(await jpegOf(colourAt))
      .setMimeType('image/jpeg');
  return gltf
    .createMaterial()
    .setBaseColorTexture(await texture((u, v) => [0.4 + 0.5 * wave(9 * u), 0.4 + 0.4 * wave(7 * v), 0.6]))
    .setMetallicRoughnessTexture(await texture((u, v) => [0, 0.25 + 0.5 * wave(11 * v), wave(5 * u)]))
    .setNormalTexture(await texture((u, v) => [0.4 + 0.2 * wave(40 * u), 0.4 + 0.2 * wave(25 * v), 0.98]))
    .setOcclusionTexture(await texture((u, v) => Array(3).fill(0.8 + 0.2 * wave(13 * (u + v)))))
    .setEmissiveTexture(await texture((u, v) => [0, 0.3 * wave(17 * u) * wave(3 * v), 0.1]))
    .setEmissiveFactor([1, 1, 1]);
}

function plainMaterial(gltf, index) {
  return gltf
    .createMaterial()
    .setBaseColorFactor([...times(3, (channel) => 0.3 + 0.6 * wave(index / 7 + channel / 3)), 1])
    .setMetallicFactor(index % 2)
    .setRoughnessFactor(0.25 + 0.15 * (index % 5));
}

function addCoatedBall(gltf) {
  const coat = gltf.createExtension(KHRMaterialsClearcoat).createClearcoat();
  coat.setClearcoatFactor(1).setClearcoatRoughnessFactor(0.15);
  addMesh(gltf, ball(90, 0.03), plainMaterial(gltf, 2).setExtension('KHR_materials_clearcoat', coat));
  const lights = gltf.createExtension(KHRLightsPunctual);
  for (const x of [-3, 0, 3]) {
    const light = lights.createLight().setType('point').setIntensity(6);
    const node = gltf.createNode().setTranslation([x, 2, 3]).setExtension('KHR_lights_punctual', light);
    gltf.getRoot().getDefaultScene().addChild(node);
  }
}

function addParts(gltf) {
  const mesh = ball(20, 0, 0.6);
  for (let index = 0; index < 125; index++) {
    const place = [index % 5, Math.floor(index / 5) % 5, Math.floor(index / 25)].map((step) => step - 2);
    addMesh(gltf, mesh, plainMaterial(gltf, index), place);
  }
}

const model = (name, description, fill) => ({
  name,
  description,
  async build() {
    const gltf = new Document();
    gltf.createBuffer();
    gltf.getRoot().setDefaultScene(gltf.createScene());
    await fill(gltf);
    return gltf;
  },
});

export const PHYSICAL_MODELS = [
  model('textured', '16,200 triangles with five 2048x2048 maps', async (gltf) =>
    addMesh(gltf, ball(90, 0.06), await texturedMaterial(gltf)),
  ),
  model('parts', '125 balls, each with its own material', addParts),
  model('coated', 'clearcoat under three point lights', addCoatedBall),
  model('scan', '500,000 triangles of bare metal', (gltf) =>
    addMesh(gltf, ball(500, 0.06), plainMaterial(gltf, 1)),
  ),
];

/** Adds a camera that looks along -Z, with the model filling most of the picture's height. Returns its numbers. */
export function addFrontCamera(gltf) {
  const root = gltf.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const { min, max } = getBounds(scene);
  const size = Math.max(...max.map((high, axis) => high - min[axis]));
  const position = max.map((high, axis) => (high + min[axis]) / 2 + (axis === 2 ? 1.75 * size : 0));
  const [yfov, near, far] = [(FIELD_OF_VIEW * Math.PI) / 180, size / 100, size * 10];
  const camera = gltf.createCamera().setType('perspective').setYFov(yfov).setZNear(near).setZFar(far);
  scene.addChild(gltf.createNode().setCamera(camera).setTranslation(position));
  return { index: root.listCameras().length - 1, position, yfov, near, far };
}
