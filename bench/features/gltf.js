// Loading, playing and converting glTF files, each of which is heavy in one feature.
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptDecoder } from 'meshoptimizer';
import { load, render, saveModel } from 'viewport3d/node';
import { GLTF_FILES } from './inputs/gltf-files.js';
import { pathOf, rowsFor, saved, sizeFlag, thumbnail } from './support.js';

const SIZE = { width: 640, height: 360 };
const FRAMES = 10;

const peer = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
  'draco3d.decoder': await draco.createDecoderModule(),
  'meshopt.decoder': MeshoptDecoder,
});

/** Rows for some kinds of file. `jobFor` gets the file's path. */
const rows = (task, kinds, against, jobFor) =>
  rowsFor(GLTF_FILES, (kind, { write, ...sizes }) => ({
    name: `${task}-${kind}`,
    ...sizes,
    against,
    prepare: async (size) => jobFor((await saved('model.glb', await write(size))).file),
  })).filter(({ name }) => kinds.some((kind) => name === `${task}-${kind}`));

/** The loading rows also run in a page. */
export const GLTF_LOADING = rows('load', Object.keys(GLTF_FILES), 'glTF-Transform', (file) => ({
  library: () => load(file),
  yardstick: () => peer.read(file),
  ...thumbnail(file),
}));

async function drawFrames(scene, secondsEach) {
  for (let frame = 0; frame < FRAMES; frame++) await render(scene, { ...SIZE, time: frame * secondsEach });
}

const playing = rows('play', ['skin', 'morphs', 'clips', 'characters'], 'still frames', (file) => ({
  setUp: () => load(file),
  library: (scene) => drawFrames(scene, 1 / FRAMES),
  yardstick: (scene) => drawFrames(scene, 0),
  command: ['render', file, ...sizeFlag(SIZE), '--fps', FRAMES, '--duration', 1],
  output: 'out-%04d.png',
}));

const converting = rows('convert', ['skin', 'morphs', 'clips'], "glTF-Transform's round trip", (file) => ({
  setUp: () => load(file),
  library: (scene) => saveModel(scene, pathOf('out.glb')),
  yardstick: async () => peer.writeBinary(await peer.read(file)),
  command: ['convert', file],
  output: 'out.glb',
}));

export const GLTF = [...playing, ...converting];
