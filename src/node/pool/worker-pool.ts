// Queues jobs for worker processes, and replaces the workers that end. Threads would not do: a thread's limits leave
// out native memory, a thread cannot be stopped inside native code, and a crash there ends the whole process.
import { addAbortListener, once, setMaxListeners } from 'node:events';
import { createPool, type Pool } from 'generic-pool';
import type { Job, Tasks } from './protocol.js';
import { type WorkerOptions, WorkerProcess } from './worker-process.js';

/** The options of a `WorkerPool`. */
export interface WorkerPoolOptions extends WorkerOptions {
  readonly size: number;
  /** A worker that holds more megabytes than this after a job is replaced, which returns its memory to the system. */
  readonly keptMemory?: number;
  /** A task that a new worker is given with the numbers 0, 1 and so on, until it returns false or a job is waiting. */
  readonly warmUpTask?: string;
}

/** What a job is about, and how to stop it. */
export interface JobOptions {
  /** Names the input in errors. */
  readonly subject: string;
  readonly signal?: AbortSignal;
  /** Where relative paths start. */
  readonly directory?: string;
}

type ResultOf<Task extends Tasks[string]> = Awaited<ReturnType<Task>>;

/** Runs the tasks `Offered` in `size` worker processes, which start at once. */
export class WorkerPool<Offered extends Tasks> {
  private readonly workers = new Set<WorkerProcess>();
  /** A failure to start is handed to a job, which reports it. The library would otherwise retry for ever. */
  private readonly pool: Pool<WorkerProcess | Error>;
  private isClosed = false;

  constructor(private readonly options: WorkerPoolOptions) {
    this.pool = createPool<WorkerProcess | Error>(
      {
        create: () => this.startWorker().catch((error: unknown) => error as Error),
        destroy: (worker) => (worker instanceof Error ? Promise.resolve() : worker.kill()),
        validate: (worker) => Promise.resolve(worker instanceof Error || !worker.hasEnded),
      },
      { min: options.size, max: options.size, testOnBorrow: true, fifo: false },
    );
  }

  /** Runs a task in the first worker that is free. Aborting rejects at once, and kills the worker if it has begun. */
  async run<Name extends keyof Offered & string>(
    task: Name,
    args: Parameters<Offered[Name]>,
    { subject, signal, directory = process.cwd() }: JobOptions,
  ): Promise<ResultOf<Offered[Name]>> {
    signal?.throwIfAborted();
    // Workers do not keep the process alive, so each job does.
    const keepAlive = setInterval(() => undefined, 2 ** 30);
    const job = new AbortController();
    // A server gives one signal to all its jobs, and Node would warn of a leak at the eleventh.
    if (signal) setMaxListeners(0, signal);
    const listener = signal && addAbortListener(signal, () => job.abort(signal.reason));
    try {
      const result = await Promise.race([
        this.runInWorker({ task, args, directory }, subject, job.signal),
        once(job.signal, 'abort').then(() => job.signal.throwIfAborted()),
      ]);
      return result as ResultOf<Offered[Name]>;
    } finally {
      clearInterval(keepAlive);
      listener?.[Symbol.dispose]();
    }
  }

  /** Kills every worker, and resolves when they and their leftovers are gone. Jobs that are waiting fail. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.workers].map((worker) => worker.kill()));
  }

  private async startWorker(): Promise<WorkerProcess> {
    if (this.isClosed) throw new Error('the pool is closed');
    const worker = new WorkerProcess(this.options);
    this.workers.add(worker);
    void worker.ended.then(() => this.workers.delete(worker));
    await worker.untilReady();
    // A worker that is killed or crashes here is replaced when it is next needed.
    await this.warmUp(worker).catch(() => undefined);
    return worker;
  }

  private async warmUp(worker: WorkerProcess): Promise<void> {
    const { warmUpTask: task } = this.options;
    for (let step = 0; task && this.pool.pending === 0; step++)
      if (!(await worker.run({ task, args: [step], directory: process.cwd() }, task))) return;
  }

  private async runInWorker(job: Job, subject: string, signal: AbortSignal): Promise<unknown> {
    const { keptMemory = Infinity } = this.options;
    const worker = await this.pool.acquire();
    try {
      if (worker instanceof Error) throw worker;
      signal.throwIfAborted();
      signal.addEventListener('abort', () => void worker.kill());
      return await worker.run(job, subject);
    } finally {
      const isReusable =
        !(worker instanceof Error) && !worker.hasEnded && worker.residentMegabytes <= keptMemory;
      void (isReusable ? this.pool.release(worker) : this.pool.destroy(worker));
    }
  }
}
