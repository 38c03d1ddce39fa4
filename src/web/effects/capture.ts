import type { CaptureContext } from '@zumer/snapdom';
import { Rect } from '../../math/index.js';
import type { Bitmap } from '../../paint/brushes/images.js';
import type { Box } from '../../effects/deformation.js';
import { snapped, snappedRect } from './dom.js';
import { linearTransformOf, paintedBounds, rectOf } from './layout.js';
import { keepNativeLook } from './native-controls.js';
import { withScrollState } from './scrolled-copies.js';

/** An element's picture as it appears in the window, in device pixels. */
export interface Snapshot {
  readonly bitmap: Bitmap;
  /** The area that the bitmap covers, in CSS pixels from the top left corner of the element's bounding box. */
  readonly box: Box;
}

export interface CaptureOptions {
  /** Includes what the element paints outside its box, such as a shadow or an open menu. */
  readonly overhang?: boolean;
  /** The styles that the element has when an effect is not hiding it. */
  readonly style: { readonly opacity: string; readonly [name: string]: string };
}

/** The room, in CSS pixels, for what cannot be measured: pseudo-elements and overflowing text. */
const UNMEASURED_OVERHANG = 48;

type Media = HTMLImageElement | HTMLCanvasElement | HTMLVideoElement;

function naturalSize(media: Media): [number, number] {
  if (media instanceof HTMLImageElement) return [media.naturalWidth, media.naturalHeight];
  return media instanceof HTMLVideoElement
    ? [media.videoWidth, media.videoHeight]
    : [media.width, media.height];
}

/** True for an image, canvas or video whose pixels fill its box, with nothing drawn around or over them. */
export function isBareMedia(element: Element): element is Media {
  const isMedia = [HTMLImageElement, HTMLCanvasElement, HTMLVideoElement].some(
    (type) => element instanceof type,
  );
  if (!isMedia || (element as HTMLVideoElement).controls) return false;
  const style = getComputedStyle(element);
  const [width, height] = naturalSize(element as Media);
  const fills =
    style.objectFit === 'fill' || Math.abs((width / height) * element.clientHeight - element.clientWidth) < 1;
  return (
    width > 0 &&
    fills &&
    [style.padding, style.borderWidth, style.borderRadius].every((length) => length === '0px') &&
    [style.boxShadow, style.filter, style.clipPath].every((effect) => effect === 'none') &&
    linearTransformOf(element).isIdentity
  );
}

/** The smallest part of an image that holds all its visible pixels, or the whole of a blank image. */
function visiblePart({ width, height, data }: ImageData): Box {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    const alphas = 4 * y * width + 3;
    let [first, end] = [0, width];
    while (first < end && !data[alphas + 4 * first]) first++;
    if (first === end) continue;
    while (!data[alphas + 4 * (end - 1)]) end--;
    [left, top, right, bottom] = [Math.min(left, first), Math.min(top, y), Math.max(right, end), y + 1];
  }
  return right ? Rect.fromEdges(left, top, right, bottom) : new Rect(0, 0, width, height);
}

/** Reads the pixels that `draw` paints on a canvas that covers `box`. `trim` leaves out blank margins. */
function readBack(
  box: Box,
  draw: (context: OffscreenCanvasRenderingContext2D) => void,
  trim = false,
): Snapshot {
  const ratio = devicePixelRatio;
  const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * ratio), 1));
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  draw(context);
  const whole = context.getImageData(0, 0, width, height);
  const part = trim ? visiblePart(whole) : { x: 0, y: 0, width, height };
  const { data } = trim ? context.getImageData(part.x, part.y, part.width, part.height) : whole;
  return {
    bitmap: { width: part.width, height: part.height, data: new Uint8Array(data.buffer) },
    box: new Rect(box.x + part.x / ratio, box.y + part.y / ratio, part.width / ratio, part.height / ratio),
  };
}

/** The styles that put a copy of an element where the element appears in `area`, with its ancestors' transforms. */
function placementIn(area: Box, element: HTMLElement): Record<string, string> {
  const matrix = linearTransformOf(element);
  const { x, y } = rectOf(element);
  const { offsetWidth: width, offsetHeight: height } = element;
  const { a, b, c, d } = matrix;
  // A rotation or a reflection moves the element's own corner away from the corner of its bounding box.
  const left = x - area.x - Math.min(a * width, 0) - Math.min(c * height, 0);
  const top = y - area.y - Math.min(b * width, 0) - Math.min(d * height, 0);
  const style = getComputedStyle(element);
  // A browser rounds the position of a transformed box to whole pixels, but not the transform's own translation.
  const position = matrix.isIdentity
    ? { inset: `${top}px auto auto ${left}px`, transform: 'none' }
    : { inset: '0 auto auto 0', transform: `translate(${left}px, ${top}px) ${String(matrix)}` };
  return {
    ...position,
    position: 'absolute',
    margin: '0',
    ...(style.boxSizing === 'border-box' && { width: style.width, height: style.height }),
    maxWidth: 'none',
    maxHeight: 'none',
    transformOrigin: '0 0',
    translate: 'none',
    rotate: 'none',
    scale: 'none',
    zoom: '1',
  };
}

/** Draws a copy of an element on a canvas that covers `area`, which is given in the window's coordinates. */
async function drawCopy(
  element: HTMLElement,
  area: Box,
  style: CaptureOptions['style'],
): Promise<HTMLCanvasElement> {
  const styles = { ...placementIn(area, element), ...style };
  const { snapdom } = await import('@zumer/snapdom');
  // SnapDOM sizes its picture by measuring `context.element`, so an empty box of the area's size takes that role.
  const frame = document.createElement('div');
  frame.style.cssText = `all:initial;position:fixed;visibility:hidden;width:${Math.ceil(area.width)}px;height:${Math.ceil(area.height)}px`;
  const plugin = {
    name: 'viewport3d',
    beforeRender(context: CaptureContext) {
      let root = context.clone as HTMLElement;
      for (const [copy, original] of context.nodeMap as Map<HTMLElement, Node>) {
        keepNativeLook(copy, original);
        const corrected = withScrollState(copy, original);
        if (copy === root) root = corrected;
      }
      for (const [name, value] of Object.entries(styles))
        root.style.setProperty(name.replace(/[A-Z]/g, '-$&').toLowerCase(), value, 'important');
      context.clone = root;
      context.element = document.documentElement.appendChild(frame);
    },
    afterRender(context: CaptureContext) {
      context.element = element;
    },
  };
  try {
    const result = await snapdom(element, { outerShadows: true, captureSelection: true, plugins: [plugin] });
    return await result.toCanvas();
  } finally {
    frame.remove();
  }
}

/** Takes an element's picture. Rejects if the page may not read the pixels, as with an image from another origin. */
export async function capture(element: HTMLElement, { overhang, style }: CaptureOptions): Promise<Snapshot> {
  const own = rectOf(element);
  if (isBareMedia(element)) {
    return readBack(new Rect(0, 0, own.width, own.height), (context) => {
      context.globalAlpha = Number(style.opacity);
      context.drawImage(element, 0, 0, context.canvas.width, context.canvas.height);
    });
  }
  // Pages hide things by moving them far away, so the overhang is limited to a window's size.
  const limit = own.inflate(innerWidth, innerHeight);
  const area = snappedRect(
    overhang ? paintedBounds(element).union(own.inflate(UNMEASURED_OVERHANG)).intersect(limit) : own,
  );
  const canvas = await drawCopy(element, area, style);
  const box = new Rect(area.x - snapped(own.x), area.y - snapped(own.y), area.width, area.height);
  return readBack(box, (context) => context.drawImage(canvas, 0, 0), overhang);
}
