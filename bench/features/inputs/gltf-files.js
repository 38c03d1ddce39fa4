// Seeded GLB files that are heavy in one feature of glTF.
import { Document } from '@gltf-transform/core';
import * as extensions from '@gltf-transform/extensions';
import { UASTC } from '../../../test/formats/gltf-samples.js';
import { io } from '../../../test/support/gltf-io.js';
import { addMesh } from '../../scenes/model-files.js';
import { seededRandom, times } from '../../support/random.js';
import { cellOf } from './markup.js';
import { terrain } from './terrain.js';

const [KEYS, JOINTS, MORPH_TARGETS] = [60, 64, 8];

/** `count` nodes side by side, each with its own material and hills of so many triangles. `change` gets each one's parts. */
function glbOf(count, triangles, change) {
  const document = new Document();
  const [buffer, scene, random] = [document.createBuffer(), document.createScene(), seededRandom(17)];
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  let animation;
  /** `valueAt` gives a key's numbers from its time, which runs from 0 to 1. */
  function animate(node, path, type, valueAt) {
    const keyTimes = times(KEYS, (key) => key / (KEYS - 1));
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor('SCALAR', Float32Array.from(keyTimes)))
      .setOutput(accessor(type, Float32Array.from(keyTimes.flatMap(valueAt))));
    const channel = document.createAnimationChannel().setSampler(sampler);
    (animation ??= document.createAnimation())
      .addSampler(sampler)
      .addChannel(channel.setTargetNode(node).setTargetPath(path));
  }
  for (let i = 0; i < count; i++) {
    const mesh = terrain(triangles, i + 1);
    const material = document.createMaterial().setBaseColorFactor([random(), random(), random(), 1]);
    material.setMetallicFactor(random()).setRoughnessFactor(random());
    const { x, y, radius } = cellOf(i, count);
    const { node, primitive } = addMesh(document, mesh, material, [x, y, 0], scene);
    node.setName(`part${i}`).setScale([radius, radius, radius]);
    const { positions } = mesh;
    change({ document, scene, node, primitive, material, positions, accessor, animate, random });
  }
  return io.writeBinary(document);
}

const turning = (radians) => (time) => [0, 0, Math.sin(radians * time), Math.cos(radians * time)];
const extension = (document, name) => document.createExtension(extensions[name]).setRequired(true);

/** Each vertex follows four joints of a chain that bends. */
function addSkin({ document, scene, node, primitive, positions, accessor, animate }) {
  const skin = document.createSkin();
  for (let parent = scene, count = 0; count < JOINTS; count++) {
    const joint = document.createNode();
    parent.addChild(joint);
    skin.addJoint((parent = joint));
    animate(joint, 'rotation', 'VEC4', turning(0.005));
  }
  const length = (4 * positions.length) / 3;
  const joints = Uint8Array.from({ length }, (_, i) => ((JOINTS - 4) * i) / length + (i % 4));
  primitive
    .setAttribute('JOINTS_0', accessor('VEC4', joints))
    .setAttribute('WEIGHTS_0', accessor('VEC4', new Float32Array(length).fill(0.25)));
  node.setSkin(skin);
}

function addMorphs({ document, node, primitive, positions, accessor, animate }) {
  for (let target = 1; target <= MORPH_TARGETS; target++) {
    const moves = positions.map((_, i) => (i % 3 === 2 ? 0.02 * Math.sin(target * positions[i - 1]) : 0));
    primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', accessor('VEC3', moves)));
  }
  animate(node, 'weights', 'SCALAR', (time) => Array(MORPH_TARGETS).fill(time));
}

const oneMesh = (large, change) => ({
  unit: 'triangles',
  sizes: [500, large],
  write: (triangles) => glbOf(1, triangles, change),
});
const manyNodes = (large, change) => ({
  unit: 'nodes',
  sizes: [4, large],
  write: (count) => glbOf(count, 32, change),
});

/** By feature: what a size counts, the small and large sizes, and the bytes of a file of any size. */
export const GLTF_FILES = {
  draco: oneMesh(20_000, ({ document }) => extension(document, 'KHRDracoMeshCompression')),
  meshopt: oneMesh(40_000, ({ document }) => extension(document, 'EXTMeshoptCompression')),
  skin: oneMesh(20_000, addSkin),
  morphs: oneMesh(20_000, addMorphs),
  clips: manyNodes(100, ({ node, animate, random }) => animate(node, 'rotation', 'VEC4', turning(random()))),
  characters: manyNodes(5, addSkin),
  glass: manyNodes(100, ({ document, material, random }) => {
    const glass = extension(document, 'KHRMaterialsTransmission').createTransmission();
    material.setExtension(glass.extensionName, glass.setTransmissionFactor(Math.round(random())));
  }),
  ktx2: manyNodes(20, ({ document, material }) => {
    extension(document, 'KHRTextureBasisu');
    material.setBaseColorTexture(document.createTexture().setMimeType('image/ktx2').setImage(UASTC));
  }),
};
