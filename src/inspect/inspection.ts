import type { Changeable } from '../properties/changeable.js';
import { clockOf } from '../properties/scene-clock.js';
import type { Backend, Frame, Pixels } from '../render/frame/frame.js';
import type { DrawOptions } from '../pipeline/draw-options.js';
import { withSceneState } from '../pipeline/scene-state.js';
import { recordWithImages } from '../pipeline/render.js';
import type { Renderable } from '../pipeline/renderable.js';
import { resolveSource } from '../pipeline/source.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { layOutWindow } from '../pipeline/window.js';
import type { Recording } from '../paint/painter/recording.js';
import { ViewportSnapshot } from './snapshot.js';

export type PixelWatcher = (frame: Frame, pixelAt: (x: number, y: number) => Uint8Array) => void;

/** A picture as `render` would record it, with a shot of each of its viewports. */
export class Inspection {
  private constructor(
    readonly root: UIElement,
    readonly content: Changeable,
    readonly options: DrawOptions,
    readonly recording: Recording,
    /** In drawing order. */
    readonly snapshots: readonly ViewportSnapshot[],
  ) {}

  /** Like `render`, it waits for any image that has been named and not yet read. */
  static async of(source: Renderable, given: DrawOptions): Promise<Inspection> {
    const { root, content, defaultTransparency } = resolveSource(source, given);
    const { time = clockOf(content).time, transparency = defaultTransparency } = given;
    const options = { ...given, time, transparency };
    let snapshots: ViewportSnapshot[] = [];
    const recording = await recordWithImages(
      { root, content, defaultTransparency },
      {
        ...options,
        onViewport: (frame, viewport, placement) => {
          // The scene is recorded again after its images load, and the last recording counts.
          snapshots = snapshots.filter((snapshot) => snapshot.viewport !== viewport);
          snapshots.push(new ViewportSnapshot(frame, viewport, placement));
          return frame ? [frame] : [];
        },
      },
    );
    return new Inspection(root, content, options, recording, snapshots);
  }

  /** Calls `look` with the scene at the picture's time, and with its overrides. */
  withScene<Result>(look: () => Result): Result {
    return withSceneState(this.content, this.options, () => {
      layOutWindow(this.root, this.options);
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
