import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { openLlvmpipe } from '../peers/llvmpipe.js';
import { openThree } from '../peers/three.js';
import { openLargestFiles } from '../scenes/files.js';
import { createDrawer, drawerOf, timeDrawer } from '../scenes/viewport.js';
import { WORKLOADS } from '../scenes/workloads.js';
import { checkAgreement } from '../support/agreement.js';
import { importWithSource } from '../support/from-source.js';
import { createIdleWait } from '../support/idle.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';
import { geometricMean } from '../support/timing.js';

const MAIN = ['W1', 'W2', 'W3', 'W4', 'W5'];
const FILES = { name: 'files', count: 4 };

export const title = 'a moving 1920x1080 frame, against other CPU renderers';
export const workloads = [...[...MAIN, 'W7', 'W8', 'W9'].map((name) => WORKLOADS[name]), FILES];

const TARGETS = { lead: 4, meanLead: 12, bilinearLead: 3 };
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
async function timeOurs(draw, label, { aliased, frames }, untilIdle) {
  const times = new Map();
  let first;
  for (const threads of new Set([1, 2, CORES])) {
    await untilIdle();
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
  const bilinearRows = [];
  const versions = new Set();
  const untilIdle = createIdleWait();
  for await (const { name, label, draw, job } of subjectsOf(options)) {
    const peerJob = peers.length > 0 && (await job());
    for (const aliased of [true, false]) {
      const edges = aliased ? 'aliased' : '4x';
      const ours = await timeOurs(draw, `${label}, ${edges}`, { aliased, frames }, untilIdle);
      const row = { Workload: label, Edges: edges };
      for (const [threads, time] of ours.times)
        row[`${threads} thread${threads > 1 ? 's' : ''}`] = milliseconds(time);
      rows.push(row);
      if (peers.length === 0) continue;

      const timePeer = async (peer, settings) => {
        await untilIdle();
        const { time, picture, version } = await peer.time({ ...peerJob, aliased, frames, ...settings });
        await checkAgreement(`${label}, ${edges}, ${peer.name}`, picture, ours.picture);
        versions.add(`${peer.name}: ${version}`);
        return time;
      };
      let fastest = Infinity;
      for (const peer of peers) {
        const time = await timePeer(peer);
        row[peer.name] = milliseconds(time);
        fastest = Math.min(fastest, time);
      }
      const lead = fastest / ours.times.get(CORES);
      if (MAIN.includes(name)) mainLeads.push(lead);
      row.Lead = atLeast(lead, TARGETS.lead);
      if (name !== 'W1') continue;

      // llvmpipe's anisotropic filter is very slow, so W1 is also compared with its cheapest smooth filter.
      const bilinear = await timePeer(peers[0], { bilinear: true });
      bilinearRows.push({
        Workload: label,
        Edges: edges,
        viewport3d: milliseconds(ours.times.get(CORES)),
        'llvmpipe, bilinear': milliseconds(bilinear),
        Lead: atLeast(bilinear / ours.times.get(CORES), TARGETS.bilinearLead),
      });
    }
  }
  return { rows, bilinearRows, mainLeads, versions };
}

export async function run(options) {
  const peers = options.quick ? [] : [await openLlvmpipe(), await openThree()];
  const { rows, bilinearRows, mainLeads, versions } = await measure(peers, options).finally(() =>
    Promise.all(peers.map((peer) => peer.close())),
  );
  if (rows.length === 0) return;
  printTable(rows);
  if (options.quick) return;
  console.log();
  if (bilinearRows.length > 0) {
    printTable(bilinearRows);
    console.log();
  }
  if (mainLeads.length === 2 * MAIN.length)
    console.log(`Geometric mean of W1 to W5's leads: ${atLeast(geometricMean(mainLeads), TARGETS.meanLead)}`);
  console.log(`A lead is over the faster peer, with all ${CORES} cores on each side. The pictures agree.`);
  console.log([...versions].join('\n'));
}
