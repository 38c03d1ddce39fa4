import { fork } from 'node:child_process';
import { once } from 'node:events';

const HEAP_MEGABYTES = 1500;

/** Runs cases one at a time in another process, and starts a new one after a case has ended it. */
export class Trials {
  #child;

  /** A case that takes longer than `seconds` counts as hanging. */
  constructor(seconds) {
    this.seconds = seconds;
  }

  /** Gives the names of the subjects. */
  async start() {
    this.#child = fork(new URL('trial.js', import.meta.url), {
      execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`],
    });
    const [subjects] = await once(this.#child, 'message');
    return subjects;
  }

  /** Leaves the case's files in `folder`. Gives its `refusal` and its `fault`, either of which may be absent. */
  async run(subject, seed, folder) {
    if (!this.#child.connected) await this.start();
    const child = this.#child;
    const timer = setTimeout(() => child.kill('SIGKILL'), 1000 * this.seconds);
    const outcome = await new Promise((resolve) => {
      child.once('message', resolve);
      child.once('close', (status, signal) =>
        resolve({
          fault: signal === 'SIGKILL' ? 'it hangs' : `it ends the process with ${signal ?? status}`,
        }),
      );
      child.send({ subject, seed, folder });
    });
    clearTimeout(timer);
    child.removeAllListeners();
    return outcome;
  }

  stop() {
    this.#child.kill();
  }
}
