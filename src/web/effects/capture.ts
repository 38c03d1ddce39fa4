import type { CaptureContext } from '@zumer/snapdom';
import type { Bitmap } from '../../paint/brushes/images.js';
import type { Box } from '../../effects/deformation.js';

/** An element's picture, in device pixels. */
export interface Snapshot {
  readonly bitmap: Bitmap;
  /** The area that the bitmap covers, in CSS pixels from the element's top left corner. */
  readonly box: Box;
}

export interface CaptureOptions {
  /** Includes the element's shadow and outline. */
  readonly shadow?: boolean;
  readonly background?: string;
  /** The opacity that the element has when an effect is not hiding it. */
  readonly opacity?: string;
}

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
    [style.boxShadow, style.filter, style.clipPath, style.transform].every((effect) => effect === 'none')
  );
}

function readBack(
  source: CanvasImageSource,
  box: Box,
  { background, opacity = '1' }: CaptureOptions,
): Snapshot {
  const [width, height] = [box.width, box.height].map((side) =>
    Math.max(Math.round(side * devicePixelRatio), 1),
  );
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.fillStyle = background ?? 'transparent';
  context.fillRect(0, 0, width, height);
  context.globalAlpha = Number(opacity);
  context.drawImage(source, 0, 0, width, height);
  const data = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  return {
    bitmap: { width, height, data },
    box: { ...box, width: width / devicePixelRatio, height: height / devicePixelRatio },
  };
}

/** Takes an element's picture. Rejects if the page may not read the pixels, as with an image from another origin. */
export async function capture(element: HTMLElement, options: CaptureOptions = {}): Promise<Snapshot> {
  if (isBareMedia(element)) {
    const { width, height } = element.getBoundingClientRect();
    return readBack(element, { x: 0, y: 0, width, height }, options);
  }
  const { snapdom } = await import('@zumer/snapdom');
  const opaque = {
    name: 'opaque',
    afterClone: ({ clone }: CaptureContext) => clone?.style.setProperty('opacity', '1', 'important'),
  };
  const result = await snapdom(element, {
    outerShadows: options.shadow ?? false,
    captureSelection: true,
    plugins: [opaque],
  });
  const { contentX, contentY } = result.meta;
  const canvas = await result.toCanvas();
  const box = {
    x: -contentX,
    y: -contentY,
    width: canvas.width / devicePixelRatio,
    height: canvas.height / devicePixelRatio,
  };
  return readBack(canvas, box, options);
}
