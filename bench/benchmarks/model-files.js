import { pathToFileURL } from 'node:url';
import { f3dCommand } from '../peers/f3d.js';
import { threeSnapshotCommand } from '../peers/three.js';
import { ball } from '../scenes/meshes.js';
import { writeGlb, writeStl } from '../scenes/model-files.js';
import { checkerTexture, SIZE } from '../scenes/workloads.js';
import { checkShowsModel } from '../support/agreement.js';
import { outputPath } from '../support/paths.js';
import { renderCommand, timeToFile } from '../support/processes.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';

export const title = 'process start to a 1920x1080 PNG of a model file';
export const workloads = [
  { name: 'small.stl', description: '5,000 triangles', write: (file) => writeStl(file, ball(50, 0.06)) },
  {
    name: 'million.stl',
    description: '1,000,000 triangles',
    write: (file) => writeStl(file, ball(708, 0.06)),
  },
  {
    name: 'textured.glb',
    description: '20,000 triangles',
    write: (file) => writeGlb(file, ball(100, 0.06), checkerTexture()),
  },
];

const LEAST_LEAD = 3;

const PEERS = {
  F3D: (model, png) => f3dCommand(model, png, SIZE),
  'three.js': (model, png) => threeSnapshotCommand('model', { url: pathToFileURL(model).href, ...SIZE }, png),
};

async function timeProgram(program, commandFor, model, runs) {
  const png = `${model}-${program}.png`;
  const time = await timeToFile(await commandFor(model, png), png, runs);
  await checkShowsModel(png, SIZE);
  return time;
}

export async function run({ workloads, quick, runs }) {
  const rows = [];
  for (const { name, description, write } of workloads) {
    const model = outputPath(name);
    await write(model);
    const ours = await timeProgram(
      'viewport3d',
      (input, png) => renderCommand([input], png, SIZE),
      model,
      runs,
    );
    const row = { File: `${name}, ${description}`, viewport3d: milliseconds(ours) };
    rows.push(row);
    if (quick) continue;

    for (const [peer, commandFor] of Object.entries(PEERS)) {
      const time = await timeProgram(peer, commandFor, model, runs);
      row[peer] = milliseconds(time);
      row[`Lead over ${peer}`] = atLeast(time / ours, LEAST_LEAD);
    }
  }
  printTable(rows);
}
