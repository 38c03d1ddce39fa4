import { Document, NodeIO } from '@gltf-transform/core';
import { readModel } from 'viewport3d/formats';
import { printTable } from '../support/report.js';

export const title = 'posing a glTF mesh with four joints to a vertex, without drawing it';

const JOINTS = 64;

/** A helix of vertices along a chain of joints, each of which bends for a second. */
function skinnedGlb(vertices) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const attribute = (type, Numbers, valuesAt) =>
    accessor(
      type,
      Numbers.from(
        Array.from({ length: vertices }, (_, i) => valuesAt(i, (i * (JOINTS - 4)) / vertices)).flat(),
      ),
    );
  const primitive = document
    .createPrimitive()
    .setAttribute(
      'POSITION',
      attribute('VEC3', Float32Array, (i, y) => [Math.cos(i), y, Math.sin(i)]),
    )
    .setAttribute(
      'NORMAL',
      attribute('VEC3', Float32Array, (i) => [Math.cos(i), 0, Math.sin(i)]),
    )
    .setAttribute(
      'JOINTS_0',
      attribute('VEC4', Uint8Array, (_, y) => [y, y + 1, y + 2, y + 3]),
    )
    .setAttribute(
      'WEIGHTS_0',
      attribute('VEC4', Float32Array, () => [0.4, 0.3, 0.2, 0.1]),
    );
  const [skin, animation, scene] = [
    document.createSkin(),
    document.createAnimation(),
    document.createScene(),
  ];
  const sampler = document
    .createAnimationSampler()
    .setInput(accessor('SCALAR', Float32Array.of(0, 1)))
    .setOutput(accessor('VEC4', Float32Array.of(0, 0, 0, 1, 0, 0, Math.sin(0.02), Math.cos(0.02))));
  animation.addSampler(sampler);
  for (let parent = scene, count = 0; count < JOINTS; count++) {
    const joint = document.createNode();
    parent.addChild(joint);
    skin.addJoint((parent = joint));
    animation.addChannel(
      document.createAnimationChannel().setSampler(sampler).setTargetNode(joint).setTargetPath('rotation'),
    );
  }
  scene.addChild(
    document.createNode('body').setSkin(skin).setMesh(document.createMesh().addPrimitive(primitive)),
  );
  return new NodeIO().writeBinary(document);
}

export async function run() {
  const rows = [];
  for (const vertices of [30_000, 300_000]) {
    const scene = await readModel(await skinnedGlb(vertices), { file: 'a.glb', files: {} });
    const times = Array.from({ length: 31 }, (_, frame) => {
      const start = performance.now();
      scene.seek((frame + 1) / 32);
      if (scene.findName('body').bounds.isEmpty) throw new Error('The mesh has gone.');
      return performance.now() - start;
    });
    rows.push({
      Vertices: vertices.toLocaleString('en-US'),
      'A pose and its bounds': `${times.sort((a, b) => a - b)[15].toFixed(1)} ms`,
    });
  }
  printTable(rows);
}
