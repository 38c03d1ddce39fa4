import type { Kernel } from './kernel.js';
import { DRAW_COLUMNS, HEAP_START, TASK_BOARD } from './records.js';

// Tasks are numbered on from one stage to the next, so a thread that wakes late cannot take a stale one.
// The words that every thread writes have cache lines to themselves.
const END = TASK_BOARD / 4;
const FIRST = END + 1;
const STAGE = END + 2;
const AT_ONCE = END + 3;
const NEXT = END + 16;
const UNFINISHED = END + 32;
const TILES_DONE_BY_ROW = END + 48;

/** Waking a thread takes longer than the pause between two stages, so it looks this many times first. */
const LOOKS_BEFORE_SLEEP = 20_000;

const STAGES = ['binJob', 'drawTile'] as const;
export type Stage = (typeof STAGES)[number];

/** One thread's view of the tasks that all threads share. */
export class TaskBoard {
  readonly #words: Int32Array;
  readonly #kernel: Kernel;

  constructor(memory: WebAssembly.Memory, kernel: Kernel) {
    this.#words = new Int32Array(memory.buffer, 0, HEAP_START / 4);
    this.#kernel = kernel;
  }

  get finished(): boolean {
    return Atomics.load(this.#words, UNFINISHED) === 0;
  }

  /** Offers `count` calls of a kernel function, to be taken so many at once. The previous ones must have finished. */
  post(stage: Stage, count: number, atOnce: number): void {
    const words = this.#words;
    words.fill(0, TILES_DONE_BY_ROW);
    words[FIRST] = words[END];
    words[STAGE] = STAGES.indexOf(stage);
    words[AT_ONCE] = atOnce;
    words[UNFINISHED] = count;
    Atomics.add(words, END, count);
    Atomics.notify(words, END, Math.max(0, count - 1));
  }

  /** Takes back the tasks that no thread has begun. */
  withdraw(): void {
    const words = this.#words;
    Atomics.sub(words, UNFINISHED, words[END] - Atomics.exchange(words, NEXT, words[END]));
  }

  isRowDrawn(row: number): boolean {
    return Atomics.load(this.#words, TILES_DONE_BY_ROW + row) === this.#words[DRAW_COLUMNS / 4];
  }

  /** Does the next tasks, if any are left, and returns how many. */
  runNext(): number {
    const words = this.#words;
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
        this.#kernel.binJob(index);
      } else {
        this.#kernel.drawTile(index);
        Atomics.add(words, TILES_DONE_BY_ROW + Math.floor(index / words[DRAW_COLUMNS / 4]), 1);
      }
    }
    Atomics.sub(words, UNFINISHED, count);
    return count;
  }

  /** Does tasks for ever, blocking between them. Only for worker threads. */
  serve(): never {
    for (;;) {
      const end = Atomics.load(this.#words, END);
      while (this.runNext());
      for (let look = 0; look < LOOKS_BEFORE_SLEEP && Atomics.load(this.#words, END) === end; look++);
      Atomics.wait(this.#words, END, end);
    }
  }
}
