// The thread that `decodeOnThread` starts. It decodes one image, answers, and ends.
import { workerData } from 'node:worker_threads';
import { filter, type Taps } from '../../paint/brushes/resample.js';
import { premultiply } from '../../paint/pixels.js';
import type { DecodeRequest } from './decode-on-thread.js';
import { openImage, rawPixels } from './raw-pixels.js';

const { file, width, height, premultiplies, taps, port, isDone } = workerData as DecodeRequest;

async function decodeRows(top: number, count: number): Promise<Uint8Array> {
  const data = await rawPixels(openImage(file).extract({ left: 0, top, width, height: count }));
  return premultiplies ? premultiply(data) : data;
}

/** Decodes only the range of rows that the filter reads. */
async function filtered(across: Taps, down: Taps): Promise<Uint8Array> {
  const rows = down.flat().map(([row]) => row);
  const top = rows.reduce((least, row) => Math.min(least, row), height - 1);
  const count = rows.reduce((most, row) => Math.max(most, row), top) - top + 1;
  const moved = down.map((taps) => taps.map(([row, weight]) => [row - top, weight] as const));
  return filter({ width, height: count, data: await decodeRows(top, count) }, across, moved);
}

try {
  // sharp's own buffer cannot be transferred.
  const result = taps ? await filtered(...taps) : (await decodeRows(0, height)).slice();
  port.postMessage(result, [result.buffer as ArrayBuffer]);
} catch (error) {
  port.postMessage(error);
} finally {
  Atomics.store(isDone, 0, 1);
  Atomics.notify(isDone, 0);
}
