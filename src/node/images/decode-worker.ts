// The thread that `decodeOnThread` starts. It decodes one image, answers, and ends.
import { workerData } from 'node:worker_threads';
import { filter } from '../../paint/brushes/resample.js';
import { premultiply } from '../../paint/pixels.js';
import type { DecodeRequest } from './decode-on-thread.js';
import { openImage, rawPixels } from './raw-pixels.js';

const { file, width, height, premultiplies, taps, port, isDone } = workerData as DecodeRequest;
try {
  const data = await rawPixels(openImage(file));
  if (premultiplies) premultiply(data);
  // sharp's own buffer cannot be transferred.
  const result = taps ? filter({ width, height, data }, ...taps) : data.slice();
  port.postMessage(result, [result.buffer as ArrayBuffer]);
} catch (error) {
  port.postMessage(error);
} finally {
  Atomics.store(isDone, 0, 1);
  Atomics.notify(isDone, 0);
}
