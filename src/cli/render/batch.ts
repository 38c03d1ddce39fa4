import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import { withProgress } from '../messages.js';
import type { Outcome, Settings, Task } from './picture.js';
import type { Job } from './plan.js';
import type { Reporter } from './reporter.js';

const WORKER = new URL('../cli/batch-worker.js', import.meta.url);

/** A worker returns errors as outcomes, so a rejection means that the thread died. The pool starts another. */
function crashOutcome({ input }: Job, { message }: Error): Outcome {
  const wayOut = 'If memory ran out, raise it with NODE_OPTIONS=--max-old-space-size=MEGABYTES.';
  return { error: `${input}: the thread that drew it died: ${message}\n${wayOut}` };
}

/** Draws one picture on each thread. The main thread writes the files, since only it receives Ctrl-C and can remove a draft. */
export async function renderBatch(
  jobs: readonly Job[],
  settings: Settings,
  reporter: Reporter,
): Promise<void> {
  const cores = settings.draw.threads ?? availableParallelism();
  const workers = Math.min(cores, jobs.length);
  const each = { ...settings, draw: { ...settings.draw, threads: Math.floor(cores / workers) } };
  const pool = new Tinypool({ filename: WORKER.href, minThreads: workers, maxThreads: workers });
  const queue = jobs.values();
  let done = 0;
  await withProgress('pictures', async (show) => {
    const takeJobs = async (): Promise<void> => {
      for (const job of queue) {
        const drawn = pool.run({ job, settings: each } satisfies Task) as Promise<Outcome>;
        await reporter.deliver(job, await drawn.catch((cause: unknown) => crashOutcome(job, cause as Error)));
        show(++done, jobs.length);
      }
    };
    // Two jobs are in hand for each worker, so that no worker is idle while its last picture is written.
    await Promise.all(Array.from({ length: 2 * workers }, takeJobs));
  }).finally(() => pool.destroy());
}
