import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { onExit } from 'signal-exit';
import { type Leftover, sendReport, workerSetup } from './protocol.js';

/**
 * Makes sure that `leftover` is removed if the process ends before the returned function is called. A worker is
 * killed with no warning, so its parent does the removing.
 */
export function removeOnExit(leftover: Leftover): () => void {
  const worker = workerSetup();
  // Processes are killed first, since they may still be writing the files.
  if (!worker) return onExit(() => removeLeftovers([leftover]), { alwaysLast: 'path' in leftover });
  const absolute = 'path' in leftover ? { path: resolve(leftover.path) } : leftover;
  sendReport(worker, { added: absolute });
  return () => sendReport(worker, { removed: absolute });
}

/** Kills the processes, and then deletes the files. */
export function removeLeftovers(leftovers: readonly Leftover[]): void {
  for (const leftover of leftovers) if ('pid' in leftover) kill(leftover.pid);
  // On Windows, a process that was just killed may hold its file briefly.
  for (const leftover of leftovers)
    if ('path' in leftover) rmSync(leftover.path, { force: true, recursive: true, maxRetries: 5 });
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // The process has ended already.
  }
}
