import { CpuBackend, type CpuPlatform } from '../../render/cpu/cpu-backend.js';
import { fetchPackageFile } from './embedded-files.js';

/** More threads would only take cores from the rest of the page. */
const MAX_THREADS = 8;

/** A cache of the compiled kernels. */
const kernels = new Map<boolean, Promise<WebAssembly.Module>>();

async function fetchKernel(isPhysical: boolean): Promise<WebAssembly.Module> {
  try {
    // Bundlers find the files by the exact form of these `new URL` expressions.
    const bytes = isPhysical
      ? fetchPackageFile(new URL('../physical-kernel.wasm', import.meta.url), 'physical-kernel.wasm')
      : fetchPackageFile(new URL('../kernel.wasm', import.meta.url), 'kernel.wasm');
    return await WebAssembly.compile(await bytes);
  } catch (cause) {
    kernels.delete(isPhysical);
    throw new Error(`The renderer could not be loaded: ${(cause as Error).message}`, { cause });
  }
}

/** Fetches and compiles one of the two kernels, once. */
export function compileKernel(isPhysical = false): Promise<WebAssembly.Module> {
  const kernel = kernels.get(isPhysical) ?? fetchKernel(isPhysical);
  kernels.set(isPhysical, kernel);
  return kernel;
}

function newWorker(): Worker | undefined {
  try {
    return new Worker(new URL('../browser/cpu-worker.js', import.meta.url), { type: 'module' });
  } catch {
    // The package is on another origin. The calling thread does the tasks that no worker takes.
    return undefined;
  }
}

/** The CPU back end, with threads if the page allows shared memory. */
export class WebCpuBackend extends CpuBackend {
  constructor() {
    // WebKitGTK has no SharedArrayBuffer even in an isolated page, and then cannot send memory to a worker.
    const canShare = crossOriginIsolated && typeof SharedArrayBuffer !== 'undefined';
    super(webPlatform, canShare ? Math.min(navigator.hardwareConcurrency, MAX_THREADS) : 1);
  }
}

const webPlatform: CpuPlatform = {
  batchBytes: 64 << 20,
  compileKernel,
  startWorker(setup, onFailure) {
    const worker = newWorker();
    if (worker) {
      // A worker that the page's policy blocks has claimed no task, so only errors after its first message count.
      worker.onmessage = () => (worker.onerror = ({ message }) => onFailure(message));
      worker.postMessage(setup);
    }
    return () => worker?.terminate();
  },
  yieldToEventLoop: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve();
      };
      port2.postMessage(0);
    }),
};
