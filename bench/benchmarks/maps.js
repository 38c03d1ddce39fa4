import { writeFile } from 'node:fs/promises';
import { threeSnapshotCommand } from '../peers/three.js';
import { SIZE, WORKLOADS } from '../scenes/workloads.js';
import { checkShowsModel } from '../support/agreement.js';
import { outputPath } from '../support/paths.js';
import { execute, measureProcess, nodeCommand, timeToFile } from '../support/processes.js';
import { atLeast, atMost, megabytes, milliseconds, printTable } from '../support/report.js';
import { medianOf } from '../support/timing.js';

export const title = 'solids from boundaries, a map of every county, and a million places';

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

/** Places in 300 clusters across the United States, each with a name and two numbers. */
async function writePlaces(count) {
  let seed = 1;
  const random = () => (seed = (seed * 1664525 + 1013904223) % 2 ** 32) / 2 ** 32;
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const towns = Array.from({ length: 300 }, () => [
    -118 + 38 * random(),
    33 + 12 * random(),
    0.15 + random() ** 3,
  ]);
  const rows = Array.from({ length: count }, (_, i) => {
    const [longitude, latitude, spread] = towns[Math.floor(300 * random() ** 2)];
    const place = [latitude, longitude].map((degrees) => (degrees + spread * normal()).toFixed(5));
    return `Place ${i},${place},${Math.round(Math.exp(5 + normal()))},${(50 + 15 * normal()).toFixed(1)}\n`;
  });
  const file = outputPath(`places-${count}.csv`);
  await writeFile(file, `name,lat,lon,sales,rate\n${rows.join('')}`);
  return file;
}

async function places({ quick }) {
  const picture = outputPath('map-places.png');
  const measure = async (name, ...sources) => {
    const options = [
      '--height',
      'sales',
      '--color',
      'rate',
      '--size',
      `${SIZE.width}x${SIZE.height}`,
      '-o',
      picture,
    ];
    const { seconds, peakBytes } = await measureProcess(
      nodeCommand('../dist/cli/main.js', 'map', ...sources, ...options),
    );
    await checkShowsModel(picture, SIZE);
    return {
      'CSV to PNG': name,
      Time: milliseconds(1000 * seconds),
      'Of 10 s': atMost(seconds / 10, 1),
      'Peak memory': megabytes(peakBytes),
      'Of 1 GB': atMost(peakBytes / 1e9, 1),
    };
  };
  const rows = [await measure('100,000 places', await writePlaces(1e5))];
  if (quick) return rows;
  const million = await writePlaces(1e6);
  rows.push(await measure('1,000,000 places', million));
  rows.push(await measure('The same, on every county', 'us/counties', million));
  rows.push(await measure('The same, in bins', 'us/counties', million, '--bins'));
  return rows;
}

export const workloads = [
  { name: 'counties', measure: counties },
  { name: 'many-rings', measure: () => growth((total) => [total / 1000, 1000]) },
  { name: 'one-ring', measure: () => growth((total) => [1, total]) },
  { name: 'map-picture', measure: picture },
  { name: 'million-places', measure: places },
];

export async function run({ workloads, ...options }) {
  for (const { measure } of workloads) {
    printTable(await measure(options));
    console.log();
  }
}
