// The main thread of a worker process.
import { Worker } from 'node:worker_threads';
import { InputError, type Problem } from '../../diagnostics/index.js';
import { explainCodeError } from '../code/import-code.js';
import { packageFile } from '../package-files.js';
import {
  IDLE,
  type Job,
  KILLED,
  type Reply,
  residentMegabytes,
  type Tasks,
  workerSetup,
} from './protocol.js';

const WATCHDOG = packageFile('dist/node/pool/watchdog.js');

type Outcome = Omit<Reply, 'residentMegabytes'>;

/** Runs the jobs that the parent sends, one at a time. `afterTask` sees each result before it is sent. */
export function serveTasks(tasks: Tasks, afterTask?: (result: unknown) => void): void {
  // A terminal or a service manager signals the whole process group, but only the parent decides when a job ends.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGBREAK']) process.on(signal, () => undefined);
  process.on('disconnect', () => process.exit());
  process.on('uncaughtException', (error) => reply({ ...failureOf(error), isBroken: true }));
  const jobStart = new BigInt64Array(new SharedArrayBuffer(8));
  new Worker(WATCHDOG, { workerData: { setup: workerSetup(), jobStart }, execArgv: [], env: {} }).unref();

  async function runJob(job: Job): Promise<void> {
    Atomics.store(jobStart, 0, process.hrtime.bigint());
    Atomics.notify(jobStart, 0);
    // A job that waits for something that can never happen then ends the process, instead of hanging.
    process.channel?.unref();
    const outcome = await outcomeOf(tasks, job).catch(failureOf);
    process.channel?.ref();
    if (Atomics.exchange(jobStart, 0, IDLE) === KILLED) return;
    if (!outcome.error) afterTask?.(outcome.result);
    reply(outcome);
  }
  process.on('message', (job: Job) => void runJob(job));
  reply({});
}

function reply(outcome: Outcome): void {
  // Sending fails only if the parent has ended, and the callback keeps that failure quiet.
  process.send?.({ ...outcome, residentMegabytes: residentMegabytes() }, undefined, {}, () => undefined);
}

async function outcomeOf(tasks: Tasks, { task, args, directory }: Job): Promise<Outcome> {
  if (directory !== process.cwd()) process.chdir(directory);
  return { result: await tasks[task](...(args as never[])) };
}

function failureOf(thrown: unknown): Outcome {
  const error = explainCodeError(thrown);
  if (error instanceof InputError) return { error, problem: plainProblem(error) };
  return { error: error instanceof Error ? error : new Error(String(error)) };
}

/** A problem's own fields. The channel would drop them if the problem were an Error. */
export function plainProblem({ reason, wayOut, location }: Problem): Problem {
  return { reason, wayOut, location: location && { ...location, lineText: location.lineText } };
}
