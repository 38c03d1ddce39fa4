import { InputError } from '../../diagnostics/index.js';
import { checkLimit } from '../../diagnostics/limits.js';
import { overlayHook } from '../../inspect/overlays/overlay-hook.js';
import { clockOf } from '../../properties/scene-clock.js';
import type { DrawOptions } from '../../pipeline/draw-options.js';
import { withSceneState } from '../../pipeline/scene-state.js';
import { recordWithImages } from '../../pipeline/render.js';
import type { Renderable } from '../../pipeline/renderable.js';
import { resolveSource } from '../../pipeline/source.js';
import { limitsFrom, itemsInShard } from '../../pipeline/options.js';
import { Turntable } from '../../pipeline/turntable.js';
import { layOutWindow } from '../../pipeline/window.js';
import { withEnvironment } from '../environment.js';
import type { Picture } from '../picture.js';
import { drawPicture } from '../render.js';
import { inLayoutUnits } from '../../pipeline/print-size.js';

/** The options of `renderFrames`. */
export interface FrameOptions extends DrawOptions {
  /** Seconds, from `time`. A turntable takes 4 by default. */
  readonly duration?: number;
  /** Frames a second; 30 by default. */
  readonly fps?: number;
  /** The camera circles the content once. */
  readonly turntable?: boolean;
  /** "2/4" or [2, 4]: only the second of every four frames. */
  readonly shard?: string | readonly [number, number];
}

const DEFAULT_FPS = 30;
const TURNTABLE_SECONDS = 4;
/** A turntable's camera is fitted to the content in at most this many frames. */
const MAX_MOMENTS_FITTED = 360;

/** The frames of a film, each drawn when it is asked for. The end is left out, so that a loop repeats no frame. */
export class Frames {
  readonly duration: number;
  readonly fps: number;
  /** The number of frames in the whole film, across all shards. */
  readonly count: number;
  /** The frames of this shard, counted from 0. */
  readonly numbers: readonly number[];

  constructor(
    private readonly source: Renderable,
    readonly options: FrameOptions,
  ) {
    const { turntable, duration = turntable ? TURNTABLE_SECONDS : undefined, fps = DEFAULT_FPS } = options;
    if (duration === undefined) throw new InputError('a film needs the option duration or turntable');
    this.duration = duration;
    this.fps = fps;
    this.count = Math.max(1, Math.round(duration * fps));
    checkLimit(limitsFrom(options.limits), 'filmFrames', this.count);
    this.numbers = itemsInShard([...Array(this.count).keys()], options.shard);
  }

  /** `bytesFor` gives the array to draw the next frame into. Without it, each frame has its own. */
  async *draw(bytesFor?: (length: number) => Uint8Array): AsyncGenerator<Picture> {
    const { fps, count } = this;
    const options = withEnvironment(inLayoutUnits(this.options));
    const source = resolveSource(this.source, { ...options, duration: this.duration });
    const { root, content } = source;
    const start = options.time ?? clockOf(content).time;
    const optionsAt = (number: number) => ({ ...options, time: start + number / fps });
    const inFrame = <Result>(number: number, read: () => Result): Result =>
      withSceneState(content, optionsAt(number), read);

    // A film has one size, even if the root's is animated.
    const { width, height } = inFrame(0, () => layOutWindow(root, options));
    const turntable = options.turntable
      ? inFrame(0, () => new Turntable(root, limitsFrom(options.limits)))
      : undefined;
    // The application's code cannot go back in time, so a scene with running code is fitted to its first frame only.
    const step = clockOf(content).dispatcher?.isStateful ? count : Math.ceil(count / MAX_MOMENTS_FITTED);
    for (let number = 0; turntable && number < count; number += step) inFrame(number, () => turntable.fit());

    for (const number of this.numbers) {
      options.signal?.throwIfAborted();
      const displayList = await recordWithImages(source, {
        ...optionsAt(number),
        width,
        height,
        cameras: turntable?.camerasAt(number / count),
        onViewport: overlayHook(options.overlay),
      });
      const into = bytesFor?.(4 * displayList.width * displayList.height);
      yield await drawPicture(displayList, { ...options, into });
    }
  }
}
