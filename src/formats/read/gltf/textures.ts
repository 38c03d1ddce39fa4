import type { Texture, TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { InputError } from '../../../diagnostics/index.js';
import type { Bitmap, BitmapSource } from '../../../paint/brushes/index.js';
import type { Wrap } from '../../../paint/pixels.js';
import { Matrix, type Rect } from '../../../math/index.js';
import { toDegrees } from '../../../math/scalars.js';
import type { ModelFile } from '../model-file.js';
import type { TextureSpec } from '../../material-spec.js';
import { withPadding } from '../textures.js';
import type { OpenedDocument } from './document.js';

const WRAPS = new Map<number, Wrap>([
  [33071, 'clamp'],
  [33648, 'mirror'],
]);
const NEAREST = 9728;
/** How many images are decoded at the same time as the one that is needed now. */
const DECODED_AHEAD = 2;

/** A texture's KHR_texture_transform, if it has one. */
export function transformOf(info: TextureInfo | null): Transform | null {
  return info?.getExtension<Transform>('KHR_texture_transform') ?? null;
}

/** The image with each alpha below `cutoff` made 0, and the others 1. It is copied only if a pixel changes. */
function cutOut(image: BitmapSource, cutoff: number, file: ModelFile): BitmapSource {
  const bitmap = image.bitmap as Bitmap;
  const given = bitmap.data;
  const least = Math.min(Math.ceil(255 * cutoff), 256) | 0;
  let data: Uint8Array | undefined;
  for (let at = 3; at < given.length; at += 4) {
    const alpha = given[at] < least ? 0 : 255;
    if (alpha !== given[at]) (data ??= new Uint8Array(given))[at] = alpha;
  }
  return data ? file.imageOf({ ...bitmap, data }) : image;
}

/** A document's images, each decoded once. `shown` lists those that will be needed, in order. */
export class Textures {
  private readonly images = new Map<string, BitmapSource | undefined>();
  private readonly nearest = new Map<BitmapSource, BitmapSource>();
  private readonly numbers: ReadonlyMap<Texture, number>;
  private readonly decodings = new Map<Texture, Promise<BitmapSource>>();
  private readonly upcoming: Texture[];

  constructor(
    private readonly opened: OpenedDocument,
    private readonly file: ModelFile,
    shown: readonly Texture[],
  ) {
    this.upcoming = [...new Set(shown)].reverse();
    this.numbers = new Map(
      opened.document
        .getRoot()
        .listTextures()
        .map((texture, i) => [texture, i]),
    );
  }

  /** Without a `cutoff`, the image keeps its alpha. `uvBounds` is called only for a clamped texture. */
  async get(
    texture: Texture | null,
    info: TextureInfo | null,
    cutoff: number | undefined,
    uvBounds: () => Rect,
  ): Promise<TextureSpec | undefined> {
    const image = texture && (await this.filtered(texture, cutoff, info?.getMagFilter() === NEAREST));
    if (!image || !info) return undefined;
    const transform = transformOf(info);
    const mapping = transform
      ? Matrix.identity
          .scale(...transform.getScale())
          .rotate(-toDegrees(transform.getRotation()))
          .translate(...transform.getOffset())
      : Matrix.identity;
    const [wrapU, wrapV] = [info.getWrapS(), info.getWrapT()].map((mode) => WRAPS.get(mode) ?? 'repeat');
    return withPadding({ image, mapping, wrapU, wrapV }, uvBounds, this.file);
  }

  /** The filter is a property of the bitmap, so an image gets a second bitmap over the same pixels. */
  private async filtered(
    texture: Texture,
    cutoff: number | undefined,
    isNearest: boolean,
  ): Promise<BitmapSource | undefined> {
    const image = await this.image(texture, cutoff);
    if (!image || !isNearest) return image;
    if (!this.nearest.has(image))
      this.nearest.set(image, this.file.imageOf({ ...(image.bitmap as Bitmap), filter: 'nearest' }));
    return this.nearest.get(image);
  }

  private async image(texture: Texture, cutoff?: number): Promise<BitmapSource | undefined> {
    const number = this.numbers.get(texture) ?? 0;
    const key = `${number} ${cutoff}`;
    if (!this.images.has(key)) {
      const image = await (cutoff === undefined
        ? this.file.optional(() => this.decodeWithNext(texture))
        : this.image(texture));
      this.images.set(key, image && cutoff !== undefined ? cutOut(image, cutoff, this.file) : image);
    }
    return this.images.get(key);
  }

  /** Decodes an image, and starts on the next few. An error in one of those is thrown only when that image is needed. */
  private decodeWithNext(texture: Texture): Promise<BitmapSource> {
    const { upcoming } = this;
    if (upcoming.at(-1) === texture) upcoming.pop();
    const decoding = this.decoding(texture);
    for (const next of upcoming.slice(-DECODED_AHEAD)) this.decoding(next).catch(() => undefined);
    return decoding;
  }

  private decoding(texture: Texture): Promise<BitmapSource> {
    const decoding = this.decodings.get(texture) ?? this.decode(texture);
    this.decodings.set(texture, decoding);
    return decoding;
  }

  private async decode(texture: Texture): Promise<BitmapSource> {
    const { file } = this;
    const number = this.numbers.get(texture) ?? 0;
    const uri = this.opened.imageUris[number];
    const format = /(ktx2|avif)$/i.exec(`${texture.getMimeType()} ${uri ?? ''}`.trim())?.[1].toUpperCase();
    if (format) {
      throw new InputError(
        `image ${number} of ${file.name} is in ${format} format, which viewport3d does not read`,
        {
          wayOut: 'Export the model with PNG, JPEG or WebP textures.',
        },
      );
    }
    if (uri) return file.requiredImage(uri);
    const bytes = texture.getImage() ?? new Uint8Array(0);
    return file.imageOf(await file.decodeImage(bytes, `image ${number} of ${file.name}`));
  }
}
