import type { Kernel } from './kernel.js';
import { DRAW_COLUMNS, HEAP_START, TASK_QUEUE } from './records.js';

// The queue's words in shared memory. Task numbers keep rising from one stage to the next, so a thread that wakes
// late cannot claim a stale task. The words that every thread writes have cache lines to themselves.
const END = TASK_QUEUE / 4;
const FIRST = END + 1;
const STAGE = END + 2;
const AT_ONCE = END + 3;
const NEXT = END + 16;
const UNFINISHED = END + 32;
const TILES_DONE_BY_ROW = END + 48;

/**
 * Waking a thread takes longer than the pause between two stages, so a worker polls for a short time before it sleeps.
 * If the same pause was brief last time, as it is between the frames of a film, the worker polls for longer.
 */
const [SHORT_POLL_MS, LONG_POLL_MS] = [0.25, 1.5];

const STAGES = ['binJob', 'drawTile'] as const;
/** The kernel function that a stage calls for each task. */
export type Stage = (typeof STAGES)[number];

/** One thread's handle on the lock-free queue of tasks that all threads share. */
export class TaskQueue {
  private readonly words: Int32Array;

  constructor(
    memory: WebAssembly.Memory,
    private readonly kernel: Kernel,
  ) {
    this.words = new Int32Array(memory.buffer, 0, HEAP_START / 4);
  }

  get finished(): boolean {
    return Atomics.load(this.words, UNFINISHED) === 0;
  }

  /**
   * Queues `count` calls of a kernel function, which threads claim `atOnce` at a time. The previous stage must have
   * finished.
   */
  post(stage: Stage, count: number, atOnce: number): void {
    const words = this.words;
    words.fill(0, TILES_DONE_BY_ROW);
    words[FIRST] = words[END];
    words[STAGE] = STAGES.indexOf(stage);
    words[AT_ONCE] = atOnce;
    words[UNFINISHED] = count;
    Atomics.add(words, END, count);
    Atomics.notify(words, END, Math.max(0, count - 1));
  }

  /** Cancels the tasks that no thread has claimed. */
  cancelWaiting(): void {
    const words = this.words;
    Atomics.sub(words, UNFINISHED, words[END] - Atomics.exchange(words, NEXT, words[END]));
  }

  isRowDrawn(row: number): boolean {
    return Atomics.load(this.words, TILES_DONE_BY_ROW + row) === this.words[DRAW_COLUMNS / 4];
  }

  /** Claims and runs the next tasks, if any are left, and returns how many. */
  runNext(): number {
    const words = this.words;
    let task: number;
    let count: number;
    do {
      task = Atomics.load(words, NEXT);
      count = Math.min((Atomics.load(words, END) - task) | 0, words[AT_ONCE]);
      if (count === 0) return 0;
    } while (Atomics.compareExchange(words, NEXT, task, task + count) !== task);

    const first = (task - words[FIRST]) | 0;
    for (let index = first; index < first + count; index++) {
      if (STAGES[words[STAGE]] === 'binJob') {
        this.kernel.binJob(index);
      } else {
        this.kernel.drawTile(index);
        Atomics.add(words, TILES_DONE_BY_ROW + Math.floor(index / words[DRAW_COLUMNS / 4]), 1);
      }
    }
    Atomics.sub(words, UNFINISHED, count);
    return count;
  }

  /** Runs tasks for ever, blocking while there are none. Only worker threads may call this. */
  serve(): never {
    const words = this.words;
    const pausesAfter = STAGES.map(() => Infinity);
    for (;;) {
      const end = Atomics.load(words, END);
      while (this.runNext());
      if (Atomics.load(words, END) !== end) continue;
      const stage = words[STAGE];
      const idleAt = performance.now();
      const sleepAt = idleAt + (pausesAfter[stage] < LONG_POLL_MS ? LONG_POLL_MS : SHORT_POLL_MS);
      while (Atomics.load(words, END) === end && performance.now() < sleepAt);
      Atomics.wait(words, END, end);
      pausesAfter[stage] = performance.now() - idleAt;
    }
  }
}
