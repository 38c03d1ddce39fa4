import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import {
  AxisAngleRotation3D,
  ModelVisual3D,
  PerspectiveCamera,
  RotateTransform3D,
  Viewport3D,
} from 'viewport3d';
import { load, render } from 'viewport3d/node';
import { io } from '../../test/support/gltf-io.js';
import { readPicture, writePicture } from '../../test/support/pictures.js';
import { difference } from '../../tools/gltf-oracle/compare.js';
import { gltfSnapshotCommand, openGltfPeer } from '../peers/three-gltf.js';
import { addFrontCamera, PHYSICAL_MODELS } from '../scenes/physical-models.js';
import { timeDrawer } from '../scenes/viewport.js';
import { SIZE } from '../scenes/workloads.js';
import { outputPath } from '../support/paths.js';
import { execute, nodeCommand, renderCommand, timeToFile } from '../support/processes.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';

const FILES = { name: 'files' };
const LAUNCH = { name: 'launch' };

export const title = 'physically based glTF models, against three.js on both software drivers';
export const workloads = [...PHYSICAL_MODELS, FILES, LAUNCH];

const DRIVERS = ['SwiftShader', 'llvmpipe'];
const TARGETS = { textured: 8, other: 5, launch: 10 };
const LAUNCH_SIZE = { width: 1024, height: 1024 };

/** Writes each model with a camera added, so that both programs have the same view. */
async function* subjectsOf({ workloads, files }) {
  const names = workloads.includes(FILES) && files ? await readdir(files) : [];
  const given = names
    .filter((name) => name.endsWith('.glb'))
    .map((name) => ({
      name: name.slice(0, -4),
      description: 'from --files',
      build: () => io.read(join(files, name)),
    }));
  for (const { name, description, build } of [...workloads.filter(({ build }) => build), ...given]) {
    const gltf = await build();
    const camera = addFrontCamera(gltf);
    const model = outputPath(`gltf-${name}.glb`);
    await io.write(model, gltf);
    const isTextured = gltf.getRoot().listTextures().length >= 3;
    yield { label: `${name}, ${description}`, model, camera, isTextured };
  }
}

/** The model turns by a degree in each frame. */
async function timeOurFrames({ model, camera: { position, yfov, near, far } }, environment, frames) {
  const rotation = new AxisAngleRotation3D([0, 1, 0], 0);
  const visual = new ModelVisual3D({
    content: (await load(model)).root,
    transform: new RotateTransform3D(rotation),
  });
  const fieldOfView = (360 / Math.PI) * Math.atan((Math.tan(yfov / 2) * SIZE.width) / SIZE.height);
  const camera = new PerspectiveCamera({
    position,
    fieldOfView,
    nearPlaneDistance: near,
    farPlaneDistance: far,
  });
  const viewport = new Viewport3D({ camera, children: [visual] });
  const draw = (frame, options) => {
    rotation.angle = frame;
    return render(viewport, { ...SIZE, environment, transparency: 'correct', ...options });
  };
  return timeDrawer(draw, frames);
}

/** Times a job on both drivers, and gives a table's row. Throws if a picture does not match ours. */
async function compared(label, ours, target, timePeer) {
  const row = { Model: label, viewport3d: milliseconds(ours.time) };
  if (!timePeer) return row;
  let fastest = Infinity;
  for (const driver of DRIVERS) {
    const { time, picture } = await timePeer(driver);
    const { mean, patch, passes } = difference(picture, ours.picture);
    row[driver] = milliseconds(time);
    row.Difference = `mean ${mean.toFixed(1)}, patch ${patch.toFixed(1)}`;
    fastest = Math.min(fastest, time);
    if (passes) continue;
    await writePicture(outputPath('gltf-ours.png'), ours.picture);
    await writePicture(outputPath('gltf-peer.png'), picture);
    throw new Error(`The pictures of ${label} differ (${row.Difference}). See ${outputPath('gltf-*.png')}`);
  }
  return { ...row, Lead: atLeast(fastest / ours.time, target) };
}

async function launchRow({ label, model, camera: { index } }, environment, { quick, runs }) {
  const png = outputPath('gltf-launch.png');
  const timed = async (command) => ({
    time: await timeToFile(command, png, runs),
    picture: await readPicture(png),
  });
  const options = ['--camera', String(index), '--environment', environment, '--no-shadow'];
  const ours = await timed([...renderCommand([model], png, LAUNCH_SIZE), ...options]);
  const job = { model, environment, camera: index, ...LAUNCH_SIZE };
  const timePeer = async (driver) => timed(await gltfSnapshotCommand(job, png, driver));
  return compared(`${label}: launch to a PNG`, ours, TARGETS.launch, !quick && timePeer);
}

export async function run(options) {
  const { workloads, quick, frames } = options;
  await execute(nodeCommand('../tools/gltf-oracle/make-cases.js', outputPath('gltf-cases'), '1'));
  const environment = outputPath('gltf-cases', 'studio.hdr');
  const peers = {};
  const rows = [];
  try {
    for (const driver of quick ? [] : DRIVERS) peers[driver] = await openGltfPeer(driver);
    for await (const subject of subjectsOf(options)) {
      const { label, model, camera, isTextured } = subject;
      const job = { model, environment, camera: camera.index, frames, ...SIZE };
      const ours = await timeOurFrames(subject, environment, frames);
      const target = isTextured ? TARGETS.textured : TARGETS.other;
      rows.push(await compared(label, ours, target, !quick && ((driver) => peers[driver].time(job))));
      if (isTextured && workloads.includes(LAUNCH)) rows.push(await launchRow(subject, environment, options));
    }
  } finally {
    for (const peer of Object.values(peers)) await peer.close();
  }
  if (rows.length === 0) return console.log('Name a model too, or give --files a folder of GLB files.');
  printTable(rows);
  console.log('\nA frame is 1920x1080, and a launch 1024x1024. A lead is over the faster driver.');
}
