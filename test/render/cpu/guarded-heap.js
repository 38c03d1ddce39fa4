// Makes every Heap put guard bytes around its blocks, and hand them out full of rubbish.
import { Heap } from '../../../src/render/cpu/heap.js';
import { DRAW_PROJECTION } from '../../../src/render/cpu/records.js';

const GUARD = Buffer.alloc(1024, 0xa5);
/** Larger blocks get rubbish only at their start, since filling them would take long. */
const MOST_RUBBISH = 1 << 22;

/** Returns a function that lists the addresses of the guards that have been written to. */
export function guardHeaps() {
  const { allocate, release } = Heap.prototype;
  const blocksOf = new Map();
  const damaged = [];
  const inspect = (heap, { address, size }) => {
    for (const guard of [address - GUARD.length, address + size]) {
      if (!GUARD.equals(heap.bytes.subarray(guard, guard + GUARD.length))) damaged.push(guard);
    }
  };
  let rubbish = 0;

  Heap.prototype.allocate = function (bytes) {
    const outer = allocate.call(this, bytes + 2 * GUARD.length);
    const block = { address: outer.address + GUARD.length, size: bytes, outer };
    this.bytes.fill((rubbish += 77), block.address, block.address + Math.min(bytes, MOST_RUBBISH));
    this.bytes.set(GUARD, outer.address);
    this.bytes.set(GUARD, block.address + bytes);
    blocksOf.set(this, (blocksOf.get(this) ?? new Set()).add(block));
    return block;
  };
  Heap.prototype.release = function (blocks) {
    for (const block of blocks) {
      inspect(this, block);
      blocksOf.get(this).delete(block);
    }
    release.call(
      this,
      blocks.map(({ outer }) => outer),
    );
  };
  return () => {
    for (const [heap, blocks] of blocksOf) {
      for (const block of blocks) inspect(heap, block);
      // Where a write through a null pointer would land.
      if (heap.bytes.subarray(0, DRAW_PROJECTION).some(Boolean)) damaged.push(0);
    }
    return damaged.splice(0);
  };
}
