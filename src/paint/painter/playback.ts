import type { Frame } from '../../render/frame/frame.js';
import { type DrawRequests, fillTextures } from '../textures/deferred.js';
import { canvasPlatform } from './canvas-platform.js';
import { blendText, composite, copyOf, createLayer, fadeBack, fill, type Layer } from './layer.js';
import { movedProjection } from './moved-projection.js';
import { areaOf, boxAroundAll } from './pixel-box.js';
import type { LayerStep, PaintStep, Step, ViewportStep } from './steps.js';
import { fillPolygons } from './polygon-fill.js';

function paintOnCanvas(steps: readonly PaintStep[]): Layer {
  const around = boxAroundAll(steps);
  const surface = canvasPlatform().createSurface(around.right - around.left, around.bottom - around.top);
  const { context } = surface;
  context.translate(-around.left, -around.top);
  for (const step of steps) {
    context.save();
    context.beginPath();
    context.rect(...step.clip.toArray());
    context.clip();
    context.beginPath();
    context.transform(...step.matrix.toArray());
    step.painter(context);
    context.restore();
  }
  return createLayer(around, surface.read());
}

/** About what one more canvas costs, in pixels. */
const CANVAS_COST = 10_000;

/** The painters from `first` on that can share a canvas without leaving most of it clear. */
function batchFrom(steps: readonly Step[], first: number): PaintStep[] {
  const batch: PaintStep[] = [];
  let { box } = steps[first];
  for (let step; (step = steps.at(first + batch.length));) {
    const around = boxAroundAll([{ box }, step]);
    if (step.kind !== 'paint' || areaOf(around) > areaOf(box) + 2 * areaOf(step.box) + CANVAS_COST) break;
    batch.push(step);
    box = around;
  }
  return batch;
}

const painted = new WeakMap<PaintStep, { steps: readonly PaintStep[]; layer: Layer }>();

/** Elements that have not changed record the very same steps, which are then not painted again. */
function paintOnce(steps: readonly PaintStep[]): Layer {
  const known = painted.get(steps[0]);
  if (known?.steps.length === steps.length && known.steps.every((step, i) => step === steps[i]))
    return known.layer;
  const layer = paintOnCanvas(steps);
  painted.set(steps[0], { steps, layer });
  return layer;
}

/** The same frame, for pixels whose corner is not the picture's. */
function frameWithin(frame: Frame, { left, top }: Layer): Frame {
  if (left === 0 && top === 0) return frame;
  const projection = movedProjection(frame.projection, 1, -left, -top);
  const { clip } = frame;
  return {
    ...frame,
    projection,
    clip: {
      left: clip.left - left,
      top: clip.top - top,
      right: clip.right - left,
      bottom: clip.bottom - top,
    },
  };
}

function* playViewport({ frame, fringes }: ViewportStep, target: Layer): DrawRequests {
  yield* fillTextures(frame);
  const before = fringes.map(({ box }) => copyOf(target, box));
  yield [frameWithin(frame, target), target];
  for (const [i, { coverage }] of fringes.entries()) fadeBack(target, before[i], coverage);
}

function* playLayer({ box, steps, opacity, mask }: LayerStep, target: Layer): DrawRequests {
  const before = copyOf(target, box);
  yield* play(steps, target);
  const coverage = mask && createLayer(box);
  if (coverage) yield* play(mask, coverage);
  fadeBack(target, before, opacity, coverage);
}

function* playText({ box, steps, mask = [] }: LayerStep, target: Layer): DrawRequests {
  const [ink, coverage] = [createLayer(box), createLayer(box)];
  yield* play(steps, ink);
  yield* play(mask, coverage);
  blendText(target, ink, coverage);
}

/** Draws the steps, which lie within `target`, and stops at each viewport. */
export function* play(steps: readonly Step[], target: Layer): DrawRequests {
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i];
    if (step.kind === 'fill') fill(target, step);
    else if (step.kind === 'polygons') fillPolygons(target, step);
    else if (step.kind === 'viewport') yield* playViewport(step, target);
    else if (step.kind === 'layer') yield* (step.isText ? playText : playLayer)(step, target);
    else {
      const batch = batchFrom(steps, i);
      composite(target, paintOnce(batch));
      i += batch.length - 1;
    }
  }
}
