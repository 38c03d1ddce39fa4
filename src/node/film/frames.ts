import { InputError } from '../../diagnostics/index.js';
import { checkLimit } from '../../diagnostics/limits.js';
import { overlayHook } from '../../inspect/overlays/overlay-hook.js';
import { clockOf } from '../../properties/scene-clock.js';
import {
  type DrawOptions,
  lookAt,
  lookWithImages,
  pictureOptions,
  type Renderable,
  rootOf,
  subjectOf,
  withDefaults,
} from '../../pipeline/look.js';
import { limitsFrom, shareOf } from '../../pipeline/options.js';
import { Turntable } from '../../pipeline/turntable.js';
import { layOutPicture, recordPicture } from '../../paint/painter/picture.js';
import type { Picture } from '../picture.js';
import { develop } from '../render.js';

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
const MOST_MOMENTS_FITTED = 360;

/** The frames of a film, each drawn when it is asked for. The end is left out, so that a loop repeats no frame. */
export class Frames {
  readonly duration: number;
  readonly fps: number;
  /** In the whole film. */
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
    this.numbers = shareOf([...Array(this.count).keys()], options.shard);
  }

  /** `bytesFor` gives the array to draw the next frame into. Without it, each frame has its own. */
  async *draw(bytesFor?: (length: number) => Uint8Array): AsyncGenerator<Picture> {
    const { options, fps, count } = this;
    const root = rootOf(this.source, options);
    const start = options.time ?? clockOf(subjectOf(root)).time;
    const optionsAt = (number: number) => ({ ...options, time: start + number / fps });
    const inFrame = <Result>(number: number, look: () => Result): Result =>
      lookAt(root, optionsAt(number), look);

    // A film has one size, even if the root's is animated.
    const { width, height } = inFrame(0, () => layOutPicture(root, pictureOptions(options)));
    const recordOptions = pictureOptions({ ...withDefaults(this.source, options), width, height });
    const turntable = options.turntable
      ? inFrame(0, () => new Turntable(root, limitsFrom(options.limits)))
      : undefined;
    const step = Math.ceil(count / MOST_MOMENTS_FITTED);
    for (let number = 0; turntable && number < count; number += step) inFrame(number, () => turntable.fit());

    const record = () => recordPicture(root, { ...recordOptions, onViewport: overlayHook(options.overlay) });
    for (const number of this.numbers) {
      options.signal?.throwIfAborted();
      const recording = await lookWithImages(
        root,
        optionsAt(number),
        () => turntable?.turned(number / count, record) ?? record(),
      );
      yield await develop(recording, {
        ...options,
        into: bytesFor?.(4 * recording.width * recording.height),
      });
    }
  }
}
