import { runInNewContext } from 'node:vm';
import { say } from './messages.js';

/** Ends by the signal itself, so that a shell's loop stops too. Drafts of files remove themselves. */
export function stopForInterruption(): void {
  process.off('SIGINT', stopForInterruption);
  say('viewport3d: stopped by SIGINT; no unfinished file is left');
  process.kill(process.pid, 'SIGINT');
}

/** Ctrl-C is heard only when the event loop turns. This lets it break into work that holds the loop for long. */
export function interruptibly<Result>(work: () => Result): Result {
  try {
    return runInNewContext('work()', { work }, { breakOnSigint: true }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') stopForInterruption();
    throw error;
  }
}
