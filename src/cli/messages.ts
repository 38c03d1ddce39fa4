// What the command prints: results, errors, warnings and progress.
import type { Command } from 'commander';
import { describeProblem, InputError, type Problem } from '../diagnostics/index.js';
import { explainCodeError } from '../node/code/import-code.js';
import { writeToStandardOutput } from '../node/files/standard-output.js';

/** The exit status when an input is wrong or a file cannot be written. */
export const BAD_INPUT = 1;

/** Prints a result on standard output. */
export function print(text: string): Promise<void> {
  return writeToStandardOutput([`${text}\n`]);
}

/** Prints a message on standard error. The console ignores a failure to write, so the work goes on. */
export function say(message: string): void {
  // A progress bar may be on the line, so the line is cleared first. The bar redraws itself below.
  console.error(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${message}`);
}

/** Prints an error, and sets the exit status. */
export function fail(message: string): void {
  say(message);
  process.exitCode = BAD_INPUT;
}

/**
 * The text of an error, starting with its location or else with `subject`. VIEWPORT3D_DEBUG adds the stack
 * trace.
 */
export function describeError(thrown: unknown, subject = 'viewport3d'): string {
  if (process.env.VIEWPORT3D_DEBUG && thrown instanceof Error) return `${subject}: ${thrown.stack}`;
  const error = explainCodeError(thrown);
  if (error instanceof InputError) {
    const isNamed = error.location !== undefined || error.reason.includes(subject);
    return isNamed ? error.message : `${subject}: ${error.message}`;
  }
  const cause = error instanceof Error ? error.message : String(error);
  return `${subject}: unexpected failure: ${cause}\nPlease report it, with what VIEWPORT3D_DEBUG=1 prints.`;
}

/** The text of a warning, starting with its location or else with `subject`. */
export function describeWarning(problem: Problem, subject: string): string {
  return `${problem.location ? '' : `${subject}: `}${describeProblem(problem, 'warning')}`;
}

/** Runs a check of the command line, and reports an InputError from the check as a usage error. */
export function asUsage<Result>(command: Command, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (error instanceof InputError) command.error(`error: ${error.message}`);
    throw error;
  }
}

/** Updates the progress bar. */
export type ShowProgress = (done: number, total: number) => void;

/** Runs a long job with a bar, if standard error is a terminal. */
export async function withProgress(unit: string, job: (show: ShowProgress) => Promise<void>): Promise<void> {
  const bar = process.stderr.isTTY ? await createBar(unit) : undefined;
  try {
    await job((done, total) => {
      if (!bar?.isActive) bar?.start(total, done);
      else bar.update(done);
    });
  } finally {
    bar?.stop();
  }
}

async function createBar(unit: string) {
  const { default: progress } = await import('cli-progress');
  const format = `{bar} {value}/{total} ${unit}, {eta_formatted} left`;
  const options = { format, barsize: 30, linewrap: true, clearOnComplete: true, gracefulExit: false };
  return new progress.SingleBar(options, progress.Presets.shades_classic);
}
