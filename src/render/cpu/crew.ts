import { clamp } from '../../math/scalars.js';
import type { Heap } from './heap.js';
import type { Kernel } from './kernel.js';
import type { CpuPlatform } from './platform.js';
import { type Stage, TaskBoard } from './task-board.js';

/** Each takes a few megabytes of the kernel's memory, and more would only wait for the pixels to be copied. */
const MOST_THREADS = 64;
/** The longest that drawing holds the event loop, but for a single task. What could make a page's frame is not cut. */
const SLICE_MS = 15;
/** Waiting longer than this for the workers to finish, it leaves the thread to the event loop. */
const SPIN_MS = 0.1;
/** Workers take about this long to start, so they are of use only if more drawing than this is to come. */
const WORTH_WORKERS_MS = 40;
/** More is taken to be coming after twice that, or after this many stages, which only a run of pictures reaches. */
const WORTH_WORKERS_STAGES = 6;
const WORTH_WORKERS_PRIMITIVES = 500_000;
/** Threads that take neighbouring tiles together get in each other's way less, but need enough turns to end together. */
const [MOST_TILES_AT_ONCE, TURNS_PER_THREAD] = [5, 32];

const sleep = () => new Promise((resolve) => setTimeout(resolve, 1));

/** The calling thread and its workers. The caller works too, and never blocks. */
export class Crew {
  readonly board: TaskBoard;
  /** Once it is aborted, `run` begins no more tasks, and rejects when the threads are idle. */
  signal: AbortSignal | undefined;
  readonly #platform: CpuPlatform;
  readonly #startWorker: () => () => void;
  readonly #stoppers: (() => void)[] = [];
  readonly #workerCount: number;
  #death: Error | undefined;
  #busyMs = 0;
  #stages = 0;
  /** Time spent since the event loop last took a turn, in this draw or earlier ones. */
  #heldMs = 0;
  #turn: Promise<void> | undefined;

  constructor(
    platform: CpuPlatform,
    module: WebAssembly.Module,
    heap: Heap,
    kernel: Kernel,
    threads: number,
  ) {
    const newWorkspace = () => heap.allocate(kernel.workspaceBytes()).address;
    kernel.attach(newWorkspace());
    this.board = new TaskBoard(heap.memory, kernel);
    this.#platform = platform;
    this.#workerCount = Math.min(threads, MOST_THREADS) - 1;
    this.#startWorker = () =>
      platform.startWorker({ module, memory: heap.memory, workspace: newWorkspace() }, (cause) => {
        const reason = cause instanceof Error ? cause.message : String(cause);
        this.#death ??= new Error(`A drawing thread died: ${reason}. Try again, or with one thread.`, {
          cause,
        });
      });
  }

  /** Does `count` tasks. `between` runs on this thread after each of its own, and once all are done. */
  async run(stage: Stage, count: number, between?: () => void): Promise<void> {
    const share = Math.floor(count / (TURNS_PER_THREAD * (this.#workerCount + 1)));
    this.board.post(stage, count, stage === 'drawTile' ? clamp(share, 1, MOST_TILES_AT_ONCE) : 1);
    this.#stages++;
    void this.#nextTurn();
    let before = performance.now();
    let workedAt = before;
    const busyAtStart = this.#busyMs;
    let done = 0;
    while (!this.board.finished) {
      if (this.#death) throw this.#death;
      if (this.signal?.aborted) this.board.withdraw();
      const worked = this.board.runNext();
      between?.();
      const now = performance.now();
      if (worked) workedAt = now;
      this.#busyMs += now - before;
      this.#heldMs += now - before;
      before = now;
      if (worked) this.#hireIfWorthwhile((this.#busyMs - busyAtStart) * (count / (done += worked) - 1));
      if (this.#heldMs > SLICE_MS || now - workedAt > SPIN_MS) {
        await (now - workedAt > SLICE_MS ? sleep() : this.#nextTurn());
        void this.#nextTurn();
        before = performance.now();
      }
    }
    this.signal?.throwIfAborted();
    between?.();
  }

  /** Starts the workers now if a frame is large, so that they are ready by the time it is loaded. */
  expect(primitives: number): void {
    if (primitives < WORTH_WORKERS_PRIMITIVES) return;
    while (this.#stoppers.length < this.#workerCount) this.#stoppers.push(this.#startWorker());
  }

  dismiss(): void {
    for (const stop of this.#stoppers) stop();
  }

  /** Notices turns between draws too. A page would otherwise miss a frame whenever quick draws added up to a slice. */
  #nextTurn(): Promise<void> {
    return (this.#turn ??= this.#platform.nextTurn().then(() => {
      this.#heldMs = 0;
      this.#turn = undefined;
    }));
  }

  #hireIfWorthwhile(expectedMs: number): void {
    if (this.#stoppers.length === this.#workerCount) return;
    const isSlow = this.#busyMs > WORTH_WORKERS_MS * (expectedMs > WORTH_WORKERS_MS ? 1 : 2);
    if (isSlow || this.#stages > WORTH_WORKERS_STAGES) {
      this.#stoppers.push(this.#startWorker());
    }
  }
}
