// A thread in each worker process. It kills the process when a job passes its bounds or the parent has ended, whatever
// the main thread is doing. Resident memory is measured, so WebAssembly, libvips and Skia all count.
import { workerData } from 'node:worker_threads';
import { type Bounds, IDLE, KILLED, residentMegabytes, sendReport, type WorkerSetup } from './protocol.js';

/** A job can fill a few tens of megabytes between two checks. */
const CHECK_INTERVAL_MS = 10;
const IDLE_CHECK_INTERVAL_MS = 500;

const { setup, jobStart } = workerData as { setup: WorkerSetup; jobStart: BigInt64Array };

function exceededBound(start: bigint): keyof Bounds | undefined {
  const { timeout = Infinity, memory = Infinity } = setup;
  if (residentMegabytes() > memory) return 'memory';
  return Number(process.hrtime.bigint() - start) / 1e9 > timeout ? 'timeout' : undefined;
}

/** An orphan is given a new parent. Windows does not do that, but there Node ends a process's children with it. */
const isOrphan = (): boolean => process.platform !== 'win32' && process.ppid !== setup.parentPid;

try {
  while (!isOrphan()) {
    const start = Atomics.load(jobStart, 0);
    const exceeded = start === IDLE ? undefined : exceededBound(start);
    // The exchange fails if the job has just finished, so that the next job is never blamed.
    if (exceeded && Atomics.compareExchange(jobStart, 0, start, KILLED) === start) {
      sendReport(setup, { exceeded });
      break;
    }
    Atomics.wait(jobStart, 0, start, start === IDLE ? IDLE_CHECK_INTERVAL_MS : CHECK_INTERVAL_MS);
  }
} finally {
  process.kill(process.pid, 'SIGKILL');
}
