// Decodes a whole image on a thread of its own. sharp is asynchronous, so this is how synchronous code gets pixels.
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { Taps } from '../../paint/brushes/resample.js';
import { packageFile } from '../package-files.js';
import type { ImageFile } from './raw-pixels.js';

/** What to decode, and what to make of the pixels. */
export interface DecodeJob {
  readonly file: ImageFile;
  readonly width: number;
  readonly height: number;
  readonly premultiplies: boolean;
  /** A filter to apply. Without it, the result is the whole image. */
  readonly taps?: readonly [across: Taps, down: Taps];
}

/** A job as the thread receives it. */
export interface DecodeRequest extends DecodeJob {
  readonly port: MessagePort;
  readonly isDone: Int32Array;
}

/** A thread that fails to start never answers. */
const LONGEST_WAIT_MS = 300_000;

/** After an image of more pixels the thread is ended, which frees its memory without waiting for a garbage collection. */
const MOST_PIXELS_FOR_REUSE = 6_000_000;

/** Starting a thread takes longer than decoding a medium image, so an idle thread is kept. */
let thread: Worker | undefined;

/** Blocks until the job is done, and returns its RGBA bytes. */
export function decodeOnThread(job: DecodeJob): Uint8Array {
  const { port1: answers, port2: port } = new MessageChannel();
  const isDone = new Int32Array(new SharedArrayBuffer(4));
  // A view of part of a model file would be cloned with all of that file.
  const bytes = new Uint8Array(job.file.bytes);
  const request: DecodeRequest = { ...job, file: { ...job.file, bytes }, port, isDone };
  thread ??= new Worker(packageFile('dist/node/images/decode-worker.js'), { execArgv: [] });
  thread.unref();
  thread.postMessage(request, [port, bytes.buffer]);
  Atomics.wait(isDone, 0, 0, LONGEST_WAIT_MS);
  const answer: unknown = receiveMessageOnPort(answers)?.message;
  answers.close();
  if (!answer || job.width * job.height > MOST_PIXELS_FOR_REUSE) {
    void thread.terminate();
    thread = undefined;
  }
  if (answer instanceof Uint8Array) return answer;
  throw new Error('the thread that decodes an image failed', { cause: answer });
}
