import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { SIZE } from '../scenes/workloads.js';
import { checkShowsModel } from '../support/agreement.js';
import { benchPath, outputPath } from '../support/paths.js';
import { findProgram, nodeCommand, timeToFile } from '../support/processes.js';
import { seededRandom } from '../support/random.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';

export const title = 'a plot with axes and a colour bar, from launch to PNG';

const LEAST_LEAD = 3;
const [POINTS, SIDE] = [1_000_000, 1000];
/** Debian's python3-vtk9 and python3-matplotlib are installed for this interpreter. */
const PYTHON = '/usr/bin/python3';

/** A fuzzy helix, in random order. */
function scatter() {
  const random = seededRandom(1);
  const noise = () => 0.25 * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const numbers = new Float32Array(4 * POINTS);
  for (let i = 0; i < POINTS; i++) {
    const turn = 4 * Math.PI * random();
    const point = [2 * Math.cos(turn) + noise(), 2 * Math.sin(turn) + noise(), turn / 3 + noise(), turn];
    for (const [column, value] of point.entries()) numbers[column * POINTS + i] = value;
  }
  return numbers;
}

/** Hills with ripples on them. */
function surface() {
  return new Float32Array(SIDE * SIDE).map((_, i) => {
    const [x, y] = [i % SIDE, Math.floor(i / SIDE)].map((step) => (6 * step) / (SIDE - 1) - 3);
    return 1.5 * Math.sin(1.3 * x) * Math.cos(y) + 0.06 * Math.sin(14 * Math.hypot(x, y));
  });
}

export const workloads = [
  { name: 'scatter', label: 'A million points', make: scatter },
  { name: 'surface', label: 'A 1000x1000 surface', make: surface },
];

/** VTK needs an X server. The server is started first, so that its start is not counted in VTK's time. */
async function withDisplay(work) {
  const screen = `${SIZE.width}x${SIZE.height}x24`;
  const server = spawn(await findProgram('Xvfb', 'xvfb'), ['-displayfd', '1', '-screen', '0', screen], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    return await work(`:${Number((await once(server.stdout, 'data'))[0])}`);
  } finally {
    server.kill();
  }
}

export async function run({ workloads, quick, runs }) {
  const rows = [];
  for (const { name, label, make } of workloads) {
    const input = outputPath(`figure-${name}.f32`);
    await writeFile(input, make());
    const timeOf = async (side, command, count) => {
      const output = outputPath(`figure-${name}-${side}.png`);
      const time = await timeToFile(
        [...command, name, input, SIZE.width, SIZE.height, output],
        output,
        count,
      );
      await checkShowsModel(output, SIZE);
      return time;
    };
    const ours = await timeOf('ours', nodeCommand('processes/draw-figure.js'), runs);
    const row = { Figure: label, viewport3d: milliseconds(ours) };
    rows.push(row);
    if (quick) continue;
    const vtk = await withDisplay((display) =>
      timeOf('vtk', ['env', `DISPLAY=${display}`, PYTHON, benchPath('peers/vtk-figure.py')], runs),
    );
    // Matplotlib takes so long that it runs only once.
    const matplotlib = await timeOf('matplotlib', [PYTHON, benchPath('peers/matplotlib-figure.py')], 1);
    Object.assign(row, {
      VTK: milliseconds(vtk),
      matplotlib: milliseconds(matplotlib),
      Lead: atLeast(Math.min(vtk, matplotlib) / ours, LEAST_LEAD),
    });
  }
  printTable(rows);
}
