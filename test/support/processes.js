// Other processes, as `ps` sees them. Windows has no ps.
import { execFileSync } from 'node:child_process';

/** Every process that has not ended, with its `pid`, `parent` and resident `bytes`. */
export function runningProcesses() {
  const listing = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,stat=,comm='], { encoding: 'utf8' });
  const rows = listing
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  return rows
    .filter(([, , , state, name]) => !state.startsWith('Z') && name !== 'ps')
    .map(([pid, parent, kibibytes]) => ({
      pid: Number(pid),
      parent: Number(parent),
      bytes: 1024 * kibibytes,
    }));
}

/** The process ids of the children of `pid`, of their children, and so on. */
export function descendantsOf(pid, all = runningProcesses()) {
  return all.flatMap((each) => (each.parent === pid ? [each.pid, ...descendantsOf(each.pid, all)] : []));
}

/** Those of `pids` that are still running. */
export const stillRunning = (pids) =>
  runningProcesses().flatMap(({ pid }) => (pids.includes(pid) ? pid : []));
