import type { Texture as GltfTexture, TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import type { Bitmap, BitmapSource } from '../../../paint/brushes/index.js';
import { Matrix, Rect } from '../../../math/index.js';
import { clamp, toDegrees } from '../../../math/scalars.js';
import type { ModelFile } from '../model-file.js';
import type { Texture } from '../paint.js';
import type { OpenedDocument } from './document.js';

const [CLAMP, REPEAT] = [33071, 10497];
/** The longest side that an image grows to when its edges are drawn out. */
const LONGEST_EXTENDED = 4096;
/** How many images are decoded beside the one that is waited for. */
const DECODED_AHEAD = 2;

export function transformOf(info: TextureInfo | null): Transform | null {
  return info?.getExtension<Transform>('KHR_texture_transform') ?? null;
}

/** Alpha made all or nothing: nothing below `cutoff`. The image itself if that changes no pixel. */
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

/** WPF cannot clamp, so the image's edges are drawn out as far as the mesh reaches. */
function extended(
  { image, mapping = Matrix.identity, tileMode }: Texture,
  reach: Rect,
  file: ModelFile,
): Texture {
  const { width, height, data } = image.bitmap as Bitmap;
  const margin = (share: number, side: number): number =>
    clamp(Math.ceil(share * side - 0.5), 0, Math.max(LONGEST_EXTENDED - side, 0) >> 1) || 0;
  const [left, top] = [margin(-reach.x, width), margin(-reach.y, height)];
  const wide = left + width + margin(reach.right - 1, width);
  const high = top + height + margin(reach.bottom - 1, height);
  if (wide === width && high === height) return { image, mapping, tileMode };
  const source = new Uint32Array(new Uint8Array(data).buffer);
  const pixels = new Uint32Array(wide * high);
  for (let y = 0, at = 0; y < high; y++, at += wide) {
    const start = clamp(y - top, 0, height - 1) * width;
    pixels.fill(source[start], at, at + left);
    pixels.set(source.subarray(start, start + width), at + left);
    pixels.fill(source[start + width - 1], at + left + width, at + wide);
  }
  return {
    image: file.imageOf({ width: wide, height: high, data: new Uint8Array(pixels.buffer) }),
    mapping: mapping
      .scale(width, height)
      .translate(left, top)
      .scale(1 / wide, 1 / high),
    tileMode,
  };
}

/** A document's images, each decoded once. `shown` lists those that will be needed, in order. */
export class Textures {
  private readonly images = new Map<string, BitmapSource | undefined>();
  private readonly numbers: ReadonlyMap<GltfTexture, number>;
  private readonly decodings = new Map<GltfTexture, Promise<BitmapSource>>();
  private readonly upcoming: GltfTexture[];

  constructor(
    private readonly opened: OpenedDocument,
    private readonly file: ModelFile,
    shown: readonly GltfTexture[],
  ) {
    this.upcoming = [...new Set(shown)].reverse();
    this.numbers = new Map(
      opened.document
        .getRoot()
        .listTextures()
        .map((texture, i) => [texture, i]),
    );
  }

  /** Without a `cutoff`, the image keeps its alpha. `uvBounds` is asked only of a clamped texture. */
  async get(
    texture: GltfTexture | null,
    info: TextureInfo | null,
    cutoff: number | undefined,
    uvBounds: () => Rect,
  ): Promise<Texture | undefined> {
    const image = texture && (await this.image(texture, cutoff));
    if (!image || !info) return undefined;
    const transform = transformOf(info);
    const mapping = transform
      ? Matrix.identity
          .scale(...transform.getScale())
          .rotate(-toDegrees(transform.getRotation()))
          .translate(...transform.getOffset())
      : Matrix.identity;
    const [wrapS, wrapT] = [info.getWrapS(), info.getWrapT()];
    // Within the image, mirroring is the same as clamping.
    const flips = (wrapS === REPEAT ? '' : 'X') + (wrapT === REPEAT ? '' : 'Y');
    const tiled: Texture = { image, mapping, tileMode: flips ? (`Flip${flips}` as 'FlipXY') : 'Tile' };
    if (wrapS !== CLAMP && wrapT !== CLAMP) return tiled;
    const { x, y, right, bottom } = mapping.transformBounds(uvBounds());
    const [u, v] = [wrapS === CLAMP ? [x, right] : [0, 1], wrapT === CLAMP ? [y, bottom] : [0, 1]];
    return extended(tiled, Rect.fromEdges(u[0], v[0], u[1], v[1]), this.file);
  }

  private async image(texture: GltfTexture, cutoff?: number): Promise<BitmapSource | undefined> {
    const number = this.numbers.get(texture) ?? 0;
    const key = `${number} ${cutoff}`;
    if (!this.images.has(key)) {
      const image = await (cutoff === undefined
        ? this.file.optional(() => this.awaited(texture))
        : this.image(texture));
      this.images.set(key, image && cutoff !== undefined ? cutOut(image, cutoff, this.file) : image);
    }
    return this.images.get(key);
  }

  /** Starts on the next few too. A fault in one of those is heard of only when that image is asked for. */
  private awaited(texture: GltfTexture): Promise<BitmapSource> {
    const { upcoming } = this;
    if (upcoming.at(-1) === texture) upcoming.pop();
    const decoding = this.decoding(texture);
    for (const next of upcoming.slice(-DECODED_AHEAD)) this.decoding(next).catch(() => undefined);
    return decoding;
  }

  private decoding(texture: GltfTexture): Promise<BitmapSource> {
    const decoding = this.decodings.get(texture) ?? this.decode(texture);
    this.decodings.set(texture, decoding);
    return decoding;
  }

  private async decode(texture: GltfTexture): Promise<BitmapSource> {
    const { file } = this;
    const number = this.numbers.get(texture) ?? 0;
    const uri = this.opened.imageUris[number];
    if (uri) return file.requiredImage(uri);
    const bytes = texture.getImage() ?? new Uint8Array(0);
    return file.imageOf(await file.files.decodeImage(bytes, `image ${number} of ${file.name}`));
  }
}
