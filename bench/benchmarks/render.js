import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { openLlvmpipe } from '../peers/llvmpipe.js';
import { openThree } from '../peers/three.js';
import { openLargestFiles } from '../scenes/files.js';
import { createDrawer, drawerOf, timeDrawer } from '../scenes/viewport.js';
import { WORKLOADS } from '../scenes/workloads.js';
import { checkAgreement } from '../support/agreement.js';
import { importWithSource } from '../support/from-source.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';
import { geometricMean } from '../support/timing.js';

const MAIN = ['W1', 'W2', 'W3', 'W4', 'W5'];
const FILES = { name: 'files', count: 4 };

export const title = 'a moving 1920x1080 frame, against other CPU renderers';
export const workloads = [...[...MAIN, 'W7', 'W8', 'W9'].map((name) => WORKLOADS[name]), FILES];

const TARGETS = { mainLead: 4, meanLead: 10, otherLead: 3, twoThreads: 1.7 };
const CORES = availableParallelism();

/** Each has a `name`, a `label`, our `draw`, and `job()`, which says what the peers are to draw. */
async function* subjectsOf({ workloads, files, frames }) {
  for (const { name, description, build } of workloads.filter((workload) => workload !== FILES)) {
    yield { name, label: `${name}, ${description}`, draw: createDrawer(build()), job: () => ({ name }) };
  }
  if (!workloads.includes(FILES)) return;
  if (!files) return console.log('No files are timed. --files names a folder of XAML.\n');
  for (const { file, ...scene } of await openLargestFiles(files, FILES.count)) {
    const job = async () => {
      const { stillOf } = await importWithSource('peers/file-still.js');
      return { still: await stillOf(file, frames) };
    };
    yield { name: FILES.name, label: basename(file), draw: drawerOf(scene), job };
  }
}

/** Our time for each number of threads, and the picture, which must not depend on that number. */
async function timeOurs(draw, label, { aliased, frames }) {
  const times = new Map();
  let first;
  for (const threads of new Set([1, 2, CORES])) {
    const { time, picture } = await timeDrawer(draw, frames, { aliased, threads });
    first ??= picture;
    if (Buffer.compare(first.data, picture.data)) throw new Error(`${label} differs on ${threads} threads.`);
    times.set(threads, time);
  }
  return { times, picture: first };
}

async function measure(peers, options) {
  const { frames } = options;
  const rows = [];
  const mainLeads = [];
  const versions = new Set();
  for await (const { name, label, draw, job } of subjectsOf(options)) {
    const isMain = MAIN.includes(name);
    const peerJob = peers.length > 0 && (await job());
    for (const aliased of [true, false]) {
      const edges = aliased ? 'aliased' : '4x';
      const ours = await timeOurs(draw, `${label}, ${edges}`, { aliased, frames });
      const row = { Workload: label, Edges: edges };
      for (const [threads, time] of ours.times)
        row[`${threads} thread${threads > 1 ? 's' : ''}`] = milliseconds(time);
      const gain = ours.times.get(1) / ours.times.get(2);
      row['Gain from 2'] = isMain ? atLeast(gain, TARGETS.twoThreads) : `${gain.toFixed(2)}x`;
      rows.push(row);
      if (peers.length === 0) continue;

      let fastest = Infinity;
      for (const peer of peers) {
        const { time, picture, version } = await peer.time({ ...peerJob, aliased, frames });
        await checkAgreement(`${label}, ${edges}, ${peer.name}`, picture, ours.picture);
        row[peer.name] = milliseconds(time);
        fastest = Math.min(fastest, time);
        versions.add(`${peer.name}: ${version}`);
      }
      const lead = fastest / ours.times.get(CORES);
      if (isMain) mainLeads.push(lead);
      row.Lead = atLeast(lead, isMain ? TARGETS.mainLead : TARGETS.otherLead);
    }
  }
  return { rows, mainLeads, versions };
}

export async function run(options) {
  const peers = options.quick ? [] : [await openLlvmpipe(), await openThree()];
  const { rows, mainLeads, versions } = await measure(peers, options).finally(() =>
    Promise.all(peers.map((peer) => peer.close())),
  );
  if (rows.length === 0) return;
  printTable(rows);
  if (options.quick) return;
  console.log();
  if (mainLeads.length === 2 * MAIN.length)
    console.log(`Geometric mean of W1 to W5's leads: ${atLeast(geometricMean(mainLeads), TARGETS.meanLead)}`);
  console.log(`A lead is over the faster peer, with all ${CORES} cores on each side. The pictures agree.`);
  console.log([...versions].join('\n'));
}
