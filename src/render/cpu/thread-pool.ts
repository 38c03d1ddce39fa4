import { clamp } from '../../math/scalars.js';
import type { Heap } from './heap.js';
import type { Kernel } from './kernel.js';
import type { CpuPlatform } from './cpu-backend.js';
import { type Stage, TaskQueue } from './task-queue.js';

/**
 * Each thread takes a few megabytes of the kernel's memory. More threads would only wait for the pixels to be
 * copied.
 */
const MAX_THREADS = 64;
/**
 * The calling thread yields to the event loop after this long. A draw that fits in one display frame is never
 * interrupted.
 */
const SLICE_MS = 15;
/**
 * When it has no task left, the calling thread spins this long for the workers, and then yields to the event loop.
 */
const SPIN_MS = 0.1;
/**
 * Workers take about this long to start. They are started once drawing has taken this long and as much again is
 * expected, or once it has taken twice as long.
 */
const WORTH_WORKERS_MS = 40;
/**
 * Workers are also started after this many stages, which only a series of pictures reaches, and for a frame of this
 * many primitives.
 */
const WORTH_WORKERS_STAGES = 6;
const WORTH_WORKERS_PRIMITIVES = 500_000;
/** A physically based picture of this many pixels takes as long, so workers are started for it too. */
const WORTH_WORKERS_PIXELS = 1_000_000;
/**
 * A thread claims several neighbouring tiles at once, which lessens contention. It must still make many claims, so
 * that all threads finish together.
 */
const [MAX_TILES_AT_ONCE, CLAIMS_PER_THREAD] = [5, 32];

const sleep = () => new Promise((resolve) => setTimeout(resolve, 1));

/** The calling thread and its workers. The calling thread runs tasks too, and never blocks. */
export class ThreadPool {
  readonly tasks: TaskQueue;
  /** Once this signal is aborted, `run` starts no more tasks, and rejects when the threads are idle. */
  signal: AbortSignal | undefined;
  private readonly startWorker: () => () => void;
  private readonly stoppers: (() => void)[] = [];
  private readonly workerCount: number;
  private failure: Error | undefined;
  private busyMs = 0;
  private stages = 0;
  /** The time spent since the event loop last ran, in this draw or earlier draws. */
  private heldMs = 0;
  private pendingYield: Promise<void> | undefined;

  constructor(
    private readonly platform: CpuPlatform,
    module: WebAssembly.Module,
    heap: Heap,
    kernel: Kernel,
    threads: number,
  ) {
    const newWorkspace = () => heap.allocate(kernel.workspaceBytes()).address;
    kernel.attach(newWorkspace());
    this.tasks = new TaskQueue(heap.memory, kernel);
    this.workerCount = Math.min(threads, MAX_THREADS) - 1;
    this.startWorker = () =>
      platform.startWorker({ module, memory: heap.memory, workspace: newWorkspace() }, (cause) => {
        const reason = cause instanceof Error ? cause.message : String(cause);
        this.failure ??= new Error(`A drawing thread died: ${reason}. Try again, or with one thread.`, {
          cause,
        });
      });
  }

  /**
   * Runs `count` tasks. `between` is called on this thread after each of its own tasks, and once more when all are
   * done.
   */
  async run(stage: Stage, count: number, between?: () => void): Promise<void> {
    const share = Math.floor(count / (CLAIMS_PER_THREAD * (this.workerCount + 1)));
    this.tasks.post(stage, count, stage === 'drawTile' ? clamp(share, 1, MAX_TILES_AT_ONCE) : 1);
    this.stages++;
    void this.yieldToEventLoop();
    let before = performance.now();
    let workedAt = before;
    const busyAtStart = this.busyMs;
    let done = 0;
    while (!this.tasks.finished) {
      if (this.failure) throw this.failure;
      if (this.signal?.aborted) this.tasks.cancelWaiting();
      const worked = this.tasks.runNext();
      between?.();
      const now = performance.now();
      if (worked) workedAt = now;
      this.busyMs += now - before;
      this.heldMs += now - before;
      before = now;
      if (worked) this.startWorkerIfWorthwhile((this.busyMs - busyAtStart) * (count / (done += worked) - 1));
      if (this.heldMs > SLICE_MS || now - workedAt > SPIN_MS) {
        await (now - workedAt > SLICE_MS ? sleep() : this.yieldToEventLoop());
        void this.yieldToEventLoop();
        before = performance.now();
      }
    }
    this.signal?.throwIfAborted();
    between?.();
  }

  /** Starts the workers at once for a large frame, so that they are ready by the time the frame is loaded. */
  prepareFor(primitives: number, shadedPixels: number): void {
    if (primitives < WORTH_WORKERS_PRIMITIVES && shadedPixels < WORTH_WORKERS_PIXELS) return;
    while (this.stoppers.length < this.workerCount) this.stoppers.push(this.startWorker());
  }

  stopWorkers(): void {
    for (const stop of this.stoppers) stop();
  }

  /**
   * Resolves when the event loop has run, and resets `heldMs`. It is also called without waiting, to notice the
   * event loop running between draws. Otherwise many quick draws would add up to a needless yield, and a page would
   * miss a frame.
   */
  private yieldToEventLoop(): Promise<void> {
    return (this.pendingYield ??= this.platform.yieldToEventLoop().then(() => {
      this.heldMs = 0;
      this.pendingYield = undefined;
    }));
  }

  private startWorkerIfWorthwhile(expectedMs: number): void {
    if (this.stoppers.length === this.workerCount) return;
    const isSlow = this.busyMs > WORTH_WORKERS_MS * (expectedMs > WORTH_WORKERS_MS ? 1 : 2);
    if (isSlow || this.stages > WORTH_WORKERS_STAGES) {
      this.stoppers.push(this.startWorker());
    }
  }
}
