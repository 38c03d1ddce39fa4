import { InputError } from '../../diagnostics/index.js';
import { Point, type PointLike } from '../../math/index.js';
import type { DrawOptions } from '../../pipeline/draw-options.js';
import { pick } from '../../pipeline/picking.js';
import type { Renderable } from '../../pipeline/renderable.js';
import { straightenAlpha } from '../../paint/pixels.js';
import { prepareFrame } from '../../render/frame/draw.js';
import type { Backend, Frame } from '../../render/frame/frame.js';
import type { RayHit } from '../../scene/hit-testing/index.js';
import { placeOf } from '../format.js';
import { Inspection, pixelOf, type PixelWatcher } from '../inspection.js';
import { PixelRenderer } from './pixel-renderer.js';
import { traceViewport } from './trace.js';
import type { Bytes, Probe, ProbeHit, ViewportTrace } from './types.js';

function describeHit(hit: RayHit): ProbeHit {
  const { distance, indices, weights, triangle, isBackFace, modelHit, visualHit } = hit;
  return {
    distance,
    point: hit.pointHit.toArray(),
    indices,
    weights,
    triangle,
    isBackFace,
    worldPoint: hit.worldPoint.toArray(),
    normal: hit.normal.toArray(),
    textureCoordinate: hit.textureCoordinate.toArray(),
    model: placeOf(!modelHit.location && visualHit.location ? visualHit : modelHit),
    visual: placeOf(visualHit),
  };
}

function straightened(color: Bytes): number[] {
  const pixel = { width: 1, height: 1, data: Uint8Array.from(color) };
  straightenAlpha(pixel);
  return [...pixel.data];
}

/** Explains points of the picture that `render` makes with these options. Whole numbers mean a pixel's centre. */
export async function probe(
  source: Renderable,
  points: readonly PointLike[],
  backend: Backend,
  options: DrawOptions = {},
): Promise<Probe[]> {
  const inspection = await Inspection.of(source, options, true);
  const { width, height } = inspection.displayList;
  const spots = points.map((point) => {
    const at = Point.from(point).toArray();
    const [x, y] = at.map(Math.floor);
    if (!(x >= 0 && x < width && y >= 0 && y < height)) {
      throw new InputError(`${at.join()} is outside the picture, which is ${width}x${height}`, {
        wayOut: `Give a point from 0,0 at the top left to ${width - 1},${height - 1}.`,
      });
    }
    const centre = new Point(...at.map((part) => (Number.isInteger(part) ? part + 0.5 : part)));
    return {
      at,
      x,
      y,
      hits: pick(source, centre, inspection.options).map(describeHit),
      before: new Map<Frame, Bytes>(),
      after: new Map<Frame, Bytes>(),
    };
  });

  const noting =
    (moment: 'before' | 'after'): PixelWatcher =>
    (frame, picture) => {
      const { left, top, right, bottom } = frame.clip;
      for (const { x, y, [moment]: noted } of spots)
        if (x >= left && x < right && y >= top && y < bottom) noted.set(frame, [...pixelOf(picture, x, y)]);
    };
  const picture = await inspection.draw(backend, { before: noting('before'), after: noting('after') });
  const colors = spots.map(({ x, y }) => [...pixelOf(picture, x, y)]);

  const probes: Probe[] = [];
  const prepared = new Map<Frame, Frame>();
  for (const [index, { at, x, y, hits, before, after }] of spots.entries()) {
    options.signal?.throwIfAborted();
    const viewports: ViewportTrace[] = [];
    for (const snapshot of inspection.snapshots) {
      const { frame } = snapshot;
      const [first, last] = [before, after].map((noted) => frame && noted.get(frame));
      if (!frame || !first || !last) continue;
      // The trace draws one pass at a time, so the whole Frame's lights and shadows are prepared first.
      const beneath = { width, height, background: Uint8Array.from(first) };
      const lit = prepared.get(frame) ?? (await prepareFrame(frame, backend, options.signal, beneath));
      prepared.set(frame, lit);
      viewports.push(
        await traceViewport(new PixelRenderer(backend, lit, picture, x, y), snapshot, first, last),
      );
    }
    const color = colors[index];
    const changedBy2D = viewports.at(-1)?.after.some((level, i) => level !== color[i]) ?? false;
    probes.push({
      at,
      color: straightened(color),
      hits,
      pixel: [x, y],
      viewports,
      changedBy2D,
      modelFormat: inspection.modelFormat,
    });
  }
  return probes;
}
