import type { DisplayList } from '../paint/painter/display-list.js';
import { play, type ViewportRequest } from '../paint/painter/playback.js';
import { fillPixels } from '../paint/pixels.js';
import type { RecordOptions } from '../pipeline/draw-options.js';
import { recordWithImages } from '../pipeline/render.js';
import type { Renderable } from '../pipeline/renderable.js';
import { withSceneState } from '../pipeline/scene-state.js';
import { resolveSource } from '../pipeline/source.js';
import { layOutWindow } from '../pipeline/window.js';
import type { Changeable } from '../properties/changeable.js';
import { clockOf } from '../properties/scene-clock.js';
import type { ViewportHook } from '../render/frame/capture.js';
import { drawViewport } from '../render/frame/draw.js';
import type { Backend, Frame, Pixels } from '../render/frame/frame.js';
import type { ViewportContent } from '../scene/visuals.js';
import type { UIElement } from '../ui/core/ui-element.js';
import { Scene } from '../xaml/scene.js';
import { ViewportSnapshot } from './snapshot.js';

/** Sees the whole picture at the moment when one viewport's Frame is about to be drawn, or has been. */
export type PixelWatcher = (frame: Frame, picture: Pixels) => void;

interface DrawHooks {
  readonly before?: PixelWatcher;
  readonly after?: PixelWatcher;
  /** A Frame to leave out of the picture. */
  readonly omit?: Frame;
}

/** A picture as `render` would record it, with a snapshot of each of its viewports. */
export class Inspection {
  private constructor(
    private readonly source: Renderable,
    readonly root: UIElement,
    readonly content: Changeable,
    readonly options: RecordOptions,
    readonly displayList: DisplayList,
    /** In drawing order. */
    readonly snapshots: readonly ViewportSnapshot[],
  ) {}

  /**
   * Like `render`, it waits for any image that has been named and not yet read. With `wantsDrawnOnly`, the snapshots
   * have what `render` draws, in which small shapes are simplified and what is off screen may be missing.
   */
  static async of(source: Renderable, given: RecordOptions, wantsDrawnOnly = false): Promise<Inspection> {
    const { root, content, defaultTransparency } = resolveSource(source, given);
    const { time = clockOf(content).time, transparency = defaultTransparency } = given;
    const options = { ...given, time, transparency };
    let snapshots: ViewportSnapshot[] = [];
    const onViewport: ViewportHook = (frame, viewport, placement) => {
      // The scene is recorded again after its images load, and the last recording counts.
      snapshots = snapshots.filter((snapshot) => snapshot.viewport !== viewport);
      snapshots.push(new ViewportSnapshot(frame, viewport, placement));
      return frame ? [frame] : [];
    };
    onViewport.wantsDrawnOnly = wantsDrawnOnly;
    const displayList = await recordWithImages(
      { root, content, defaultTransparency },
      { ...options, onViewport },
    );
    return new Inspection(source, root, content, options, displayList, snapshots);
  }

  /** The format of the model file that the scene was read from, if it was. */
  get modelFormat(): string | undefined {
    return this.source instanceof Scene ? this.source.model?.format : undefined;
  }

  /** The same source, recorded with some options changed. */
  with(changes: RecordOptions): Promise<Inspection> {
    return Inspection.of(this.source, { ...this.options, ...changes });
  }

  /** The index of a viewport's snapshot, or -1 if the picture does not draw that viewport. */
  indexOf(viewport: ViewportContent): number {
    return this.snapshots.findIndex((snapshot) => snapshot.viewport === viewport);
  }

  /** Calls `read` while the scene has the picture's time, overrides and layout. */
  withScene<Result>(read: () => Result): Result {
    return withSceneState(this.content, this.options, () => {
      layOutWindow(this.root, this.options);
      return read();
    });
  }

  /** Draws the picture, showing the watchers its pixels just before and just after each viewport. */
  async draw(backend: Backend, { before, after, omit }: DrawHooks): Promise<Pixels> {
    const { width, height } = this.displayList;
    const picture = { width, height, data: new Uint8Array(4 * width * height) };
    const { signal } = this.options;
    const drawWatched = async (request: ViewportRequest): Promise<void> => {
      const { target, background } = request;
      const frame = request.content as Frame;
      const isOwn = target.data === picture.data;
      if (background) fillPixels(target, background);
      if (isOwn) before?.(frame, picture);
      if (frame !== omit) await drawViewport(request, backend, signal);
      if (isOwn) after?.(frame, picture);
    };
    await play(this.displayList, picture, drawWatched, signal);
    return picture;
  }
}

/** The four bytes of a pixel, not copied. */
export function pixelOf({ width, data }: Pixels, x: number, y: number): Uint8Array {
  const at = 4 * (y * width + x);
  return data.subarray(at, at + 4);
}
