import { cpus } from 'node:os';
import { setTimeout } from 'node:timers/promises';

const WINDOW_MS = 250;
/** The machine is idle if all its programs together keep less than this fraction of one core busy. */
const IDLE_LOAD = 0.15;
const LONGEST_WAIT_MS = 15_000;

const busyMilliseconds = () =>
  cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);

/**
 * Returns a function that resolves once the machine is idle. A browser that has just started or drawn keeps working
 * for a while, and would slow whichever renderer is timed next. On a machine that stays busy, it stops waiting.
 */
export function createIdleWait() {
  let staysBusy = false;
  return async () => {
    for (let waited = WINDOW_MS; !staysBusy; waited += WINDOW_MS) {
      const before = busyMilliseconds();
      await setTimeout(WINDOW_MS);
      if (busyMilliseconds() - before < IDLE_LOAD * WINDOW_MS) return;
      staysBusy = waited >= LONGEST_WAIT_MS;
      if (staysBusy)
        console.log('Other programs keep this machine busy, so the times below are unreliable.\n');
    }
  };
}
