// The steps from a scene to its picture, which Node and the page share:
//
//   source and options -> scene at time t -> layout -> display list -> back end -> pixels
//
// `resolveSource` (source.ts) comes before them, and puts 3D content that has no window into a studio.
import { straightenAlpha } from '../paint/pixels.js';
import type { DisplayList } from '../paint/painter/display-list.js';
import { clockOf } from '../properties/scene-clock.js';
import { readWaitingImages } from '../properties/waiting-images.js';
import type { Backend, Pixels } from '../render/frame/frame.js';
import { type DrawOptions, hasOpaqueBackground, type RecordOptions } from './draw-options.js';
import { withSceneState } from './scene-state.js';
import type { ResolvedSource } from './source.js';
import { layOutWindow, recordWindow } from './window.js';
import { drawDisplayList } from '../render/frame/draw.js';

/**
 * Records the scene as it is at the options' time, and leaves the scene unchanged. The display list is immutable,
 * so it can be drawn later, whatever happens to the scene in between.
 */
export function recordScene(source: ResolvedSource, options: RecordOptions): DisplayList {
  return withSceneState(source.content, options, () => layOutAndRecord(source, options));
}

/** Like `recordScene`, but waits for the images that bindings, templates or code have named. */
export async function recordWithImages(source: ResolvedSource, options: RecordOptions): Promise<DisplayList> {
  const clock = clockOf(source.content);
  const time = options.time ?? clock.time;
  if (clock.dispatcher?.hasWork && Number.isFinite(time)) await clock.dispatcher.stepUntil(time);
  for (;;) {
    const outcome = withSceneState(source.content, options, () => {
      // Templates expand during layout, so only a recorded scene has named all of its images.
      const displayList = layOutAndRecord(source, options);
      if (clock.dispatcher?.isBusy) return clock.dispatcher.settled();
      const images = readWaitingImages(source.content);
      if (images.length === 0) return displayList;
      // An image whose file was read before gets its pixels at once, and has no promise.
      const loading = images.filter((image) => image !== undefined);
      return loading.length === 0 ? layOutAndRecord(source, options) : Promise.all(loading);
    });
    if (!(outcome instanceof Promise)) return outcome;
    await outcome;
  }
}

function layOutAndRecord(source: ResolvedSource, options: RecordOptions): DisplayList {
  const { root, content, defaultTransparency } = source;
  const size = layOutWindow(root, options);
  const transparency = options.transparency ?? defaultTransparency;
  return recordWindow(root, size, { ...options, transparency }, content.extras?.services?.loadedBytes);
}

/** Draws a display list into `target`, which has the list's size, as RGBA with straight alpha. */
export async function rasterise(
  displayList: DisplayList,
  backend: Backend,
  target: Pixels,
  options: DrawOptions,
): Promise<void> {
  await drawDisplayList(displayList, backend, target, options.signal);
  if (!hasOpaqueBackground(options)) straightenAlpha(target);
}
