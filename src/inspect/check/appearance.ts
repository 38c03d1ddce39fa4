// Finds out how each viewport looks in the real picture, by comparing the pixels before and after it is drawn.
import { Rect } from '../../math/index.js';
import { soleFrameOf } from '../../render/frame/draw.js';
import type { Backend, Frame, PixelBox, Pixels } from '../../render/frame/frame.js';
import type { Inspection } from '../inspection.js';
import type { ViewportSnapshot } from '../snapshot.js';
import {
  ALPHA_BITS,
  COLOR_BITS,
  differ,
  idPassOf,
  MIN_PIXELS,
  TEST_IMAGE_SIZE,
  TestRenderer,
} from './test-renderer.js';

/** A viewport may draw nothing, only black, or only the colour that the background already has. */
export type Appearance = 'visible' | 'empty' | 'black' | 'background';

/** What drawing one viewport does to the picture. */
export interface Observation {
  readonly appearance: Appearance;
  /** Whether any pixel differs from what was beneath the viewport. */
  readonly changesPixels: boolean;
  /** Whether the viewport draws something, but 2D content covers, fades or clips all of it. */
  readonly isHiddenIn2D: boolean;
  /** A pixel of what was beneath the viewport, as RGBA bytes in one word. */
  readonly background: number;
}

/** The observation of each snapshot, and whether the finished picture is one colour all over. */
export interface ObservedPicture {
  readonly observations: readonly Observation[];
  readonly isUniform: boolean;
}

/** Two colours whose bytes differ by no more than this look the same. */
const UNNOTICEABLE = 2;
/** Rounding in many translucent layers can change a byte by this much. */
const BLENDING_ERROR = 24;
const THUMBNAIL_SIZE = 64;
const NOTHING_DRAWN: Observation = {
  appearance: 'empty',
  changesPixels: false,
  isHiddenIn2D: false,
  background: 0,
};

/** A copy of the pixels in a box, one word for each. */
function crop({ width, data }: Pixels, { left, top, right, bottom }: PixelBox): Uint32Array {
  const words = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  const cropped = new Uint32Array((right - left) * (bottom - top));
  for (let y = top; y < bottom; y++)
    cropped.set(words.subarray(y * width + left, y * width + right), (y - top) * (right - left));
  return cropped;
}

/** The index of the first pixel that looks different, or -1. Light added to a transparent pixel does not show. */
function firstDifference(first: Uint32Array, second: Uint32Array): number {
  for (let at = 0; at < first.length; at++)
    if (
      first[at] !== second[at] &&
      (first[at] | second[at]) >>> 24 &&
      differ(first[at], second[at], UNNOTICEABLE)
    )
      return at;
  return -1;
}

async function appearanceOf(frame: Frame, backend: Backend, changesPixels: boolean): Promise<Appearance> {
  const drawAlone = (size: number) => new TestRenderer(backend, frame, size).drawFrame(frame);
  // A small image settles the usual case, but can miss a detail.
  if (changesPixels && (await drawAlone(THUMBNAIL_SIZE)).some((pixel) => pixel & COLOR_BITS))
    return 'visible';
  const image = await drawAlone(Infinity);
  if (image.some((pixel) => pixel & COLOR_BITS)) return changesPixels ? 'visible' : 'background';
  return image.some((pixel) => pixel & ALPHA_BITS) ? 'black' : 'empty';
}

/** Whether a viewport that is partly clipped away has models only in the part that is lost. */
async function drawsOutsideClip(
  { painted, placement }: ViewportSnapshot,
  frame: Frame,
  backend: Backend,
): Promise<boolean> {
  const whole = placement.toDevice.transformBounds(new Rect(0, 0, placement.width, placement.height));
  const [{ clip }, { x: left, y: top, right, bottom }] = [frame, whole];
  if (Math.max(clip.left - left, clip.top - top, right - clip.right, bottom - clip.bottom) < 1) return false;
  const shapes = painted.map((side) => idPassOf(side));
  const hasModels = async (box: PixelBox) =>
    (await new TestRenderer(backend, { ...frame, clip: box }, TEST_IMAGE_SIZE).draw(shapes)).some(Boolean);
  return !(await hasModels(clip)) && hasModels({ left, top, right, bottom });
}

/** Whether a premultiplied pixel is sure to change the look of a background that it is blended over. */
function showsOn(background: ArrayLike<number>, pixel: number): boolean {
  const alpha = pixel >>> 24;
  const changeIn = (byte: number) => ((pixel >>> (8 * byte)) & 255) - (background[byte] * alpha) / 255;
  const least = alpha === 255 ? UNNOTICEABLE : BLENDING_ERROR;
  return alpha > least && [0, 1, 2, 3].some((byte) => Math.abs(changeIn(byte)) > least);
}

/** Most pictures are one viewport on a plain background. If a small image shows colour on it, that settles the matter. */
async function isPlainlyVisible({ displayList, snapshots }: Inspection, backend: Backend): Promise<boolean> {
  const { frame, background } = soleFrameOf(displayList) ?? {};
  if (!frame || !background || snapshots.length !== 1) return false;
  const image = await new TestRenderer(backend, frame, THUMBNAIL_SIZE).drawFrame({
    ...frame,
    multisampled: false,
  });
  let count = 0;
  for (const pixel of image)
    if (pixel & COLOR_BITS && showsOn(background, pixel) && ++count === MIN_PIXELS) return true;
  return false;
}

/** Draws the picture, and observes every viewport in it. */
export async function observePicture(inspection: Inspection, backend: Backend): Promise<ObservedPicture> {
  if (await isPlainlyVisible(inspection, backend))
    return {
      observations: [{ ...NOTHING_DRAWN, appearance: 'visible', changesPixels: true }],
      isUniform: false,
    };
  const changes = new Map<Frame, { background: number; at: number; color: number }>();
  let beneath: Uint32Array = new Uint32Array(0);
  const picture = await inspection.draw(backend, {
    before: (frame, pixels) => (beneath = crop(pixels, frame.clip)),
    after(frame, pixels) {
      const drawn = crop(pixels, frame.clip);
      const at = firstDifference(beneath, drawn);
      changes.set(frame, { background: beneath[beneath.length >> 1], at, color: drawn[at] });
    },
  });
  const words = new Uint32Array(picture.data.buffer);
  let uniformUpTo = 1;
  while (words[uniformUpTo] === words[0]) uniformUpTo++;
  const isUniform = uniformUpTo >= words.length;

  const observe = async (snapshot: ViewportSnapshot): Promise<Observation> => {
    const { frame } = snapshot;
    const change = frame && changes.get(frame);
    if (!frame || !change) return NOTHING_DRAWN;
    const changesPixels = change.at >= 0;
    const { left, top, right } = frame.clip;
    const [x, y] = [left + (change.at % (right - left)), top + Math.floor(change.at / (right - left))];
    // If the first pixel that the viewport changed is still as the viewport left it, no further drawing is needed.
    let isHiddenIn2D = changesPixels && (isUniform || words[y * picture.width + x] !== change.color);
    if (isHiddenIn2D) {
      const without = await inspection.draw(backend, { omit: frame });
      isHiddenIn2D = firstDifference(words, new Uint32Array(without.data.buffer)) < 0;
    }
    const appearance = await appearanceOf(frame, backend, changesPixels);
    const { background } = change;
    if (appearance === 'empty' && (await drawsOutsideClip(snapshot, frame, backend)))
      return { appearance: 'visible', changesPixels, isHiddenIn2D: true, background };
    return { appearance, changesPixels, isHiddenIn2D, background };
  };
  const observations: Observation[] = [];
  for (const snapshot of inspection.snapshots) observations.push(await observe(snapshot));
  return { observations, isUniform };
}
