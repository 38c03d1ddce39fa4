// What strangers might send to a thumbnail service. An upload has a `name`, its `bytes`, and the `statuses` it may get.
import { readFile } from 'node:fs/promises';
import { slices } from '../../test/support/heavy-scenes.js';
import { labels } from '../features/inputs/markup.js';
import { MODEL_FILES } from '../features/inputs/model-files.js';
import { photograph } from '../features/inputs/terrain.js';
import { benchPath, outputPath } from '../support/paths.js';
import { ball } from './meshes.js';
import { writeGlb } from './model-files.js';

const SMALL_FORMATS = ['binary.stl', 'text.stl', 'hills.obj', 'binary.ply', 'hills.3ds', 'hills.glb'];

async function upload(name, content, ...statuses) {
  return { name, bytes: Buffer.from(await new Blob([await content].flat()).arrayBuffer()), statuses };
}

async function texturedBall(side) {
  await writeGlb(outputPath('upload.glb'), ball(30), photograph({ width: side, height: side }));
  return readFile(outputPath('upload.glb'));
}

export async function smallUploads() {
  const models = SMALL_FORMATS.flatMap((name) =>
    [500, 3000].map((triangles) => upload(`${triangles}-${name}`, MODEL_FILES[name](triangles), 200)),
  );
  const scenes = ['cube.xaml', 'dodecahedra.xaml'].map((name) =>
    upload(name, readFile(benchPath(`../examples/${name}`)), 200),
  );
  return Promise.all([...models, ...scenes, upload('textured.glb', texturedBall(128), 200)]);
}

/** A copy that is cut short, or has some bytes overwritten. What is left may still be a valid file. */
export function damagedCopy({ name, bytes }, random) {
  const anywhere = () => Math.floor(random() * bytes.length);
  const isCut = random() < 0.5;
  const copy = Buffer.from(isCut ? bytes.subarray(0, anywhere()) : bytes);
  if (!isCut) for (let i = 0; i < 20; i++) copy[anywhere()] = 256 * random();
  return { name, bytes: copy, statuses: [200, 422] };
}

/** The first four can be drawn. The others pass the service's size cap, its timeout and its memory. */
export async function hugeUploads() {
  const elements = `<Viewport3D>${'<ModelVisual3D/>'.repeat(5e6)}</Viewport3D>`;
  const ellipses = `<Grid>${'<Ellipse Stroke="#10FF0000" StrokeThickness="60"/>'.repeat(100_000)}</Grid>`;
  return [
    await upload('large.stl', MODEL_FILES['binary.stl'](500_000), 200),
    await upload('large-texture.glb', texturedBall(4096), 200),
    await upload('labels.xaml', labels(2000), 200),
    await upload('slices.xaml', slices(5000), 200),
    await upload('oversized.stl', new Uint8Array(101e6), 413),
    await upload('ellipses.xaml', ellipses, 422),
    await upload('elements.xaml', elements, 422),
  ];
}
