import type { LinearGradientBrush, RadialGradientBrush } from '../brushes/index.js';
import { filter, resize, type Taps, wrapIndex } from '../brushes/resample.js';
import { Matrix, Rect } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import type { Pixels, Texture } from '../pixels.js';
import { lineFromShape, paintRadial, sampleRamp, shapeFromCircle } from '../textures/gradient-fields.js';
import { collapsedColor, paintRamp, rampShape, texelAt } from '../textures/gradient-ramp.js';
import { canvasPlatform } from './canvas-platform.js';
import type { DisplayList } from './display-list.js';
import type { FilledShape } from './fill.js';

// Canvas 2D's own gradients neither repeat nor reflect, blend in sRGB only, and leave part of the plane
// transparent when the focus is outside the ellipse. So gradients in 2D are painted by the code that makes textures.

/** A linear gradient gets several samples for each pixel, up to this many samples in all. */
const LONGEST_FINE_ROW = 2048;
const LARGEST_ENLARGED_SIDE = 512;

/** An image that repeats across the plane. */
export interface Pattern {
  /** The picture to repeat, if playback must first draw it. `pixels` is then given its pixels. */
  readonly tile?: DisplayList;
  readonly pixels: (tile?: Pixels) => Pixels;
  readonly localFromPixel: Matrix;
}

/** The device pixels that a fill reaches, and the transform from local coordinates to device pixels. */
export interface View {
  readonly area: Rect;
  readonly deviceFromLocal: Matrix;
}

const images = new WeakMap<Pixels, CanvasImageSource>();

/** Pixels as an image that a canvas can draw. */
export function imageOf(pixels: Pixels): CanvasImageSource {
  const image = images.get(pixels) ?? canvasPlatform().imageOf(pixels);
  images.set(pixels, image);
  return image;
}

const latestEnlarged = new WeakMap<Pixels, Pixels>();

/**
 * A canvas interpolates between two pixels in only 16 steps. A much enlarged bitmap would show bands, so this
 * enlarges it part of the way first.
 */
export function enlargedForCanvas(pixels: Pixels, shownSide: number): Pixels {
  const factor = Math.floor(
    Math.min(shownSide / 4, LARGEST_ENLARGED_SIDE) / Math.max(pixels.width, pixels.height),
  );
  if (!(factor > 1)) return pixels;
  const [width, height] = [factor * pixels.width, factor * pixels.height];
  const latest = latestEnlarged.get(pixels);
  if (latest?.width === width) return latest;
  const enlarged = { width, height, data: resize(pixels, width, height) };
  latestEnlarged.set(pixels, enlarged);
  return enlarged;
}

/** Fills a shape with a pattern, if there is one. */
export function fillWithPattern(shape: FilledShape, pattern: Pattern | undefined, opacity: number): void {
  if (!pattern) return;
  shape.paint((canvas, tilePixels) => {
    const style = canvas.createPattern(imageOf(pattern.pixels(tilePixels)), 'repeat') as CanvasPattern;
    const [a, b, c, d, e, f] = pattern.localFromPixel.toArray();
    style.setTransform({ a, b, c, d, e, f });
    canvas.fillStyle = style;
    canvas.globalAlpha = opacity;
  }, pattern.tile);
}

function patternOf(
  width: number,
  height: number,
  data: Uint8Array,
  localFromPixel = Matrix.identity,
): Pattern {
  const pixels = { width, height, data };
  return { pixels: () => pixels, localFromPixel };
}

/** One row of pixels along the gradient, long enough to cross the view. */
export function linearPattern(
  brush: LinearGradientBrush,
  box: Rect,
  { area, deviceFromLocal }: View,
): Pattern {
  const lineFromLocal = lineFromShape(brush, box);
  const localFromLine = lineFromLocal?.inverse;
  const line = localFromLine?.append(deviceFromLocal).inverse;
  const perPixel = line ? Math.hypot(line.m11, line.m21) : NaN;
  const { x: first, width: extent } = line?.transformBounds(area.inflate(1)) ?? Rect.empty;
  // With huge coordinates, rounding swallows the step of one pixel, and this count is meaningless.
  const pixels = Math.ceil(extent / perPixel);
  if (!localFromLine || !(pixels > 0 && pixels < 2 * (area.width + area.height + 4)))
    return patternOf(1, 1, collapsedColor(brush));
  const shape = rampShape(brush, 1 / perPixel, false);
  const ramp = paintRamp(brush, shape);
  // The canvas filters the row once more, which would blur a sudden change of colour.
  const samplesPerPixel = clamp(Math.floor(LONGEST_FINE_ROW / pixels), 1, 8);
  const [length, step] = [pixels * samplesPerPixel, perPixel / samplesPerPixel];
  const data = new Uint8Array(4 * length);
  for (let at = 0; at < data.length; at += 4)
    sampleRamp(ramp, texelAt(first + (at / 4 + 0.5) * step, shape), data, at);
  return patternOf(length, 1, data, new Matrix(step, 0, 0, step, first, 0).append(localFromLine));
}

/** The gradient's colour at each device pixel of the view. */
export function radialPattern(
  brush: RadialGradientBrush,
  box: Rect,
  { area, deviceFromLocal }: View,
): Pattern {
  const pixelFromLocal = deviceFromLocal.translate(-area.x, -area.y);
  const pixelFromCircle = shapeFromCircle(brush, box).append(pixelFromLocal);
  if (!pixelFromCircle.inverse) return patternOf(1, 1, collapsedColor(brush));
  const { width, height } = area;
  return patternOf(width, height, paintRadial(brush, pixelFromCircle, width, height), pixelFromLocal.inverse);
}

/** A tile with its mirror images beside and below it, as its wrap modes ask. */
export function withMirrorImages(tile: Pixels, { wrapU, wrapV }: Pick<Texture, 'wrapU' | 'wrapV'>): Pixels {
  if (wrapU !== 'mirror' && wrapV !== 'mirror') return tile;
  const [across, down] = (
    [
      [tile.width, wrapU],
      [tile.height, wrapV],
    ] as const
  ).map(([size, wrap]): Taps =>
    Array.from({ length: wrap === 'mirror' ? 2 * size : size }, (_, i) => [[wrapIndex(i, size, wrap), 1]]),
  );
  return { width: across.length, height: down.length, data: filter(tile, across, down) };
}
