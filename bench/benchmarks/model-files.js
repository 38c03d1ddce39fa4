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

export const title = 'process start to a PNG of a model file';
export const workloads = [
  {
    name: 'small.stl',
    description: '5,000 triangles',
    write: (file) => writeStl(file, ball(50, 0.06)),
    sizes: [SIZE, { width: 1000, height: 600 }],
    leastLead: 4,
  },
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

const PEERS = {
  F3D: f3dCommand,
  'three.js': (model, png, size) =>
    threeSnapshotCommand('model', { url: pathToFileURL(model).href, ...size }, png),
};

async function timeProgram(program, commandFor, model, size, runs) {
  const png = `${model}-${program}.png`;
  const time = await timeToFile(await commandFor(model, png, size), png, runs);
  await checkShowsModel(png, size);
  return time;
}

const ourCommand = (model, png, size) => renderCommand([model], png, size);

export async function run({ workloads, quick, runs }) {
  const rows = [];
  for (const { name, description, write, sizes = [SIZE], leastLead = 3 } of workloads) {
    const model = outputPath(name);
    await write(model);
    for (const size of sizes) {
      const ours = await timeProgram('viewport3d', ourCommand, model, size, runs);
      const row = {
        File: `${name}, ${description}`,
        Size: `${size.width}x${size.height}`,
        viewport3d: milliseconds(ours),
      };
      rows.push(row);
      for (const [peer, commandFor] of quick ? [] : Object.entries(PEERS)) {
        const time = await timeProgram(peer, commandFor, model, size, runs);
        row[peer] = milliseconds(time);
        row[`Lead over ${peer}`] = atLeast(time / ours, leastLead);
      }
    }
  }
  printTable(rows);
}
