import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../diagnostics/index.js';
import { overlayHook } from '../inspect/overlays/overlay-hook.js';
import type { Backend } from '../render/frame/frame.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import { rasterise, recordWithImages } from '../pipeline/render.js';
import type { Renderable } from '../pipeline/renderable.js';
import { resolveSource } from '../pipeline/source.js';
import { checkOptions, RENDER_OPTIONS } from '../pipeline/options.js';
import { inLayoutUnits } from '../pipeline/print-size.js';
import { setCanvasPlatform } from '../paint/painter/canvas-platform.js';
import type { DisplayList } from '../paint/painter/display-list.js';
import { nodeCanvas } from './canvas.js';
import { cpuBackend, releaseBackendsSoon } from './cpu-backend.js';
import { withEnvironment } from './environment.js';
import { checkPictureMemory } from './picture-memory.js';
import { Picture } from './picture.js';
import { JobQueue } from '../render/job-queue.js';

setCanvasPlatform(nodeCanvas);

const pictures = new JobQueue();
/** After a picture that takes more memory than this, the back end's memory is not kept for long. */
const LARGE_PICTURE_BYTES = 250e6;

export interface RenderOptions extends DrawOptions {
  /** Bytes to draw into, at least 4 for each pixel. */
  readonly into?: Uint8Array | Uint8ClampedArray;
}

/**
 * Draws the scene as it is at the call, and leaves it unchanged. Concurrent calls wait their turn.
 * @example await (await render(scene, { size: '800x600', time: 1.5 })).save('cube.png')
 */
export async function render(source: Renderable, options: RenderOptions = {}): Promise<Picture> {
  checkOptions(options, RENDER_OPTIONS).signal?.throwIfAborted();
  return drawPicture(await recordPicture(source, options), options);
}

/** Records the scene as it is at the call, with the images and the environment that it needs. */
export async function recordPicture(source: Renderable, given: DrawOptions): Promise<DisplayList> {
  const options = inLayoutUnits(given);
  const onViewport = overlayHook(options.overlay);
  const recording = withEnvironment({ ...options, onViewport });
  const displayList = await recordWithImages(resolveSource(source, options), recording);
  // A bad file is an error even if the picture has nothing to light.
  if (recording.environment) await recording.environment.map;
  return displayList;
}

/** Queues a display list to be drawn. The pixels are allocated only when the job starts, so a long queue stays small. */
export function drawPicture(displayList: DisplayList, options: RenderOptions): Promise<Picture> {
  const { width, height } = displayList;
  const { into, signal } = options;
  signal?.throwIfAborted();
  const length = 4 * width * height;
  if (into && into.length < length)
    throw new InputError(
      `the option into has ${into.length} bytes, and ${width}x${height} pixels need ${length}`,
    );
  return pictures.run(async () => {
    // Timers and sockets are served between pictures, however many are waiting.
    await setImmediate();
    signal?.throwIfAborted();
    const bytes = await checkPictureMemory(displayList);
    const picture = new Picture(
      width,
      height,
      into ? firstBytes(into, length) : new Uint8Array(length),
      options.dpi,
    );
    await rasterise(displayList, await backendFor(options), picture, options);
    if (bytes > LARGE_PICTURE_BYTES) releaseBackendsSoon();
    return picture;
  }, signal);
}

export async function backendFor({
  backend,
  threads = availableParallelism(),
}: DrawOptions): Promise<Backend> {
  return backend === 'gpu' ? (await import('./gpu-backend.js')).gpuBackend() : cpuBackend(threads);
}

function firstBytes(bytes: Uint8Array | Uint8ClampedArray, length: number): Uint8Array {
  if (bytes instanceof Uint8Array && bytes.length === length) return bytes;
  return new Uint8Array(bytes.buffer, bytes.byteOffset, length);
}
