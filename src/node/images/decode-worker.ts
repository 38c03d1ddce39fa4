// The thread that `decodeOnThread` starts. It decodes one image at a time.
import { parentPort } from 'node:worker_threads';
import { filter, type Taps } from '../../paint/brushes/resample.js';
import { premultiply } from '../../paint/pixels.js';
import type { DecodeJob, DecodeRequest } from './decode-on-thread.js';
import { openImage, rawPixels } from './raw-pixels.js';

async function decodeRows(
  { file, width, premultiplies }: DecodeJob,
  top: number,
  count: number,
): Promise<Uint8Array> {
  const data = await rawPixels(openImage(file).extract({ left: 0, top, width, height: count }));
  return premultiplies ? premultiply(data) : data;
}

/** Decodes only the range of rows that the filter reads. */
async function filtered(job: DecodeJob, across: Taps, down: Taps): Promise<Uint8Array> {
  const rows = down.flat().map(([row]) => row);
  const top = rows.reduce((least, row) => Math.min(least, row), job.height - 1);
  const count = rows.reduce((most, row) => Math.max(most, row), top) - top + 1;
  const moved = down.map((taps) => taps.map(([row, weight]) => [row - top, weight] as const));
  return filter({ width: job.width, height: count, data: await decodeRows(job, top, count) }, across, moved);
}

async function answer({ port, isDone, ...job }: DecodeRequest): Promise<void> {
  try {
    // sharp's own buffer cannot be transferred.
    const result = job.taps
      ? await filtered(job, ...job.taps)
      : (await decodeRows(job, 0, job.height)).slice();
    port.postMessage(result, [result.buffer as ArrayBuffer]);
  } catch (error) {
    port.postMessage(error);
  } finally {
    Atomics.store(isDone, 0, 1);
    Atomics.notify(isDone, 0);
  }
}

parentPort?.on('message', (request: DecodeRequest) => void answer(request));
