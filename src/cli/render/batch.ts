// Shares the jobs of one command among workers. A job that fails, even by killing its worker, fails alone.
import { availableParallelism } from 'node:os';
import type { FrameOptions } from '../../node/film/frames.js';
import { describeError, withProgress } from '../messages.js';
import { withWorkers, type WorkerFlags } from '../workers.js';
import type { Outcome, Settings } from './picture.js';
import type { Job } from './plan.js';
import type { Reporter } from './reporter.js';

function outcomeOf(job: Job, task: Promise<Outcome>): Promise<Outcome> {
  return task.catch((error: unknown) => ({ error: describeError(error, job.input) }));
}

/** Draws one picture in each worker. This process writes the files, since only it knows all that the jobs have read. */
export async function renderPictures(
  jobs: readonly Job[],
  settings: Settings,
  flags: WorkerFlags,
  reporter: Reporter,
): Promise<void> {
  const cores = settings.draw.threads ?? availableParallelism();
  // The application's code may keep state from one input to the next.
  const count = Math.max(1, flags.code ? 1 : Math.min(cores, jobs.length));
  const each = { ...settings, draw: { ...settings.draw, threads: Math.floor(cores / count) } };
  const queue = jobs.values();
  let done = 0;
  await withProgress('pictures', (show) =>
    withWorkers({ ...flags, count, isQuiet: !flags.code }, async (run) => {
      const takeJobs = async (): Promise<void> => {
        for (const job of queue) {
          await reporter.deliver(job, await outcomeOf(job, run('picture', [job, each], job.input)));
          if (jobs.length > 1) show(++done, jobs.length);
        }
      };
      // Two jobs are queued for each worker, so that no worker is idle while its last picture is written.
      await Promise.all(Array.from({ length: 2 * count }, takeJobs));
    }),
  );
}

/** Makes the films one after another, since one film already keeps every thread busy. */
export function renderFilms(
  jobs: readonly Job[],
  settings: Settings,
  film: FrameOptions,
  flags: WorkerFlags,
  reporter: Reporter,
): Promise<void> {
  return withWorkers(flags, async (run) => {
    for (const job of jobs) {
      const task = run('film', [job, settings, film, reporter.filesRead], job.input);
      await reporter.deliver(job, await outcomeOf(job, task));
    }
  });
}
