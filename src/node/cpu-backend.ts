import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { CpuBackend, type CpuPlatform } from '../render/cpu/cpu-backend.js';
import type { Backend } from '../render/frame/frame.js';
import { packageFile } from './package-files.js';

// This module is two folders deep in the package, both as source and when built.
const KERNEL = packageFile('dist/kernel.wasm');
const PHYSICAL_KERNEL = packageFile('dist/physical-kernel.wasm');
const WORKER = packageFile('dist/node/cpu-worker.js');

/** Node's files, threads and event loop. */
export const nodePlatform: CpuPlatform = {
  batchBytes: 128 << 20,
  // V8 compiles each function on its first call, so compiling synchronously is quicker than handing the work to
  // other threads.
  compileKernel: (isPhysical) =>
    Promise.resolve(new WebAssembly.Module(readFileSync(isPhysical ? PHYSICAL_KERNEL : KERNEL))),
  startWorker(setup, onFailure) {
    // The program's own options, such as loaders and --input-type, are not meant for this thread.
    const worker = new Worker(WORKER, { workerData: setup, execArgv: [] });
    worker.on('error', onFailure).on('exit', (status) => onFailure(`it ended with status ${status}`));
    worker.unref();
    return () => void worker.terminate();
  },
  yieldToEventLoop: () => setImmediate(),
};

const backends = new Map<number, Backend>();

/** The CPU back end for a number of threads, the caller's included. Its threads and memory are reused. */
export function cpuBackend(threads: number): Backend {
  const backend = backends.get(threads) ?? new CpuBackend(nodePlatform, threads);
  backends.set(threads, backend);
  return backend;
}

const IDLE_MS = 3000;
let release: NodeJS.Timeout | undefined;

/**
 * Has the back ends give their memory back soon, unless this is called again first. WebAssembly's memory cannot
 * shrink, so one large picture would otherwise set the size of a server for good.
 */
export function releaseBackendsSoon(): void {
  release ??= setTimeout(() => backends.forEach((backend) => void backend.release?.()), IDLE_MS).unref();
  release.refresh();
}
