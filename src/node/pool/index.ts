// The public pool. The code that starts processes loads when the first pool is made.
import { InputError, type Problem } from '../../diagnostics/index.js';
import { checkOptions } from '../../pipeline/options.js';
import { pathFrom } from '../files/path-from.js';
import { packageFile } from '../package-files.js';
import { Picture } from '../picture.js';
import {
  defaultSize,
  jobOptionsFrom,
  megabytesFrom,
  POOL_OPTIONS,
  type PoolOptions,
  type PoolRenderOptions,
} from './options.js';
import type { RenderTasks } from './render-worker.js';
import type { WorkerPool } from './worker-pool.js';

const DEFAULT_TIMEOUT_SECONDS = 30;
/** A model with five 4k maps takes 1,100 MB in a large picture. */
const DEFAULT_MEGABYTES = 2048;
/** A worker that draws small files settles below this. */
const KEPT_MEGABYTES = 256;

/** A picture from a pool. The scene stays in the worker, so its warnings come with the picture. */
export class PoolPicture extends Picture {
  constructor(
    width: number,
    height: number,
    data: Uint8Array,
    dpi: number | undefined,
    /** What was left out of the scene or assumed about it, as in `Scene.warnings`. */
    readonly warnings: readonly Problem[],
  ) {
    super(width, height, data, dpi);
  }
}

/** A job's limit on memory follows the pool's bound, so raising the limit alone would only get the job killed. */
function withPoolAdvice(error: unknown): unknown {
  if (!(error instanceof InputError && error.wayOut?.includes('limits.memory'))) return error;
  const wayOut = "If that is intended, raise createPool's option memory, which is in megabytes.";
  return new InputError(error.reason, { location: error.location, wayOut });
}

/** Worker processes that load and draw files within bounds of time and memory. `createPool` makes one. */
export class Pool {
  /** How many jobs run at once. */
  readonly size: number;
  private readonly memory: number;
  private readonly workers: Promise<WorkerPool<RenderTasks>>;
  private readonly jobs = new Set<Promise<unknown>>();
  private closing: Promise<void> | undefined;

  constructor(options: PoolOptions = {}) {
    checkOptions(options, POOL_OPTIONS);
    const memory = megabytesFrom(options.memory ?? DEFAULT_MEGABYTES);
    const { timeout = DEFAULT_TIMEOUT_SECONDS, size = defaultSize(memory) } = options;
    this.size = size;
    this.memory = memory;
    const module = packageFile('dist/node/pool/render-worker.js');
    const keptMemory = Math.min(KEPT_MEGABYTES, 0.75 * memory);
    // Warming up and a larger first heap spend memory on speed, which a small bound cannot spare.
    const hasRoom = keptMemory === KEPT_MEGABYTES;
    const warmUpTask = hasRoom ? 'warmUp' : undefined;
    // V8 collects garbage sooner when it knows the bound, and pauses small jobs less often with a larger first heap.
    const execArgv = [
      `--max-old-space-size=${Math.ceil(memory)}`,
      ...(hasRoom ? ['--initial-old-space-size=64'] : []),
    ];
    this.workers = import('./worker-pool.js').then(
      ({ WorkerPool }) => new WorkerPool({ module, execArgv, size, timeout, memory, keptMemory, warmUpTask }),
    );
  }

  /**
   * Loads and draws a file in the first worker that is free. Rejects with an InputError for a bad file, a BoundError
   * for a job past its bounds, and a plain Error if the worker crashed or was killed.
   */
  async render(file: string | URL, options: PoolRenderOptions = {}): Promise<PoolPicture> {
    if (this.closing)
      throw new InputError('the pool is closed', { wayOut: 'Make another with createPool().' });
    const path = pathFrom(file);
    const jobOptions = jobOptionsFrom(options, this.memory, this.size);
    const context = { subject: path, signal: options.signal, directory: process.cwd() };
    const job = this.workers.then((workers) => workers.run('render', [path, jobOptions], context));
    this.jobs.add(job);
    const { width, height, data, dpi, warnings } = await job
      .catch((error: unknown) => {
        throw options.limits?.memory === undefined ? withPoolAdvice(error) : error;
      })
      .finally(() => this.jobs.delete(job));
    // The pixels arrive as a view of the whole message, and are copied so that they start their own buffer.
    return new PoolPicture(width, height, new Uint8Array(data), dpi, warnings);
  }

  /** Refuses new jobs, waits for those that were given, and then ends the workers. */
  close(): Promise<void> {
    return (this.closing ??= Promise.allSettled(this.jobs).then(async () => (await this.workers).close()));
  }
}

/**
 * Starts worker processes for drawing files that you do not trust. An idle pool does not keep the process alive.
 * @example await (await createPool({ size: 1, timeout: 30 }).render('part.stl', { size: '256x256' })).save('part.png')
 */
export function createPool(options?: PoolOptions): Pool {
  return new Pool(options);
}
