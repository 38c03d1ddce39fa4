import { mkdir, rm, stat } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DRAWING } from '../features/drawing.js';
import { GLTF } from '../features/gltf.js';
import { INSPECTING } from '../features/inspecting.js';
import { LOADING } from '../features/loading.js';
import { MAPS } from '../features/maps.js';
import { PORTING } from '../features/porting.js';
import { growthOf, listed, pathOf, printRanked } from '../features/support.js';
import { WRITING } from '../features/writing.js';
import { checkNotBlank } from '../support/agreement.js';
import { execute, nodeCommand } from '../support/processes.js';
import { milliseconds } from '../support/report.js';

export const title = 'every feature through the library and the command, beside a yardstick';
export const workloads = [...LOADING, ...DRAWING, ...GLTF, ...WRITING, ...PORTING, ...INSPECTING, ...MAPS];

/** A figure is the best of the runs that fit in this time, if more than one does. */
const [PATIENCE_MILLISECONDS, MOST_RUNS] = [400, 3];

async function bestTime(work, setUp) {
  const times = [];
  do {
    const subject = await setUp?.();
    const start = performance.now();
    await work(subject);
    times.push(performance.now() - start);
  } while (times.length < MOST_RUNS && times.reduce((sum, time) => sum + time) < PATIENCE_MILLISECONDS);
  return Math.min(...times);
}

/** Throws unless the command leaves its file, with something to see if it is a picture. */
async function timeCommand({ command, output }) {
  const first = output && pathOf(output.replace('%04d', '0000'));
  if (first) await rm(first, { force: true });
  const start = performance.now();
  await execute(nodeCommand('../dist/cli/main.js', ...command, ...(output ? ['-o', pathOf(output)] : [])));
  const time = performance.now() - start;
  if (first) await (/\.(png|jpeg|webp|gif)$/.test(first) ? checkNotBlank(first) : stat(first));
  return time;
}

async function measure({ sizes: [small, large], prepare }, quick, collectGarbage) {
  const [library, command] = [[], []];
  let job;
  for (const size of [small, large, 10 * large]) {
    job = await prepare(size);
    collectGarbage();
    library.push(await bestTime(job.library, job.setUp));
    if (job.command) command.push(await timeCommand(job));
  }
  const yardstick = quick ? undefined : await bestTime(job.yardstick, job.setUp);
  return { library, command, yardstick, distance: library[2] / yardstick };
}

function rowOf({ name, unit, sizes, against, library, command, yardstick, distance }) {
  return {
    Feature: name,
    'Ten times': `${(10 * sizes[1]).toLocaleString('en-US')} ${unit}`,
    'Library, ms': listed(library),
    Growth: growthOf(library),
    'Command, ms': listed(command),
    'Its growth': command.length > 0 ? growthOf(command) : '',
    Yardstick: yardstick && `${milliseconds(yardstick)}, ${against}`,
    Distance: yardstick && `${distance.toFixed(1)}x`,
  };
}

export async function run({ workloads, quick }) {
  // One row's garbage is not to be counted against the next.
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  await mkdir(pathOf(''), { recursive: true });
  await printRanked(workloads, async (feature) => {
    const times = await measure(feature, quick, collectGarbage);
    return { row: rowOf({ ...feature, ...times }), distance: times.distance };
  });
}
