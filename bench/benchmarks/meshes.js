import * as v from 'viewport3d';
import { render } from 'viewport3d/node';
import { openPage } from '../peers/chromium.js';
import { buildPage } from '../peers/three.js';
import { forEachGridItem, GRID_TRIANGLES, PICTURE, SIDE } from '../scenes/changing-grid.js';
import { execute, findProgram, nodeCommand } from '../support/processes.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';
import { medianOf, timeFrames } from '../support/timing.js';

export const title = 'meshes made one item at a time, as ported C# makes them, against three.js';

function checkedTime({ time, triangles }, expected) {
  if (triangles !== expected) throw new Error(`${triangles} triangles were made, not ${expected}`);
  return time;
}

function timeBuilding(job, library, runs) {
  return medianOf(runs, async () =>
    checkedTime(JSON.parse(await execute(nodeCommand('processes/build-mesh.js', job, library))), 1_000_000),
  );
}

async function timeReplacing(frames) {
  const model = new v.GeometryModel3D(null, new v.DiffuseMaterial('Blue'));
  const viewport = new v.Viewport3D({
    camera: new v.OrthographicCamera([SIDE / 2, SIDE / 2, 20], [0, 0, -1], [0, 1, 0], SIDE),
    children: [
      new v.ModelVisual3D(new v.DirectionalLight('White', [-1, -1, -1])),
      new v.ModelVisual3D(model),
    ],
  });
  let picture;
  const time = await timeFrames(async (frame) => {
    const mesh = new v.MeshGeometry3D();
    forEachGridItem(
      frame,
      (x, y, z) => mesh.positions.add(new v.Point3D(x, y, z)),
      (index) => mesh.triangleIndices.add(index),
    );
    model.geometry = mesh;
    picture = await render(viewport, PICTURE);
  }, frames);
  if (picture.data[2 * PICTURE.width * (PICTURE.height + 1)] !== 0)
    throw new Error('the sheet was not drawn');
  return checkedTime({ time, triangles: model.geometry.triangleIndices.count / 3 }, GRID_TRIANGLES);
}

async function timeReplacingInThree(frames) {
  const { browser, page } = await openPage(await findProgram('chromium'), await buildPage('changing-grid'));
  try {
    return checkedTime(await page.evaluate((count) => window.peer.time(count), frames), GRID_TRIANGLES);
  } finally {
    await browser.close();
  }
}

export async function run({ quick, runs, frames }) {
  const rows = [];
  const addRow = async (job, ours, timePeer, hasTarget = true) => {
    const peer = quick ? undefined : await timePeer();
    const speedUp = peer && (hasTarget ? atLeast(peer / ours, 1) : `${(peer / ours).toFixed(2)}x`);
    rows.push({
      Job: job,
      viewport3d: milliseconds(ours),
      ...(peer && { 'three.js': milliseconds(peer), 'Speed-up': speedUp }),
    });
  };
  const inThree = (job) => () => timeBuilding(job, 'three', runs);
  await addRow(
    'A million triangles by addTriangle',
    await timeBuilding('builder', 'viewport3d', runs),
    inThree('builder'),
  );
  const byCollections = await timeBuilding('collections', 'viewport3d', runs);
  await addRow('A million triangles by positions.add', byCollections, inThree('collections'));
  if (!quick)
    await addRow('The same, with three.js given bare numbers', byCollections, inThree('numbers'), false);
  await addRow('A new mesh of 100,000 vertices, made and drawn', await timeReplacing(frames), () =>
    timeReplacingInThree(frames),
  );
  printTable(rows);
}
