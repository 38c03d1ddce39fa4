import { InputError, type Problem, quote } from '../../diagnostics/input-error.js';
import { checkLimit, defaultLimits } from '../../diagnostics/limits.js';
import { Point, Rect } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import {
  declareClass,
  DependencyObject,
  enumeration,
  int32,
  nullable,
  type Property,
  property,
  string,
  type ValueType,
} from '../../properties/index.js';
import type { DecodedImage, MarkupContext } from '../../properties/markup.js';
import { setWaiting } from '../../properties/waiting-images.js';
import { setWarning } from '../../properties/warnings.js';
import { crop, fantTaps, resize, rotateClockwise, type Taps } from './resample.js';
import type { DrawingContext } from '../painter/drawing-context.js';
import type { Pixels, Texture } from '../pixels.js';

/** RGBA bytes with straight alpha, top row first. A Picture or an ImageData can be used as a Bitmap. */
export interface Bitmap extends DecodedImage {
  /** False for a picture that is never shown much smaller than it is, which then draws faster. */
  readonly mipmapped?: boolean;
  /** On a mesh, shows enlarged pixels as sharp squares, as a glTF sampler can ask. WPF has no such setting. */
  readonly filter?: Texture['filter'];
  /** @internal The file that these pixels were decoded from, which a model writer copies instead of encoding them again. */
  readonly encoded?: Uint8Array;
  /** @internal True if that file's colour profile was ignored, as glTF requires. */
  readonly ignoresProfile?: boolean;
  /** @internal Set for a large image file. Reading `data` then decodes and keeps all of it, which drawing avoids. */
  readonly large?: LargeImage;
}

/** @internal The ways to draw a large image without keeping all of its pixels. */
export interface LargeImage {
  /** The level that was decoded first, with straight alpha. It is usually a small copy. */
  readonly preview: Pixels;
  /** A texture of the image that has `levels`. */
  texture(shape: Omit<Texture, 'data'>, premultiplies: boolean): Texture;
  /** Draws the image over a rectangle in 2D. Returns false, and draws nothing, if that needs all of its pixels. */
  drawSampled(context: DrawingContext, rect: Rect): boolean;
  /** The result of resample.ts's `filter` on the whole image. The caller must not change it. */
  filter(across: Taps, down: Taps, premultiplies: boolean): Uint8Array;
}

/** An image, its pixels, or the URI of its file. */
export type ImageLike = ImageSource | Bitmap | string;

/** The base of images, whether of pixels or drawn. */
export abstract class ImageSource extends declareClass(
  'ImageSource',
  DependencyObject,
  {},
  { abstract: true },
) {
  static from(input: ImageLike): ImageSource {
    if (input instanceof ImageSource) return input;
    return typeof input === 'string' ? new BitmapImage(input) : BitmapSource.create(input);
  }

  static fromMarkup(uri: string, context: MarkupContext): ImageSource {
    const image = new BitmapImage(uri);
    image.endInit(context);
    return image;
  }

  /** The image's rectangle in its own units, 96 to the inch. Empty while the image has nothing to show. */
  abstract get bounds(): Rect;

  /** Where a brush's absolute Viewbox finds its top left corner. */
  get viewboxOrigin(): Point {
    return new Point();
  }

  get width(): number {
    return Math.max(this.bounds.width, 0);
  }

  get height(): number {
    return Math.max(this.bounds.height, 0);
  }
}

/** The type of a property that holds an image or nothing. */
export const optionalImage: ValueType<ImageSource | null, ImageLike | null> = nullable(ImageSource);

/** An image made of pixels. */
export class BitmapSource extends declareClass('BitmapSource', ImageSource, {}, { abstract: true }) {
  private pixels: Bitmap | undefined = undefined;
  /** The limits of the XAML file that declares this image. */
  protected allowance: Pick<MarkupContext, 'limits' | 'pixels'> | undefined = undefined;

  /** @example BitmapSource.create({ width: 1, height: 1, data: Uint8Array.of(255, 0, 0, 255) }) */
  static create(bitmap: Bitmap): BitmapSource {
    const source = new BitmapSource();
    source.setBitmap(bitmap);
    return source;
  }

  /** The image's pixels, or undefined until the image is loaded. */
  get bitmap(): Bitmap | undefined {
    return this.pixels;
  }

  get pixelWidth(): number {
    return this.bitmap?.width ?? 0;
  }

  get pixelHeight(): number {
    return this.bitmap?.height ?? 0;
  }

  get bounds(): Rect {
    const { bitmap } = this;
    if (!bitmap) return Rect.empty;
    const { width, height, dpiX = 96, dpiY = 96 } = bitmap;
    return new Rect(0, 0, (width * 96) / dpiX, (height * 96) / dpiY);
  }

  /** Shows these pixels from now on. They are not copied: after changing them, call this again. */
  setBitmap(bitmap: Bitmap): void {
    this.shareBitmap(checkedBitmap(bitmap));
  }

  /** Like `setBitmap`, for pixels that never change. Images that are given the same object share one texture. */
  shareBitmap(bitmap: Bitmap): void {
    // A frozen image may still be waiting for its file.
    if (this.pixels) this.checkWritable();
    this.pixels = bitmap;
    this.touch('layout');
  }

  override clone(): this {
    return Object.assign(super.clone(), { pixels: this.pixels, allowance: this.allowance });
  }

  /** The XAML reader calls this method once all the properties are set. */
  endInit({ limits, pixels }: MarkupContext): void {
    this.allowance = { limits, pixels };
  }

  /** A new bitmap of that size, if the limits allow it. `make` runs on first use, after all images have been counted. */
  protected derive(
    { dpiX, dpiY }: Pick<Bitmap, 'dpiX' | 'dpiY'>,
    width: number,
    height: number,
    make: () => Bitmap['data'],
  ): Bitmap {
    const { allowance, location } = this;
    checkLimit(allowance?.limits ?? defaultLimits, 'pictureSide', Math.max(width, height), location);
    const bitmap = lazyBitmap({ width, height, dpiX, dpiY }, make);
    return allowance?.pixels.add(bitmap, location) ?? bitmap;
  }

  /** The part of the bitmap in `sourceRect`, or the whole bitmap if that rectangle has no area. */
  protected cropped(bitmap: Bitmap, sourceRect: Rect): Bitmap {
    const [x, y, width, height] = sourceRect.toArray();
    if (!(width > 0 && height > 0)) return bitmap;
    const isInside = x >= 0 && y >= 0 && x + width <= bitmap.width && y + height <= bitmap.height;
    if (!isInside || ![x, y, width, height].every(Number.isInteger)) {
      throw new InputError(
        `the SourceRect ${sourceRect.toString()} is not whole pixels of an image of ${bitmap.width}x${bitmap.height}`,
        { location: this.location, wayOut: 'Give its left, top, width and height, in pixels.' },
      );
    }
    return this.derive(bitmap, width, height, () => crop(bitmap, x, y, width, height));
  }
}

function lazyBitmap(size: Omit<Bitmap, 'data'>, source: (() => Bitmap['data']) | Bitmap['data']): Bitmap {
  return {
    ...size,
    get data() {
      return typeof source === 'function' ? (source = source()) : source;
    },
  };
}

/** Checks a user's bitmap. The result is a new object each time, so that caches notice changed pixels. */
function checkedBitmap(input: Partial<Bitmap> | null): Bitmap {
  const { width = 0, height = 0, data, dpiX = 96, dpiY = 96, filter } = input ?? {};
  const hasSides = [width, height].every((side) => Number.isInteger(side) && side > 0);
  if (!hasSides || data?.BYTES_PER_ELEMENT !== 1 || data.length !== 4 * width * height) {
    throw new InputError(
      `an image of ${width}x${height} pixels cannot be made of ${data?.length ?? 0} values`,
      {
        wayOut:
          'Give { width, height, data }, where data is a Uint8Array with red, green, blue and alpha for each pixel.',
      },
    );
  }
  if (!(dpiX > 0 && dpiY > 0)) throw new InputError("an image's dpi must be more than 0");
  return { width, height, data, dpiX, dpiY, filter };
}

/** The image in a file. Reading XAML loads it. */
export class BitmapImage extends declareClass(
  'BitmapImage',
  BitmapSource,
  {
    uriSource: property(nullable(string), null),
    /** The pixels to keep, before resizing. With no area, all of them. */
    sourceRect: property(Rect, [0, 0, 0, 0]),
    /** Resizes while decoding. With only one side given, the other keeps the proportions. */
    decodePixelWidth: property(int32, 0),
    decodePixelHeight: property(int32, 0),
    rotation: property(enumeration('Rotation', ['Rotate0', 'Rotate90', 'Rotate180', 'Rotate270']), 'Rotate0'),
    cacheOption: property(
      enumeration('BitmapCacheOption', ['Default', 'OnDemand', 'OnLoad', 'None']),
      'Default',
    ),
    createOptions: property(string, 'None'),
  },
  { positional: ['uriSource'], affects: 'nothing' },
) {
  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    if (changed.name !== 'uriSource') return;
    const problem = {
      reason: `the image ${quote(value)} is blank, as its file has not been read`,
      wayOut:
        'In Node, rendering a scene from XAML reads it. Elsewhere, give the result of await loadImage(path).',
    };
    this.waitForFile(value ? problem : undefined);
  }

  override endInit(context: MarkupContext, options?: { isOptional: boolean }): void {
    super.endInit(context);
    if (!this.uriSource) return;
    this.waitForFile(undefined);
    context.loadImage(this.uriSource, (bitmap) => this.shareBitmap(bitmap), options);
  }

  override clone(): this {
    const copy = super.clone();
    if (copy.bitmap) copy.waitForFile(undefined);
    return copy;
  }

  private waitForFile(problem: Problem | undefined): void {
    setWaiting(this, problem !== undefined);
    setWarning(this, 'uriSource', problem);
  }

  /** Takes the file's own pixels, and crops, resizes and rotates them as the properties say. */
  override shareBitmap(bitmap: Bitmap): void {
    if (!bitmap.large) checkedBitmap(bitmap);
    const part = this.cropped(bitmap, this.sourceRect);
    let shown = part;
    const [wantedWidth, wantedHeight] = [this.decodePixelWidth, this.decodePixelHeight];
    if (wantedWidth > 0 || wantedHeight > 0) {
      const width =
        wantedWidth > 0 ? wantedWidth : Math.floor((shown.width * wantedHeight) / shown.height) || 1;
      const height =
        wantedHeight > 0 ? wantedHeight : Math.floor((shown.height * wantedWidth) / shown.width) || 1;
      shown = this.derive(
        part,
        width,
        height,
        () =>
          part.large?.filter(fantTaps(part.width, width), fantTaps(part.height, height), false) ??
          resize(part, width, height),
      );
    }
    for (let angle = Number(this.rotation.slice('Rotate'.length)); angle > 0; angle -= 90) {
      const before = shown;
      const { width, height, dpiX, dpiY } = before;
      shown = this.derive({ dpiX: dpiY, dpiY: dpiX }, height, width, () => rotateClockwise(before).data);
    }
    super.shareBitmap(shown);
    this.waitForFile(undefined);
  }
}

/** A rectangle of another bitmap's pixels. */
export class CroppedBitmap extends declareClass(
  'CroppedBitmap',
  BitmapSource,
  { source: property(optionalImage, null), sourceRect: property(Rect, [0, 0, 0, 0]) },
  { positional: ['source', 'sourceRect'], affects: 'layout' },
) {
  private static readonly bitmapOf = cached((image: CroppedBitmap): Bitmap | undefined => {
    const whole = image.source instanceof BitmapSource ? image.source.bitmap : undefined;
    return whole && image.cropped(whole, image.sourceRect);
  });

  override get bitmap(): Bitmap | undefined {
    return CroppedBitmap.bitmapOf(this);
  }
}
