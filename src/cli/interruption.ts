import { runInNewContext } from 'node:vm';
import { say } from './messages.js';

/** The status of a Windows process that Ctrl-C ended, STATUS_CONTROL_C_EXIT. */
const CONTROL_C_EXIT = 0xc000013a | 0;

/** Ends the process as Ctrl-C would, so that a shell's loop stops too. Exit handlers remove the drafts. */
export function stopForInterruption(): void {
  process.off('SIGINT', stopForInterruption);
  say('viewport3d: stopped by SIGINT; no unfinished file is left');
  // Windows has no signals, and there `kill` would end the process before any exit handler ran.
  if (process.platform === 'win32') process.exit(CONTROL_C_EXIT);
  process.kill(process.pid, 'SIGINT');
}

/** Runs long synchronous work so that Ctrl-C can stop it. A signal's listener would run only after the work. */
export function interruptibly<Result>(work: () => Result): Result {
  try {
    return runInNewContext('work()', { work }, { breakOnSigint: true }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') stopForInterruption();
    throw error;
  }
}
