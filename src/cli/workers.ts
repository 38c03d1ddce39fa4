// Runs the command's tasks in worker processes: for batches, for --timeout, and so that Ctrl-C can stop a film.
import type { IOType } from 'node:child_process';
import { extname } from 'node:path';
import type { Option } from 'commander';
import { packageFile } from '../node/package-files.js';
import type { WorkerPool } from '../node/pool/worker-pool.js';
import { positive } from '../pipeline/options.js';
import { onInterruption } from './interruption.js';
import { asNumber, checked } from './shared-options.js';
import type { CommandTasks } from './tasks.js';

/** The flags that decide how workers run. */
export interface WorkerFlags {
  readonly timeout?: number;
  readonly code?: string;
}

interface WorkerSettings extends WorkerFlags {
  readonly count?: number;
  /** The tasks print nothing, so Node's own report of a crash can be kept out of the command's messages. */
  readonly isQuiet?: boolean;
}

/** The option --timeout. */
export function timeoutOption(heading = 'Scene:'): Option {
  return checked(
    '--timeout <seconds>',
    'give up on an input that takes longer (default: never)',
    { ...positive, expected: 'a number of seconds above 0' },
    asNumber,
  ).helpGroup(heading);
}

/** Runs a task of tasks.ts in a worker. `subject` names its input in errors. */
export type RunTask = <Name extends keyof CommandTasks>(
  task: Name,
  args: Parameters<CommandTasks[Name]>,
  subject: string,
) => Promise<Awaited<ReturnType<CommandTasks[Name]>>>;

/** Workers share the standard streams, and the descriptors that a shell's `<(...)` puts on the command line. */
function sharedDescriptors(isQuiet: boolean): IOType[] {
  const named = process.argv.flatMap((text) => /\/fd\/(\d{1,3})$/.exec(text)?.[1] ?? []).map(Number);
  const shared = [0, 1, 2, ...named];
  return Array.from({ length: Math.max(...shared) + 1 }, (_, descriptor) =>
    descriptor === 2 && isQuiet ? 'pipe' : shared.includes(descriptor) ? 'inherit' : 'ignore',
  );
}

/** Calls `use` with workers that end when it does. */
export async function withWorkers<Result>(
  { timeout, code, count = 1, isQuiet = false }: WorkerSettings,
  use: (run: RunTask) => Promise<Result>,
): Promise<Result> {
  const { WorkerPool } = await import('../node/pool/worker-pool.js');
  const pool: WorkerPool<CommandTasks> = new WorkerPool({
    module: packageFile('dist/cli/main.js'),
    // main.ts chooses the build and its code cache by these arguments.
    args: code ? ['--code'] : [...new Set(process.argv.slice(2).map(extname))].slice(0, 4),
    execArgv: process.execArgv,
    stdio: sharedDescriptors(isQuiet),
    size: count,
    timeout,
  });
  const stopping = new AbortController();
  const stopListening = onInterruption(() => (stopping.abort(), pool.close()));
  // After a signal, nothing more is reported or written while the workers are killed.
  const pauseIfStopping = () => stopping.signal.aborted && new Promise(() => undefined);
  try {
    return await use((task, args, subject) => pool.run(task, args, { subject }).finally(pauseIfStopping));
  } finally {
    await pool.close();
    await pauseIfStopping();
    stopListening();
  }
}

/** Runs one task in a worker of its own. */
export function runInWorker<Name extends keyof CommandTasks>(
  task: Name,
  args: Parameters<CommandTasks[Name]>,
  subject: string,
  flags: WorkerFlags,
): Promise<Awaited<ReturnType<CommandTasks[Name]>>> {
  return withWorkers(flags, (run) => run(task, args, subject));
}
