import { describeProblem, InputError, type Problem } from '../diagnostics/index.js';
import { writeToStandardOutput } from '../node/files/standard-output.js';

export const BAD_INPUT = 1;

/** A result, on standard output. */
export function print(text: string): Promise<void> {
  return writeToStandardOutput([`${text}\n`]);
}

/** A message, on standard error. The console passes over a failure to write it, so the work goes on. */
export function say(message: string): void {
  // A progress bar may be on the line; it draws itself again below.
  console.error(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${message}`);
}

export function fail(message: string): void {
  say(message);
  process.exitCode = BAD_INPUT;
}

/** Starts with the place in the file, or else with `subject`. It has no stack trace unless VIEWPORT3D_DEBUG is set. */
export function describeError(error: unknown, subject = 'viewport3d'): string {
  if (process.env.VIEWPORT3D_DEBUG && error instanceof Error) return `${subject}: ${error.stack}`;
  if (error instanceof InputError) {
    const isNamed = error.location !== undefined || error.reason.includes(subject);
    return isNamed ? error.message : `${subject}: ${error.message}`;
  }
  const cause = error instanceof Error ? error.message : String(error);
  return `${subject}: unexpected failure: ${cause}\nPlease report it, with what VIEWPORT3D_DEBUG=1 prints.`;
}

export function describeWarning(problem: Problem, subject: string): string {
  return `${problem.location ? '' : `${subject}: `}${describeProblem(problem, 'warning')}`;
}
