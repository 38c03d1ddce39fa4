import { availableParallelism } from 'node:os';
import { openLlvmpipe } from '../peers/llvmpipe.js';
import { openThree } from '../peers/three.js';
import { createDrawer, timeDrawer } from '../scenes/viewport.js';
import { WORKLOADS } from '../scenes/workloads.js';
import { checkAgreement } from '../support/agreement.js';
import { atLeast, milliseconds, printTable } from '../support/report.js';
import { geometricMean } from '../support/timing.js';

export const title = 'a moving 1920x1080 frame, against other CPU renderers';
export const workloads = ['W1', 'W2', 'W3', 'W4', 'W5'].map((name) => WORKLOADS[name]);

const TARGETS = { lead: 3, meanLead: 5, twoThreads: 1.7 };
const CORES = availableParallelism();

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

async function measure(peers, workloads, frames) {
  const rows = [];
  const leads = [];
  const versions = new Set();
  for (const workload of workloads) {
    const draw = createDrawer(workload.build());
    for (const aliased of [true, false]) {
      const edges = aliased ? 'aliased' : '4x';
      const label = `${workload.name} ${edges}`;
      const ours = await timeOurs(draw, label, { aliased, frames });
      const row = { Workload: `${workload.name}, ${workload.description}`, Edges: edges };
      for (const [threads, time] of ours.times)
        row[`${threads} thread${threads > 1 ? 's' : ''}`] = milliseconds(time);
      row['Gain from 2'] = atLeast(ours.times.get(1) / ours.times.get(2), TARGETS.twoThreads);
      rows.push(row);
      if (peers.length === 0) continue;

      let fastest = Infinity;
      for (const peer of peers) {
        const { time, picture, version } = await peer.time(workload, { aliased, frames });
        await checkAgreement(`${label}, ${peer.name}`, picture, ours.picture);
        row[peer.name] = milliseconds(time);
        fastest = Math.min(fastest, time);
        versions.add(`${peer.name}: ${version}`);
      }
      leads.push(fastest / ours.times.get(CORES));
      row.Lead = atLeast(leads.at(-1), TARGETS.lead);
    }
  }
  return { rows, leads, versions };
}

export async function run({ workloads, quick, frames }) {
  const peers = quick ? [] : [await openLlvmpipe(), await openThree()];
  const { rows, leads, versions } = await measure(peers, workloads, frames).finally(() =>
    Promise.all(peers.map((peer) => peer.close())),
  );
  printTable(rows);
  if (quick) return;
  console.log(`\nGeometric mean of the leads: ${atLeast(geometricMean(leads), TARGETS.meanLead)}`);
  console.log(`A lead is over the faster peer, with all ${CORES} cores on each side. The pictures agree.`);
  console.log([...versions].join('\n'));
}
