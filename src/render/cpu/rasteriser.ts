import { type Frame, type PixelBox, type Pixels, primitiveCount } from '../frame/frame.js';
import { Crew } from './crew.js';
import { Heap } from './heap.js';
import { instantiateKernel, type Kernel } from './kernel.js';
import { type Jobs, loadFrame } from './load-frame.js';
import type { CpuPlatform } from './platform.js';
import * as at from './records.js';
import { cutIntoSlabs, Slab } from './slab.js';
import { Uploads } from './uploads.js';

/** A batch has at most this many bins: one for each job and tile. */
const MOST_BINS = 1 << 21;
/** Reserving a whole batch's memory sets off a full garbage collection, so a small frame tries a part of it. */
const [FEW_JOBS, SMALL_ARENA_SHARE] = [12, 8];

/** The kernel with its memory and threads. It draws one frame at a time. */
export class Rasteriser {
  readonly #heap: Heap;
  readonly #kernel: Kernel;
  readonly #crew: Crew;
  readonly #uploads: Uploads;
  readonly #batchBytes: number;
  #needsFullArena = false;

  static async start(platform: CpuPlatform, threads: number): Promise<Rasteriser> {
    const heap = new Heap();
    const module = await platform.compileKernel();
    const kernel = await instantiateKernel(module, heap.memory);
    return new Rasteriser(
      heap,
      kernel,
      new Crew(platform, module, heap, kernel, threads),
      platform.batchBytes,
    );
  }

  private constructor(heap: Heap, kernel: Kernel, crew: Crew, batchBytes: number) {
    this.#batchBytes = batchBytes;
    this.#heap = heap;
    this.#kernel = kernel;
    this.#crew = crew;
    this.#uploads = new Uploads(heap, kernel);
  }

  /** Draws a box of the target. */
  async draw(
    frame: Frame,
    target: Pixels,
    box: PixelBox,
    background?: Uint8Array,
    signal?: AbortSignal,
  ): Promise<void> {
    this.#crew.signal = signal;
    this.#crew.expect(frame.meshes.reduce((sum, mesh) => sum + primitiveCount(mesh), 0));
    const jobs = loadFrame(this.#heap, this.#uploads, frame, box);
    const waiting = cutIntoSlabs(box);
    for (let part = waiting.shift(); part; part = waiting.shift()) {
      const slab = new Slab(this.#heap, this.#kernel, target, part, background);
      if (!(await this.#drawSlab(jobs, slab)))
        waiting.unshift(...cutIntoSlabs(part, Math.ceil(slab.rows / 2)));
    }
  }

  stop(): void {
    this.#crew.dismiss();
  }

  /**
   * Draws the jobs in as few batches as memory allows. Sorting needs its jobs in one batch, so this gives
   * up, leaving the target as it was, if a smaller slab might let them fit.
   */
  async #drawSlab(jobs: Jobs, slab: Slab): Promise<boolean> {
    const heap = this.#heap;
    const deliver = () => slab.deliver((row) => this.#crew.board.isRowDrawn(row));
    let batchSize = Math.floor(MOST_BINS / slab.tiles);
    let start = 0;
    do {
      let end = Math.min(start + batchSize, jobs.count);
      if (end > jobs.firstSorted && end < jobs.count) {
        if (start < jobs.firstSorted) end = jobs.firstSorted;
        else if (slab.rows > 1) return false;
      }
      if (!(await this.#bin(jobs, start, end, slab))) {
        batchSize = Math.ceil((end - start) / 2);
        continue;
      }
      heap.write(at.DRAW_FIRST_BATCH, start === 0);
      heap.write(at.DRAW_LAST_BATCH, end === jobs.count);
      if (end - start === jobs.count) heap.write(at.DRAW_SAVED_TILES, 0);
      else heap.reserve(at.DRAW_SAVED_TILES, slab.tiles * this.#kernel.tileBytes());
      await this.#crew.run('drawTile', slab.tiles, end === jobs.count ? deliver : undefined);
      start = end;
      if (start === jobs.firstSorted) batchSize = Math.floor(MOST_BINS / slab.tiles);
    } while (start < jobs.count);
    return true;
  }

  /** Bins a batch of jobs, and tells whether their triangles fitted. A lone job gets all the room it needs. */
  async #bin(jobs: Jobs, start: number, end: number, slab: Slab): Promise<boolean> {
    const heap = this.#heap;
    heap.reserve(at.DRAW_BINS, (end - start) * slab.tiles * 4);
    heap.write(at.DRAW_JOBS, jobs.address + start * at.JOB_SIZE);
    heap.write(at.DRAW_JOB_COUNT, end - start);
    heap.write(at.DRAW_FIRST_SORTED_JOB, Math.max(0, Math.min(jobs.firstSorted, end) - start));
    const fullPages = Math.ceil(this.#batchBytes / at.ARENA_PAGE);
    this.#needsFullArena ||= end - start > FEW_JOBS;
    let pages = this.#needsFullArena ? fullPages : Math.ceil(fullPages / SMALL_ARENA_SHARE);
    for (; ; pages = Math.max(2 * pages, fullPages)) {
      heap.reserve(at.DRAW_ARENA, pages * at.ARENA_PAGE);
      heap.write(at.DRAW_ARENA_PAGES, pages);
      heap.write(at.DRAW_PAGES_TAKEN, 0);
      await this.#crew.run('binJob', end - start);
      if (heap.read(at.DRAW_PAGES_TAKEN) <= pages) return true;
      if (end - start > 1 && pages >= fullPages) return false;
      this.#needsFullArena = true;
    }
  }
}
