import type { Backend } from '../../render/frame/frame.js';

/** The back ends that a page tries, in order. Each function gives undefined if its back end is not available. */
const STARTERS = {
  async gpu(): Promise<Backend | undefined> {
    try {
      if (!('gpu' in navigator && (await navigator.gpu.requestAdapter()))) return undefined;
      const { GpuBackend } = await import('../../render/gpu/gpu-backend.js');
      return await GpuBackend.start(navigator.gpu);
    } catch {
      return undefined;
    }
  },
  async cpu(): Promise<Backend> {
    const { compileKernel, WebCpuBackend } = await import('./cpu.js');
    // This starts the download early. If it fails, the first draw tries again and reports the error.
    compileKernel().catch(() => undefined);
    return new WebCpuBackend();
  },
};

/** The name of a back end that a page can use. */
export type BackendName = keyof typeof STARTERS;

const NAMES = Object.keys(STARTERS) as BackendName[];

/** Whether WebGPU runs on a real GPU. An adapter that runs in software is slower than the CPU back end. */
async function hasHardwareGpu(): Promise<boolean> {
  try {
    const info = (await navigator.gpu.requestAdapter())?.info;
    if (!info || info.isFallbackAdapter) return false;
    return !/swiftshader|llvmpipe|lavapipe|software|basic render|warp/i.test(
      `${info.architecture} ${info.description}`,
    );
  } catch {
    return false;
  }
}

/** The delay before unused back ends are released, so that a page that swaps one element for another keeps them. */
const LINGER_MS = 1000;

/** A user of the back ends. `onLost` is called when the pictures that a back end presented are gone. */
interface Client {
  readonly onLost: () => void;
}

/** Starts each back end when it is first needed, and releases them all when the last client has left. */
export class SharedBackends {
  private readonly started = new Map<BackendName, Promise<Backend | undefined>>();
  private readonly clients = new Set<Client>();
  private fastest: Promise<BackendName> | undefined;
  private releaseTimer: number | undefined;

  /** The first available back end from `wanted` on, leaving out those in `skipped`. The default is the fastest. */
  async first(
    wanted?: BackendName,
    skipped?: ReadonlySet<BackendName>,
  ): Promise<{ name: BackendName; backend: Backend } | undefined> {
    wanted ??= await (this.fastest ??= hasHardwareGpu().then((has) => (has ? 'gpu' : 'cpu')));
    for (const name of NAMES.slice(NAMES.indexOf(wanted))) {
      const backend = !skipped?.has(name) && (await (this.started.get(name) ?? this.start(name)));
      if (backend) return { name, backend };
    }
    return undefined;
  }

  join(client: Client): void {
    this.clients.add(client);
    clearTimeout(this.releaseTimer);
  }

  leave(client: Client): void {
    this.clients.delete(client);
    if (this.clients.size === 0) this.releaseTimer = window.setTimeout(() => void this.release(), LINGER_MS);
  }

  private start(name: BackendName): Promise<Backend | undefined> {
    const starting = STARTERS[name]();
    this.started.set(name, starting);
    starting.then(
      (backend) =>
        backend?.addEventListener?.('lost', () => this.clients.forEach((client) => client.onLost())),
      // A download that failed is tried again.
      () => this.started.delete(name),
    );
    return starting;
  }

  private async release(): Promise<void> {
    for (const starting of this.started.values()) await (await starting.catch(() => undefined))?.release?.();
  }
}
