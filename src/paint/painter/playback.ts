// Draws a display list into pixels. Everything in 2D is drawn here, and each viewport is handed to the caller.
import { createPixels, fillPixels, type PixelBox, type Pixels } from '../pixels.js';
import { BAND_PIXELS, bandsOf, isBanded } from './bands.js';
import { canvasPlatform } from './canvas-platform.js';
import {
  type CanvasStep,
  type DisplayList,
  type LayerStep,
  splitBackground,
  type Step,
  type ViewportStep,
} from './display-list.js';
import {
  blendText,
  composite,
  copyOf,
  createLayer,
  fadeBack,
  fillRectangle,
  type PixelLayer,
} from './layer.js';
import { areaOf, boxAroundAll } from './pixel-box.js';
import { fillPolygons } from './polygon-fill.js';

/** Asks the caller to draw a viewport step's content onto the pixels in `target`, or onto a `background` colour. */
export interface ViewportRequest {
  readonly content: unknown;
  readonly target: PixelLayer;
  readonly background?: Uint8Array;
}

/** Playback pauses at each viewport, for the caller to draw it, and also between steps, with no request. */
type Playback<Result = void> = Generator<ViewportRequest | undefined, Result>;

/** How many more painted pixels a picture may keep for the next picture. */
interface CacheRoom {
  pixels: number;
}
const KEPT_PIXELS = 1 << 25;

/**
 * Painting lets the event loop run this often. Only then can a signal be aborted, and only then does Node free the
 * pixels that were read from canvases.
 */
const SLICE_MS = 50;

/** Overwrites every pixel of `target`, which has the list's size, with premultiplied RGBA. */
export async function play(
  list: DisplayList,
  target: Pixels,
  drawViewport: (request: ViewportRequest) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  let pausedAt = performance.now();
  for (const request of playList(list, target)) {
    if (request) await drawViewport(request);
    else if (performance.now() - pausedAt > SLICE_MS) {
      await new Promise((resume) => setTimeout(resume));
      signal?.throwIfAborted();
      pausedAt = performance.now();
    }
  }
}

function* playList(list: DisplayList, target: Pixels): Playback {
  const { width, height, data } = target;
  const layer = { left: 0, top: 0, width, height, data };
  const { background, viewport, rest } = splitBackground(list);
  if (viewport) yield { content: viewport.content, target: layer, background };
  else fillPixels(target, background);
  yield* playSteps(rest, layer, { pixels: KEPT_PIXELS });
}

/** The pixels of a display list that has no viewports. */
export function rasterise2D(list: DisplayList): Pixels {
  const pixels = createPixels(list);
  for (const request of playList(list, pixels)) if (request) break;
  return pixels;
}

function* playSteps(steps: readonly Step[], target: PixelLayer, room: CacheRoom): Playback {
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i];
    if (isBanded(step)) for (const band of bandsOf(step)) yield* playSteps(band, target, { pixels: 0 });
    else if (step.kind === 'fill') fillRectangle(target, step);
    else if (step.kind === 'polygons') fillPolygons(target, step);
    else if (step.kind === 'viewport') yield* playViewport(step, target);
    else if (step.kind === 'layer') yield* playLayer(step, target, room);
    else {
      const batch = batchFrom(steps, i);
      for (const { tile } of batch) if (tile) yield* playTile(tile);
      composite(target, paintCached(batch, room));
      i += batch.length - 1;
    }
    yield;
  }
}

function* playViewport(step: ViewportStep, target: PixelLayer): Playback {
  const before = step.partialEdges.map(({ box }) => copyOf(target, box));
  yield { content: step.content, target };
  for (const [i, { coverage }] of step.partialEdges.entries()) fadeBack(target, before[i], coverage);
}

function* playLayer(step: LayerStep, target: PixelLayer, room: CacheRoom): Playback {
  const { box, steps, opacity, mask, isText } = step;
  if (mask && isText) {
    blendText(target, yield* playAlone(steps, box, room), yield* playAlone(mask, box, room));
    return;
  }
  const before = copyOf(target, box);
  yield* playSteps(steps, target, room);
  fadeBack(target, before, opacity, mask && (yield* playAlone(mask, box, room)));
}

/** Draws steps on a new transparent layer. */
function* playAlone(steps: readonly Step[], box: PixelBox, room: CacheRoom): Playback<PixelLayer> {
  const layer = createLayer(box);
  yield* playSteps(steps, layer, room);
  return layer;
}

const tilePixels = new WeakMap<DisplayList, Pixels>();

function* playTile(tile: DisplayList): Playback {
  if (tilePixels.has(tile)) return;
  const pixels = createPixels(tile);
  yield* playList(tile, pixels);
  tilePixels.set(tile, pixels);
}

/** Making a canvas takes about as long as compositing this many pixels. */
const CANVAS_COST = 10_000;
/** Nothing can interrupt a canvas, so its steps may cover at most this many pixels in all. */
const MOST_PAINTED = 1 << 25;

/** The canvas steps from `first` on that can share one canvas without leaving most of the canvas empty. */
function batchFrom(steps: readonly Step[], first: number): CanvasStep[] {
  const batch: CanvasStep[] = [];
  let { box } = steps[first];
  let painted = 0;
  for (let step; (step = steps.at(first + batch.length));) {
    const around = boxAroundAll([{ box }, step]);
    painted += areaOf(step.box);
    if (batch.length > 0 && (areaOf(around) > 2 * BAND_PIXELS || painted > MOST_PAINTED)) break;
    if (step.kind !== 'canvas' || areaOf(around) > areaOf(box) + 2 * areaOf(step.box) + CANVAS_COST) break;
    batch.push(step);
    box = around;
  }
  return batch;
}

const paintedBatches = new WeakMap<CanvasStep, { steps: readonly CanvasStep[]; layer: PixelLayer }>();

/** An unchanged element gives the same step objects in each picture, so their pixels can be reused. */
function paintCached(steps: readonly CanvasStep[], room: CacheRoom): PixelLayer {
  const known = paintedBatches.get(steps[0]);
  const isKnown = known?.steps.length === steps.length && known.steps.every((step, i) => step === steps[i]);
  const layer = isKnown ? known.layer : paintOnCanvas(steps);
  if ((room.pixels -= layer.width * layer.height) >= 0) paintedBatches.set(steps[0], { steps, layer });
  return layer;
}

function paintOnCanvas(steps: readonly CanvasStep[]): PixelLayer {
  const around = boxAroundAll(steps);
  const surface = canvasPlatform().createSurface(around.right - around.left, around.bottom - around.top);
  const { context } = surface;
  context.translate(-around.left, -around.top);
  for (const { clip, matrix, painter, tile } of steps) {
    context.save();
    context.beginPath();
    context.rect(...clip.toArray());
    context.clip();
    context.beginPath();
    context.transform(...matrix.toArray());
    painter(context, tile && tilePixels.get(tile));
    context.restore();
  }
  return createLayer(around, surface.read());
}
