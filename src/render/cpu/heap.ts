import { HEAP_START } from './records.js';

const PAGE = 65536;
/** 4 GB, which is all that WebAssembly can address. */
const MAX_PAGES = 65536;
/** 64 MB. */
const MIN_PAGES = 1024;
/** Growing interrupts every thread, so it goes in steps. Untouched pages cost nothing. */
const GROWTH_PAGES = 256;
const CACHE_LINE = 64;

/** A range of the kernel's memory, in bytes. */
export interface Block {
  readonly address: number;
  readonly size: number;
}

/** Shared memory reserves its greatest size at once. A phone may refuse that, so less is then asked for. */
function reserveMemory(maxPages = MAX_PAGES): { memory: WebAssembly.Memory; maxPages: number } {
  try {
    return { memory: new WebAssembly.Memory({ initial: 1, maximum: maxPages, shared: true }), maxPages };
  } catch (error) {
    if (maxPages <= MIN_PAGES) throw error;
    return reserveMemory(maxPages / 2);
  }
}

/** The memory that the kernel's threads share, and its allocator. */
export class Heap {
  private readonly reservation = reserveMemory();
  private readonly maxPages = this.reservation.maxPages;
  readonly memory = this.reservation.memory;
  bytes = new Uint8Array(this.memory.buffer);
  words = new Uint32Array(this.memory.buffer);
  /** The free blocks, sorted by address and never adjacent. The last reaches the end of the address space. */
  private readonly free: Block[] = [{ address: HEAP_START, size: this.maxPages * PAGE - HEAP_START }];
  private readonly reserved = new Map<number, Block>();
  private readonly held = new Map<number, ArrayBufferView>();

  allocate(bytes: number): Block {
    const size = Math.max(1, Math.ceil(bytes / CACHE_LINE)) * CACHE_LINE;
    const index = this.free.findIndex((block) => block.size >= size);
    if (index < 0) {
      const gigabytes = (this.maxPages * PAGE) / 2 ** 30;
      throw new RangeError(
        `The scene's meshes and textures need more than the renderer's ${gigabytes} GB of memory. Use fewer or smaller ones.`,
      );
    }
    const { address, size: available } = this.free[index];
    this.growTo(address + size);
    if (available === size) this.free.splice(index, 1);
    else this.free[index] = { address: address + size, size: available - size };
    return { address, size };
  }

  /** Frees many blocks in one sweep. */
  release(blocks: readonly Block[]): void {
    if (blocks.length === 0) return;
    const free = this.free;
    for (const block of [...free.splice(0), ...blocks].sort((a, b) => a.address - b.address)) {
      const last = free.at(-1);
      if (last && last.address + last.size === block.address) {
        free[free.length - 1] = { address: last.address, size: last.size + block.size };
      } else {
        free.push(block);
      }
    }
  }

  /**
   * Makes the word at address `pointer` point to a buffer of at least this size, and returns the buffer's address.
   * The buffer is kept from draw to draw, and replaced when it is too small.
   */
  reserve(pointer: number, bytes: number): number {
    let block = this.reserved.get(pointer);
    if (!block || block.size < bytes) {
      if (block) this.release([block]);
      block = this.allocate(bytes);
      this.reserved.set(pointer, block);
    }
    this.write(pointer, block.address);
    return block.address;
  }

  /**
   * Like `reserve`, and copies `data` into the buffer. The data must never change, since the same array is not
   * copied twice.
   */
  hold(pointer: number, data: ArrayBufferView): number {
    const address = this.reserve(pointer, data.byteLength);
    if (this.held.get(pointer) !== data) this.copyIn(address, data);
    this.held.set(pointer, data);
    return address;
  }

  read(address: number): number {
    return this.words[address / 4];
  }
  write(address: number, value: number | boolean): void {
    this.words[address / 4] = Number(value);
  }

  copyIn(address: number, data: ArrayBufferView): void {
    this.bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
  }

  private growTo(end: number): void {
    const pages = this.bytes.length / PAGE;
    const missing = Math.ceil(end / PAGE) - pages;
    if (missing <= 0) return;
    this.memory.grow(Math.min(Math.max(missing, GROWTH_PAGES), this.maxPages - pages));
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Uint32Array(this.memory.buffer);
  }
}
