import type { Frame, PixelBox, Pixels } from '../frame/frame.js';
import { LIGHT_SIZE, PASS_SIZE } from '../frame/layout.js';
import { Crew } from './crew.js';
import { Heap, Room } from './heap.js';
import { planJobs } from './jobs.js';
import { instantiateKernel, type Kernel } from './kernel.js';
import type { CpuPlatform } from './platform.js';
import * as at from './records.js';
import { ARENA_PAGE, JOB_SIZE, MAX_TILES, TILE_SIZE } from './records.js';
import { forEachRun } from './target.js';
import { Uploads } from './uploads.js';

/** Enough for any one job: a chunk of triangles that each touch every tile. */
const MOST_ARENA_PAGES = (256 << 20) / ARENA_PAGE;
const MOST_BINS = 1 << 21;

interface Jobs {
  readonly address: number;
  readonly count: number;
}

/** The kernel with its memory and threads. It draws one frame at a time. */
export class Rasteriser {
  readonly #heap: Heap;
  readonly #kernel: Kernel;
  readonly #crew: Crew;
  readonly #uploads: Uploads;
  /** By the address of the word that points to each. */
  readonly #rooms = new Map<number, Room>();

  static async start(platform: CpuPlatform, threads: number): Promise<Rasteriser> {
    const heap = new Heap();
    const module = await platform.compileKernel();
    const kernel = await instantiateKernel(module, heap.memory);
    return new Rasteriser(heap, kernel, new Crew(platform, module, heap, kernel, threads));
  }

  private constructor(heap: Heap, kernel: Kernel, crew: Crew) {
    this.#heap = heap;
    this.#kernel = kernel;
    this.#crew = crew;
    this.#uploads = new Uploads(heap, kernel);
  }

  /** Draws a box of the target. */
  async draw(frame: Frame, target: Pixels, box: PixelBox, background?: Uint8Array): Promise<void> {
    const jobs = this.#load(frame, box, background);
    const columns = Math.ceil((box.right - box.left) / TILE_SIZE);
    const slabHeight = Math.floor(MAX_TILES / columns) * TILE_SIZE;
    for (let top = box.top; top < box.bottom; top += slabHeight) {
      const slab = { ...box, top, bottom: Math.min(box.bottom, top + slabHeight) };
      await this.#drawSlab(jobs, target, slab, !background);
    }
  }

  stop(): void {
    this.#crew.dismiss();
  }

  #room(pointer: number): Room {
    const room = this.#rooms.get(pointer) ?? new Room(this.#heap);
    this.#rooms.set(pointer, room);
    return room;
  }

  #reserve(pointer: number, bytes: number): number {
    const address = this.#room(pointer).reserve(bytes);
    this.#heap.write(pointer, address);
    return address;
  }

  #hold(pointer: number, data: ArrayBufferView): number {
    const address = this.#reserve(pointer, data.byteLength);
    this.#heap.copyIn(address, data);
    return address;
  }

  #load(frame: Frame, box: PixelBox, background?: Uint8Array): Jobs {
    const heap = this.#heap;
    const { meshes, textures } = this.#uploads.addressesFor(frame);
    const reversed = frame.projection.map((value, index, all) =>
      index % 4 === 2 ? all[index + 1] - value : value,
    );
    heap.copyIn(at.DRAW_PROJECTION, reversed);
    heap.copyIn(at.DRAW_AMBIENT, frame.ambient);
    heap.copyIn(at.DRAW_CLIP, Float32Array.of(box.left, box.top, box.right, box.bottom));
    heap.write(at.DRAW_MULTISAMPLED, frame.multisampled);
    heap.write(at.DRAW_LIGHT_COUNT, frame.lights.length / LIGHT_SIZE);
    heap.write(at.DRAW_CLEARS, !!background);
    if (background) heap.copyIn(at.DRAW_BACKGROUND, background);
    this.#hold(at.DRAW_MESHES, meshes);
    this.#hold(at.DRAW_TEXTURES, textures);
    this.#hold(at.DRAW_LIGHTS, frame.lights);
    this.#hold(at.DRAW_MATRICES, frame.matrices);
    this.#hold(at.DRAW_PAINTS, frame.paints);
    this.#hold(at.DRAW_PASSES, frame.passes);

    const words: number[] = [];
    planJobs(words, frame.meshes, frame.passes, 0, frame.passes.length / PASS_SIZE);
    this.#reserve(at.DRAW_ARENA, MOST_ARENA_PAGES * ARENA_PAGE);
    heap.write(at.DRAW_ARENA_PAGES, MOST_ARENA_PAGES);
    return {
      address: this.#hold(at.DRAW_JOBS, Uint32Array.from(words)),
      count: (words.length * 4) / JOB_SIZE,
    };
  }

  async #drawSlab(jobs: Jobs, target: Pixels, slab: PixelBox, keepsPixels: boolean): Promise<void> {
    const heap = this.#heap;
    const width = slab.right - slab.left;
    const columns = Math.ceil(width / TILE_SIZE);
    const rows = Math.ceil((slab.bottom - slab.top) / TILE_SIZE);
    const tiles = columns * rows;
    heap.copyIn(
      at.DRAW_LEFT,
      Int32Array.of(slab.left, slab.top, width, slab.bottom - slab.top, columns, tiles),
    );
    const rowBytes = width * TILE_SIZE * 4;
    const pixels = this.#reserve(at.DRAW_PIXELS, rows * rowBytes);
    if (keepsPixels) forEachRun(target, slab, (run, offset) => heap.bytes.set(run, pixels + offset));

    let copiedRows = 0;
    const copyDrawnRows = () => {
      for (; copiedRows < rows && this.#crew.board.isRowDrawn(copiedRows); copiedRows++) {
        const top = slab.top + copiedRows * TILE_SIZE;
        const start = pixels + copiedRows * rowBytes;
        forEachRun(target, { ...slab, top, bottom: Math.min(slab.bottom, top + TILE_SIZE) }, (run, offset) =>
          run.set(heap.bytes.subarray(start + offset, start + offset + run.length)),
        );
      }
    };

    let batchSize = Math.floor(MOST_BINS / tiles);
    let done = 0;
    do {
      const count = Math.min(batchSize, jobs.count - done);
      if (!(await this.#bin(jobs, done, count, tiles))) {
        batchSize = Math.ceil(count / 2);
        continue;
      }
      const last = done + count === jobs.count;
      heap.write(at.DRAW_FIRST_BATCH, done === 0);
      heap.write(at.DRAW_LAST_BATCH, last);
      if (count === jobs.count) heap.write(at.DRAW_KEPT_TILES, 0);
      else this.#reserve(at.DRAW_KEPT_TILES, tiles * this.#kernel.tileBytes());
      await this.#crew.run('drawTile', tiles, last ? copyDrawnRows : undefined);
      done += count;
    } while (done < jobs.count);
  }

  /** Bins a batch of jobs, and tells whether their triangles fitted. */
  async #bin(jobs: Jobs, first: number, count: number, tiles: number): Promise<boolean> {
    this.#reserve(at.DRAW_BINS, count * tiles * 4);
    this.#heap.write(at.DRAW_JOBS, jobs.address + first * JOB_SIZE);
    this.#heap.write(at.DRAW_JOB_COUNT, count);
    this.#heap.write(at.DRAW_PAGES_TAKEN, 0);
    await this.#crew.run('binJob', count);
    return this.#heap.words[at.DRAW_PAGES_TAKEN / 4] <= MOST_ARENA_PAGES;
  }
}
