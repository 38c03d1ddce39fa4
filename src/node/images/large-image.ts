// An image file that is too large to keep decoded. It keeps the file's bytes, and decodes only the mip levels that
// pictures need. A level's bytes depend on the file alone, whichever levels were decoded before.
import { getOrInsert } from '../../math/groups.js';
import type { Matrix, Rect } from '../../math/index.js';
import type { Bitmap, LargeImage } from '../../paint/brushes/images.js';
import {
  clampedTaps,
  fantTaps,
  filter,
  type Raster,
  resized,
  type Taps,
} from '../../paint/brushes/resample.js';
import { canvasPlatform } from '../../paint/painter/canvas-platform.js';
import type { DrawingContext } from '../../paint/painter/drawing-context.js';
import { hasPixels, intersectBoxes, rectOfBox } from '../../paint/painter/pixel-box.js';
import { type Pixels, premultiply, type Texture } from '../../paint/pixels.js';
import { hasFullAlpha } from '../../render/frame/opacity.js';
import { JobQueue } from '../../render/job-queue.js';
import { decodeOnThread } from './decode-on-thread.js';
import { type ImageFile, openImage, rawPixels } from './raw-pixels.js';

/** An image that is filtered in more ways than this is probably animated, so all its pixels are then decoded and kept. */
const FILTERS_KEPT = 2;
/** A larger image is filtered in three parts. More parts would be slow, as each is decoded from the file's start. */
const MOST_PIXELS_AT_ONCE = 1 << 25;

/** Some decoders need the whole image in memory however small the result is, so their images take turns. */
const wholeImageDecodes = new JobQueue();

type Size = Omit<Raster, 'data'>;

function sizeAt({ width, height }: Size, level: number): Size {
  return { width: Math.max(width >> level, 1), height: Math.max(height >> level, 1) };
}

/** Decodes a mip level with straight alpha. libvips shrinks the image as it reads, and weights colours by alpha. */
async function decodeLevel(file: LargeFile, level: number): Promise<Pixels> {
  const size = sizeAt(file, level);
  const image = openImage(file);
  // Of sharp's kernels, the cubic is nearest to the box filter with which the back ends make mip levels.
  if (level > 0) image.resize({ ...size, fit: 'fill', kernel: 'cubic' });
  const decode = () => rawPixels(image);
  return { ...size, data: await (file.isStreamed ? decode() : wholeImageDecodes.run(decode)) };
}

/**
 * Taps for `count` device pixels along an axis, on which `size` texels stretch from `start` over `length` pixels.
 * WPF uses no mip-maps in 2D.
 */
function samplingTaps(count: number, start: number, length: number, size: number, isNearest: boolean): Taps {
  return Array.from({ length: count }, (_, pixel) => {
    const share = (pixel + 0.5 - start) / length;
    return clampedTaps(isNearest ? (Math.ceil(share * size) - 0.5) / size : share, size);
  });
}

/** A large image's file, and what its header says. */
export interface LargeFile extends ImageFile, Size {
  /** Whether the decoder needs only a few rows in memory at a time. */
  readonly isStreamed: boolean;
  /** Counts memory that the image is about to keep, and throws if there is no room. */
  readonly spend: (bytes: number) => void;
}

interface OnDemandOptions {
  /** Makes the preview the finest level instead of the coarsest. The file must have no alpha. */
  readonly startsInFull?: boolean;
  /** A bitmap of the same file, which then gives up its pixels and becomes the result. */
  readonly into?: Bitmap;
}

/**
 * Decodes one level as a preview, which finds any damage in the file now. The bitmap's `data` is decoded when it is
 * first read. The coarsest level is the first that has at most `coarsestPixels`.
 */
export async function decodeOnDemand(
  file: LargeFile,
  coarsestPixels: number,
  { startsInFull, into }: OnDemandOptions = {},
): Promise<Bitmap> {
  const { width, height } = file;
  const coarsest = Math.ceil(Math.log2((width * height) / coarsestPixels) / 2);
  const previewLevel = startsInFull ? 0 : coarsest;
  file.spend(file.bytes.length + (4 * width * height) / 4 ** previewLevel);
  const image = new DecodedOnDemand(file, coarsest, previewLevel, await decodeLevel(file, previewLevel));
  return Object.defineProperties(into ?? { width, height }, {
    data: { get: () => image.whole, enumerable: true, configurable: true },
    // This property is not enumerable, because a copy of the bitmap may be given other pixels.
    large: { value: image },
  }) as Bitmap;
}

class DecodedOnDemand implements LargeImage {
  private wholeData: Uint8Array | undefined;
  private wholePremultiplied: Uint8Array | undefined;
  private readonly levels = new Map<string, Promise<Pixels>>();
  private readonly filtered = new Map<string, Uint8Array>();
  /** Straight and premultiplied alpha are the same for an opaque image, so both kinds of texture share its levels. */
  private readonly isOpaque: boolean;

  constructor(
    private readonly file: LargeFile,
    private readonly coarsest: number,
    private readonly previewLevel: number,
    readonly preview: Pixels,
  ) {
    this.isOpaque = previewLevel === 0 || hasFullAlpha(preview.data);
  }

  /** All the pixels, with straight alpha. */
  get whole(): Uint8Array {
    return (this.wholeData ??= this.decodeNow(false));
  }

  filter(across: Taps, down: Taps, premultiplies: boolean): Uint8Array {
    const key = JSON.stringify([across, down, premultiplies]);
    const known = this.filtered.get(key);
    if (known) return known;
    if (this.filtered.size >= FILTERS_KEPT) {
      const { width, height } = this.file;
      const data = premultiplies ? (this.wholePremultiplied ??= this.decodeNow(true)) : this.whole;
      return filter({ width, height, data }, across, down);
    }
    const result = this.decodeNow(premultiplies, [across, down]);
    this.filtered.set(key, result);
    return result;
  }

  drawSampled(context: DrawingContext, rect: Rect): boolean {
    const { matrix, nearestNeighbor, clip } = context;
    // The filter is separable, so it cannot rotate an image.
    if (!clip || matrix.m12 || matrix.m21 || matrix.m11 < 0 || matrix.m22 < 0) return false;
    const place = matrix.transformBounds(rect);
    // A canvas draws an image on the pixels whose centres the image covers.
    const [left, top, right, bottom] = [place.x, place.y, place.right, place.bottom].map(Math.round);
    const covered = intersectBoxes({ left, top, right, bottom }, clip);
    if (!hasPixels(covered)) return true;
    const box = rectOfBox(covered);
    const [x, y] = [place.x - box.x, place.y - box.y];
    context.paint(rect, (canvas) => {
      const { width, height } = box;
      const across = samplingTaps(width, x, place.width, this.file.width, nearestNeighbor);
      const down = samplingTaps(height, y, place.height, this.file.height, nearestNeighbor);
      const image = canvasPlatform().imageOf({ width, height, data: this.filter(across, down, true) });
      canvas.transform(...(matrix.inverse as Matrix).toArray());
      canvas.drawImage(image, box.x, box.y);
    });
    return true;
  }

  texture(shape: Omit<Texture, 'data'>, premultiplies: boolean): Texture {
    const { file, coarsest, preview } = this;
    const textures = new Map<number, Texture>();
    const from = async (level: number): Promise<Texture> => {
      const pixels = await this.level(level, premultiplies);
      const size = sizeAt(shape, level);
      return getOrInsert(textures, level, () => ({
        ...shape,
        ...size,
        data: resized(pixels, size.width, size.height),
      }));
    };
    return {
      ...shape,
      ...preview,
      levels: { width: file.width, height: file.height, texels: shape.width * shape.height, coarsest, from },
    };
  }

  private level(level: number, premultiplies: boolean): Promise<Pixels> {
    const key = [level, premultiplies && !this.isOpaque].join();
    const pixels = this.levels.get(key) ?? this.makeLevel(level, premultiplies);
    this.levels.set(key, pixels);
    pixels.catch(() => this.levels.delete(key));
    return pixels;
  }

  private async makeLevel(level: number, premultiplies: boolean): Promise<Pixels> {
    const { file, preview, isOpaque } = this;
    const size = sizeAt(file, level);
    // A physical map keeps its colours where alpha is 0, and libvips would lose those.
    if (!isOpaque && !premultiplies && level > 0) {
      const taps = [fantTaps(file.width, size.width), fantTaps(file.height, size.height)] as const;
      return { ...size, data: this.decodeNow(false, taps) };
    }
    if (level === this.previewLevel)
      return isOpaque ? preview : { ...size, data: premultiply(preview.data.slice()) };
    const pixels = await decodeLevel(file, level);
    if (premultiplies && !isOpaque) premultiply(pixels.data);
    return pixels;
  }

  private decodeNow(premultiplies: boolean, taps?: readonly [Taps, Taps]): Uint8Array {
    const { bytes, ignoresProfile, width, height, spend } = this.file;
    const job = { file: { bytes, ignoresProfile }, width, height, premultiplies };
    if (!taps) spend(4 * width * height);
    if (!taps || width * height <= MOST_PIXELS_AT_ONCE) return decodeOnThread({ ...job, taps });
    const [across, down] = taps;
    const rows = Math.ceil(down.length / 3);
    const parts = [0, 1, 2].map((part) => down.slice(part * rows, (part + 1) * rows));
    return new Uint8Array(
      Buffer.concat(parts.map((part) => decodeOnThread({ ...job, taps: [across, part] }))),
    );
  }
}
