import { type Frame, type PixelBox, type Pixels, primitiveCount, shadesPixels } from '../frame/frame.js';
import { ThreadPool } from './thread-pool.js';
import { Heap } from './heap.js';
import { instantiateKernel, type Kernel } from './kernel.js';
import { type Jobs, loadFrame } from './load-frame.js';
import type { CpuPlatform } from './cpu-backend.js';
import * as at from './records.js';
import { cutIntoBands, Band } from './band.js';
import { Uploads } from './uploads.js';

/**
 * A bin lists one job's triangles in one tile, and a job is a run of triangles for one thread. A batch has at most this
 * many bins.
 */
const MAX_BINS = 1 << 21;
/**
 * The arena is the memory for binned triangles. Reserving all of it triggers a full garbage collection, so a frame with
 * few jobs first tries an eighth.
 */
const [FEW_JOBS, SMALL_ARENA_SHARE] = [12, 8];
/** A frame that needs several batches anyway fills only this share of the arena with each, and leaves the rest untouched. */
const SPLIT_ARENA_SHARE = 0.25;

/** The kernel with its memory and threads. It draws one frame at a time. */
export class Rasteriser {
  private readonly uploads: Uploads;
  private needsFullArena = false;

  static async start(platform: CpuPlatform, threads: number, isPhysical = false): Promise<Rasteriser> {
    const heap = new Heap();
    const module = await platform.compileKernel(isPhysical);
    const kernel = await instantiateKernel(module, heap.memory);
    return new Rasteriser(
      heap,
      kernel,
      new ThreadPool(platform, module, heap, kernel, threads),
      platform.batchBytes,
      isPhysical,
    );
  }

  private constructor(
    private readonly heap: Heap,
    private readonly kernel: Kernel,
    private readonly pool: ThreadPool,
    private readonly batchBytes: number,
    readonly isPhysical: boolean,
  ) {
    this.uploads = new Uploads(heap, kernel);
  }

  /** Draws a box of the target. */
  async draw(
    frame: Frame,
    target: Pixels,
    box: PixelBox,
    background?: Uint8Array,
    signal?: AbortSignal,
  ): Promise<void> {
    this.pool.signal = signal;
    this.pool.prepareFor(
      frame.meshes.reduce((sum, mesh) => sum + primitiveCount(mesh), 0),
      frame.surfaces.length > 0 ? (box.right - box.left) * (box.bottom - box.top) : 0,
    );
    const jobs = loadFrame(this.heap, this.uploads, frame, box);
    if (shadesPixels(frame)) (await import('./load-physical.js')).loadPhysical(this.heap, frame);
    const waiting = cutIntoBands(box);
    for (let part = waiting.shift(); part; part = waiting.shift()) {
      const band = new Band(this.heap, this.kernel, target, part, background);
      if (!(await this.drawBand(jobs, band)))
        waiting.unshift(...cutIntoBands(part, Math.ceil(band.rows / 2)));
    }
  }

  stop(): void {
    this.pool.stopWorkers();
  }

  /**
   * Draws the jobs in as few batches as memory allows. Sorted jobs must all be in one batch. If they do not fit and
   * the band could be smaller, this returns false and leaves the target unchanged.
   */
  private async drawBand(jobs: Jobs, band: Band): Promise<boolean> {
    const heap = this.heap;
    const copyFinishedRows = () => band.copyFinishedRows((row) => this.pool.tasks.isRowDrawn(row));
    // A batch that overflows the arena is binned again, so a frame that is expected to overflow starts with less.
    const share = jobs.expectedBytes / this.batchBytes;
    const expectedBatches = share > 1 ? Math.ceil(share / SPLIT_ARENA_SHARE) : 1;
    let batchSize = Math.floor(MAX_BINS / band.tiles);
    if (expectedBatches > 1) batchSize = Math.min(batchSize, Math.ceil(jobs.firstSorted / expectedBatches));
    let start = 0;
    do {
      let end = Math.min(start + batchSize, jobs.count);
      if (end > jobs.firstSorted && end < jobs.count) {
        if (start < jobs.firstSorted) end = jobs.firstSorted;
        else if (band.rows > 1) return false;
      }
      if (!(await this.bin(jobs, start, end, band))) {
        batchSize = Math.ceil((end - start) / 2);
        continue;
      }
      heap.write(at.DRAW_FIRST_BATCH, start === 0);
      heap.write(at.DRAW_LAST_BATCH, end === jobs.count);
      if (end - start === jobs.count) heap.write(at.DRAW_SAVED_TILES, 0);
      else heap.reserve(at.DRAW_SAVED_TILES, band.tiles * this.kernel.tileBytes());
      await this.pool.run('drawTile', band.tiles, end === jobs.count ? copyFinishedRows : undefined);
      start = end;
      if (start === jobs.firstSorted) batchSize = Math.floor(MAX_BINS / band.tiles);
    } while (start < jobs.count);
    return true;
  }

  /**
   * Bins a batch of jobs, and returns whether their triangles fitted in the arena. For a single job, the arena
   * grows until they do.
   */
  private async bin(jobs: Jobs, start: number, end: number, band: Band): Promise<boolean> {
    const heap = this.heap;
    heap.reserve(at.DRAW_BINS, (end - start) * band.tiles * 4);
    heap.write(at.DRAW_JOBS, jobs.address + start * at.JOB_SIZE);
    heap.write(at.DRAW_JOB_COUNT, end - start);
    heap.write(at.DRAW_FIRST_SORTED_JOB, Math.max(0, Math.min(jobs.firstSorted, end) - start));
    const fullPages = Math.ceil(this.batchBytes / at.ARENA_PAGE);
    this.needsFullArena ||= end - start > FEW_JOBS;
    let pages = this.needsFullArena ? fullPages : Math.ceil(fullPages / SMALL_ARENA_SHARE);
    for (; ; pages = Math.max(2 * pages, fullPages)) {
      heap.reserve(at.DRAW_ARENA, pages * at.ARENA_PAGE);
      heap.write(at.DRAW_ARENA_PAGES, pages);
      heap.write(at.DRAW_PAGES_TAKEN, 0);
      await this.pool.run('binJob', end - start);
      if (heap.read(at.DRAW_PAGES_TAKEN) <= pages) return true;
      if (end - start > 1 && pages >= fullPages) return false;
      this.needsFullArena = true;
    }
  }
}
