import type { Texture as GltfTexture, TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import type { Bitmap, BitmapSource } from '../../../brushes/index.js';
import { Matrix, Rect } from '../../../math/index.js';
import { clamp, toDegrees } from '../../../math/scalars.js';
import type { ModelFile } from '../model-file.js';
import type { Texture } from '../paint.js';
import type { OpenedDocument } from './document.js';

const [CLAMP, REPEAT] = [33071, 10497];
/** The longest side that an image grows to when its edges are drawn out. */
const LONGEST_EXTENDED = 4096;

export function transformOf(info: TextureInfo | null): Transform | null {
  return info?.getExtension<Transform>('KHR_texture_transform') ?? null;
}

/** Alpha made all or nothing: nothing below `cutoff`. The image itself if that changes no pixel. */
function cutOut(image: BitmapSource, cutoff: number, file: ModelFile): BitmapSource {
  const bitmap = image.bitmap as Bitmap;
  let data: Uint8Array | undefined;
  for (let at = 3; at < bitmap.data.length; at += 4) {
    const alpha = bitmap.data[at] < 255 * cutoff ? 0 : 255;
    if (alpha !== bitmap.data[at]) (data ??= new Uint8Array(bitmap.data))[at] = alpha;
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
  const pixels = new Uint32Array(wide * high).map(
    (_, at) =>
      source[
        clamp(Math.floor(at / wide) - top, 0, height - 1) * width + clamp((at % wide) - left, 0, width - 1)
      ],
  );
  return {
    image: file.imageOf({ width: wide, height: high, data: new Uint8Array(pixels.buffer) }),
    mapping: mapping
      .scale(width, height)
      .translate(left, top)
      .scale(1 / wide, 1 / high),
    tileMode,
  };
}

/** A document's images, each decoded once, when a material first needs it. */
export class Textures {
  private readonly images = new Map<string, BitmapSource | undefined>();
  private readonly numbers: ReadonlyMap<GltfTexture, number>;

  constructor(
    private readonly opened: OpenedDocument,
    private readonly file: ModelFile,
  ) {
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
      const image = await (cutoff === undefined ? this.decode(texture, number) : this.image(texture));
      this.images.set(key, image && cutoff !== undefined ? cutOut(image, cutoff, this.file) : image);
    }
    return this.images.get(key);
  }

  private decode(texture: GltfTexture, number: number): Promise<BitmapSource | undefined> {
    const { file } = this;
    const uri = this.opened.imageUris[number];
    if (uri) return file.image(uri);
    const bytes = texture.getImage() ?? new Uint8Array(0);
    return file.optional(async () =>
      file.imageOf(await file.files.decodeImage(bytes, `image ${number} of ${file.name}`)),
    );
  }
}
