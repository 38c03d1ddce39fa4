import { threeSnapshotCommand } from '../peers/three.js';
import { SIZE, WORKLOADS } from '../scenes/workloads.js';
import { checkShowsModel } from '../support/agreement.js';
import { outputPath } from '../support/paths.js';
import { execute, measureProcess, nodeCommand, timeToFile } from '../support/processes.js';
import { atLeast, atMost, megabytes, milliseconds, printTable } from '../support/report.js';
import { medianOf } from '../support/timing.js';

export const title = 'solids from boundaries, and a map of every county';

const LEAST_LEAD = 3;
/** The most that the cost of a point may grow with ten times the points, and still count as linear. */
const LINEAR = 1.5;

async function counties({ quick, runs }) {
  const timeOf = (side) =>
    medianOf(runs, async () => Number(await execute(nodeCommand('processes/extrude-counties.js', side))));
  const ours = await timeOf('ours');
  const row = { 'All counties, boundaryMesh': milliseconds(ours) };
  if (quick) return [row];
  const peer = await timeOf('three');
  return [
    { ...row, "three.js's ExtrudeGeometry": milliseconds(peer), Lead: atLeast(peer / ours, LEAST_LEAD) },
  ];
}

/** `split` turns a total into a number of rings and the points of each. */
async function growth(split) {
  const rows = [];
  let last;
  for (const total of [1e5, 1e6, 1e7]) {
    const [count, points] = split(total);
    const { stdout, peakBytes } = await measureProcess(
      nodeCommand('processes/extrude-boundaries.js', count, points),
    );
    const time = Number(stdout);
    rows.push({
      Rings: count,
      Points: total.toLocaleString('en-US'),
      Time: milliseconds(time),
      'Peak memory': megabytes(peakBytes),
      'Time a point': last && atMost(time / last.time / 10, LINEAR),
      'Memory a point': last && atMost(peakBytes / last.peakBytes / 10, LINEAR),
    });
    last = { time, peakBytes };
  }
  return rows;
}

async function picture({ quick, runs }) {
  const [ourFile, peerFile] = ['counties', 'three-cube'].map((name) => outputPath(`map-${name}.png`));
  const line = ['map', 'us/counties', '-o', ourFile, '--size', `${SIZE.width}x${SIZE.height}`];
  const ours = await timeToFile(nodeCommand('../dist/cli/main.js', ...line), ourFile, runs);
  await checkShowsModel(ourFile, SIZE);
  const row = { 'map us/counties': milliseconds(ours) };
  if (quick) return [row];
  const command = await threeSnapshotCommand(
    'workload',
    { name: WORKLOADS.cube.name, aliased: false },
    peerFile,
  );
  const peer = await timeToFile(command, peerFile, runs);
  await checkShowsModel(peerFile, SIZE);
  return [
    { ...row, 'One cube in three.js, headless shell': milliseconds(peer), Lead: atLeast(peer / ours, 1) },
  ];
}

export const workloads = [
  { name: 'counties', measure: counties },
  { name: 'many-rings', measure: () => growth((total) => [total / 1000, 1000]) },
  { name: 'one-ring', measure: () => growth((total) => [1, total]) },
  { name: 'map-picture', measure: picture },
];

export async function run({ workloads, ...options }) {
  for (const { measure } of workloads) {
    printTable(await measure(options));
    console.log();
  }
}
