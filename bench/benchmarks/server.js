import { execute, nodeCommand } from '../support/processes.js';
import { atMost, FLAT_MEMORY, megabytes, milliseconds, printTable } from '../support/report.js';

export const title = '10,000 requests for a 320x240 PNG in one process, 16 at a time, some abandoned';

export const workloads = ['shared-time', 'shared-text', 'new-text', 'new-texture', 'new-stl', 'new-glb'].map(
  (name) => ({ name }),
);

const [REQUESTS, QUICK_REQUESTS] = [10_000, 2000];
/** In milliseconds, for 99 turns of the event loop in 100. */
const RESPONSIVE = 50;

export async function run({ workloads, quick }) {
  const count = quick ? QUICK_REQUESTS : REQUESTS;
  const command = nodeCommand('processes/serve-renders.js', count, ...workloads.map(({ name }) => name));
  const { seconds, peaks, usualDelay, worstDelay } = JSON.parse(await execute(command));
  printTable([
    {
      'Requests a second': (count / seconds).toFixed(0),
      'Peak memory in each fifth': peaks.map(megabytes).join(', '),
      "Event loop's delay, 99th percentile": milliseconds(usualDelay),
      Longest: milliseconds(worstDelay),
    },
  ]);
  console.log(`\nGrowth in memory, second fifth to last: ${atMost(peaks[4] / peaks[1], FLAT_MEMORY)}`);
  console.log(`Delay against ${RESPONSIVE} ms: ${atMost(usualDelay / RESPONSIVE, 1)}`);
}
