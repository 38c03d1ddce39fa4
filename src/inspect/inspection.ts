import { clockOf } from '../properties/scene-clock.js';
import type { Backend, Frame, Pixels } from '../render/frame/frame.js';
import {
  type DrawOptions,
  lookAt,
  lookWithImages,
  pictureOptions,
  type Renderable,
  rootOf,
  subjectOf,
  withDefaults,
} from '../pipeline/look.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { layOutPicture, recordPicture } from '../paint/painter/picture.js';
import type { Recording } from '../paint/painter/recording.js';
import { ViewportSnapshot } from './snapshot.js';

export type PixelWatcher = (frame: Frame, pixelAt: (x: number, y: number) => Uint8Array) => void;

/** A picture as `render` would record it, with a shot of each of its viewports. */
export class Inspection {
  private constructor(
    readonly root: UIElement,
    readonly options: DrawOptions,
    readonly recording: Recording,
    /** In drawing order. */
    readonly snapshots: readonly ViewportSnapshot[],
  ) {}

  /** Like `render`, it waits for any image that has been named and not yet read. */
  static async of(source: Renderable, given: DrawOptions): Promise<Inspection> {
    const root = rootOf(source, given);
    const { time = clockOf(subjectOf(root)).time } = given;
    const options = withDefaults(source, { ...given, time });
    return lookWithImages(root, options, () => {
      const snapshots: ViewportSnapshot[] = [];
      const recording = recordPicture(root, {
        ...pictureOptions(options),
        onViewport: (frame, viewport, placement) => {
          snapshots.push(new ViewportSnapshot(frame, viewport, placement));
          return frame ? [frame] : [];
        },
      });
      return new Inspection(root, options, recording, snapshots);
    });
  }

  /** Calls `look` with the scene at the picture's time, and with its overrides. */
  withScene<Result>(look: () => Result): Result {
    return lookAt(this.root, this.options, () => {
      layOutPicture(this.root, pictureOptions(this.options));
      return look();
    });
  }

  /** Draws the picture, showing the watchers its pixels just before and just after each viewport. */
  async draw(backend: Backend, before: PixelWatcher, after?: PixelWatcher): Promise<Pixels> {
    const { width, height } = this.recording;
    const picture = { width, height, data: new Uint8Array(4 * width * height) };
    for (const [frame, target, background] of this.recording.play(picture)) {
      const isOwn = target.data === picture.data;
      if (isOwn) before(frame, (x, y) => background ?? pixelOf(picture, x, y));
      await backend.draw(frame, target, background);
      if (isOwn) after?.(frame, (x, y) => pixelOf(picture, x, y));
    }
    return picture;
  }
}

/** The four bytes of a pixel, not copied. */
export function pixelOf({ width, data }: Pixels, x: number, y: number): Uint8Array {
  const at = 4 * (y * width + x);
  return data.subarray(at, at + 4);
}
