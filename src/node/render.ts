import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { InputError, type Limits } from '../diagnostics/index.js';
import { quote } from '../diagnostics/input-error.js';
import { Color, type ColorLike } from '../math/index.js';
import { clockOf } from '../properties/scene-clock.js';
import { UIElement } from '../ui/core/ui-element.js';
import { setCanvasPlatform } from '../ui/painter/canvas-platform.js';
import { type PictureOptions, recordPicture } from '../ui/painter/picture.js';
import type { Recording } from '../ui/painter/recording.js';
import { Scene } from '../xaml/index.js';
import { nodeCanvas } from './canvas.js';
import { cpuBackend } from './cpu-backend.js';
import { checkOptions, limitsFrom, pairFrom, RENDER_OPTIONS } from './options.js';
import { type Overrides, withOverrides } from './overrides.js';
import { Picture, straightenAlpha } from './picture.js';

setCanvasPlatform(nodeCanvas);

/** What pictures and films have in common. */
export interface DrawOptions extends Overrides {
  /** "800x600" or [800, 600]: the window's client area. The default is the root's Width and Height, else 800x600. */
  readonly size?: string | readonly [number, number];
  /** One side of `size`. */
  readonly width?: number;
  readonly height?: number;
  /** Seconds since the scene loaded. The default is the time that it shows now. */
  readonly time?: number;
  /** White by default; "transparent" keeps alpha. */
  readonly background?: ColorLike;
  /** Device pixels for each unit; 1 by default. */
  readonly scale?: number;
  /** No multisampling. */
  readonly aliased?: boolean;
  readonly backend?: 'cpu';
  /** The default is the cores available. The picture does not depend on it. */
  readonly threads?: number;
  readonly transparency?: 'wpf' | 'correct';
  readonly limits?: Partial<Limits>;
  readonly signal?: AbortSignal;
}

export interface RenderOptions extends DrawOptions {
  /** Bytes to draw into, at least 4 for each pixel. */
  readonly into?: Uint8Array | Uint8ClampedArray;
}

/** A loaded file, or an element such as a Viewport3D. */
export type Renderable = Scene | UIElement;

/**
 * Draws the scene as it is at the call, and leaves it unchanged. Concurrent calls wait their turn.
 * @example await (await render(scene, { size: '800x600', time: 1.5 })).save('cube.png')
 */
export async function render(source: Renderable, options: RenderOptions = {}): Promise<Picture> {
  checkOptions(options, RENDER_OPTIONS).signal?.throwIfAborted();
  const root = rootOf(source);
  const recording = lookAt(root, options, () => recordPicture(root, pictureOptions(options)));
  return develop(recording, options);
}

export function rootOf(source: unknown): UIElement {
  const root = source instanceof Scene ? source.root : source;
  if (root instanceof UIElement) return root;
  throw new InputError(`cannot render ${quote(root)}`, {
    location: source instanceof Scene ? source.root.location : undefined,
    wayOut:
      source instanceof Scene
        ? 'Put it in a Viewport3D.'
        : 'Give a Viewport3D or another element, or what `await load(file)` returns.',
  });
}

/** Calls `look` with the scene as the options have it, and puts it back. */
export function lookAt<Result>(root: UIElement, options: DrawOptions, look: () => Result): Result {
  const clock = clockOf(root);
  return withOverrides(root, options, () => clock.at(options.time ?? clock.time, look));
}

export function pictureOptions(options: DrawOptions): PictureOptions {
  const size = options.size === undefined ? undefined : pairFrom(options.size);
  const { width = size?.[0], height = size?.[1], scale, background, aliased, transparency } = options;
  return { width, height, scale, background, aliased, transparency, limits: limitsFrom(options.limits) };
}

export function isOpaque({ background }: DrawOptions): boolean {
  return background === undefined || Color.from(background).a === 255;
}

/** Turns a recording into a picture, after those before it. Its pixels are not allocated until then. */
export function develop(recording: Recording, options: RenderOptions): Promise<Picture> {
  const { width, height } = recording;
  const { into, signal, threads = availableParallelism() } = options;
  const length = 4 * width * height;
  if (into && into.length < length)
    throw new InputError(
      `the option into has ${into.length} bytes, and ${width}x${height} pixels need ${length}`,
    );
  const opaque = isOpaque(options);
  return inTurn(signal, async () => {
    const picture = new Picture(width, height, into ? firstBytes(into, length) : new Uint8Array(length));
    await recording.draw(cpuBackend(threads), picture);
    signal?.throwIfAborted();
    if (!opaque) straightenAlpha(picture);
    return picture;
  });
}

function firstBytes(bytes: Uint8Array | Uint8ClampedArray, length: number): Uint8Array {
  if (bytes instanceof Uint8Array && bytes.length === length) return bytes;
  return new Uint8Array(bytes.buffer, bytes.byteOffset, length);
}

let queue: Promise<unknown> = Promise.resolve();

/** A job that is aborted while it waits fails at once; one that has begun is left to let go of its pixels. */
function inTurn<Result>(signal: AbortSignal | undefined, job: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const leave = () => reject(signal?.reason as Error);
    signal?.addEventListener('abort', leave, { once: true });
    queue = queue.then(async () => {
      // Timers and sockets get their turn between pictures, however many are waiting.
      await setImmediate();
      signal?.removeEventListener('abort', leave);
      if (!signal?.aborted) await job().then(resolve, reject);
    });
  });
}
