// For a long run: FUZZ_SEED=1000 FUZZ_COUNT=20000 npx vitest run test/render/cpu/fuzz
import { expect, it } from 'vitest';
import { nodePlatform } from '../../../src/node/cpu-backend.js';
import { CpuBackend } from '../../../src/render/cpu/cpu-backend.js';
import { guardHeaps } from './guarded-heap.js';
import { randomFrame } from './random-frames.js';

const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0);
const COUNT = Number(process.env.FUZZ_COUNT ?? 100);
const MARGIN = 256;
const UNTOUCHED = 0x40;

const damagedGuards = guardHeaps();

/** The picture's bytes, with a margin before and after them. */
async function drawOn(backend, { width, height, frame, background }) {
  const bytes = Buffer.alloc(4 * width * height + 2 * MARGIN, UNTOUCHED);
  await backend.draw(frame, { width, height, data: bytes.subarray(MARGIN, -MARGIN) }, background);
  return bytes;
}

it(
  'draws any Frame within its buffers, and the same whatever the threads, batches and earlier draws',
  { timeout: COUNT * 1000 },
  async () => {
    const alone = new CpuBackend(nodePlatform, 1);
    const together = new CpuBackend(nodePlatform, 3);
    const batched = new CpuBackend({ ...nodePlatform, batchBytes: 1 << 18 }, 1);
    let shown = 0;
    for (let seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
      const job = randomFrame(seed);
      const bytes = await drawOn(alone, job);
      const margins = new Set([...bytes.subarray(0, MARGIN), ...bytes.subarray(-MARGIN)]);
      const sameOnThreads = bytes.equals(await drawOn(together, job));
      // Sorting is exact only within one batch.
      const sameInBatches = bytes.equals(await drawOn(batched, job)) || job.frame.transparency === 'correct';
      expect({ seed, margins, sameOnThreads, sameInBatches, damaged: damagedGuards() }).toEqual({
        seed,
        margins: new Set([UNTOUCHED]),
        sameOnThreads: true,
        sameInBatches: true,
        damaged: [],
      });
      if (new Set(bytes).size > 20) shown++;
    }
    expect(shown).toBeGreaterThan(COUNT / 5);
  },
);
