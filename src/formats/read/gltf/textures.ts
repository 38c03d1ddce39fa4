import type { Texture } from '@gltf-transform/core';
import { InputError } from '../../../diagnostics/index.js';
import { type Bitmap, BitmapSource } from '../../../paint/brushes/index.js';
import { setWaiting, type WaitingImage } from '../../../properties/waiting-images.js';
import type { ModelFile } from '../model-file.js';
import type { OpenedDocument } from './document.js';

/** How many images are decoded at one time. More would only let a file run further past the limit on pixels. */
const DECODED_AT_ONCE = 6;

/** An image that has no pixels until `load` is called. A variant that is never shown therefore costs nothing. */
export class DeferredImage extends BitmapSource {
  private loading: Promise<void> | undefined = undefined;

  constructor(
    /** Names the image. Having this field lets `readWaitingImages` find the image. */
    readonly uriSource = '',
    private read?: () => Promise<Bitmap | undefined>,
  ) {
    super();
    setWaiting(this, read !== undefined);
  }

  load(): Promise<void> {
    return (this.loading ??= Promise.resolve(this.read?.()).then((bitmap) => {
      // The loading function is dropped after use, because it keeps the whole parsed file in memory.
      this.read = undefined;
      setWaiting(this, false);
      if (bitmap) this.shareBitmap(bitmap);
    }));
  }
}

/** The `ImageReader` of a glTF model. */
export function loadDeferred(image: WaitingImage): Promise<void> | undefined {
  return image instanceof DeferredImage ? image.load() : undefined;
}

/** A document's images. Each is decoded once, when it is first needed. */
export class Textures {
  private readonly images = new Map<Texture, DeferredImage>();
  private readonly numbers: ReadonlyMap<Texture, number>;
  /** Each queue decodes its images one after another. */
  private readonly queues = new Array<Promise<unknown>>(DECODED_AT_ONCE).fill(Promise.resolve());
  private queued = 0;
  private isCancelled = false;

  constructor(
    private readonly opened: OpenedDocument,
    private readonly file: ModelFile,
  ) {
    const textures = opened.document.getRoot().listTextures();
    this.numbers = new Map(textures.map((texture, index) => [texture, index]));
  }

  imageOf(texture: Texture): DeferredImage {
    const name = `image ${this.numbers.get(texture)} of ${this.file.name}`;
    const image = this.images.get(texture) ?? new DeferredImage(name, () => this.enqueue(texture, name));
    this.images.set(texture, image);
    return image;
  }

  /** A metal-roughness map made from a specular-glossiness map, whose alpha times `glossiness` is the smoothness. */
  roughnessOf(texture: Texture, glossiness: number): DeferredImage {
    const source = this.imageOf(texture);
    return new DeferredImage(source.uriSource, async () => {
      await source.load();
      if (!source.bitmap) return undefined;
      const { width, height, data: given } = source.bitmap;
      const data = new Uint8ClampedArray(given.length).fill(255);
      for (let at = 0; at < data.length; at += 4) data[at + 1] = 255 - glossiness * given[at + 3];
      return this.file.imageOf({ width, height, data }).bitmap;
    });
  }

  /** Skips the images that are still queued, because the file has been refused. */
  cancel(): void {
    this.isCancelled = true;
  }

  private enqueue(texture: Texture, name: string): Promise<Bitmap | undefined> {
    const queue = this.queued++ % DECODED_AT_ONCE;
    const decoding = this.queues[queue].then(() =>
      this.isCancelled ? undefined : this.file.optional(() => this.decode(texture, name)),
    );
    this.queues[queue] = decoding.catch(() => undefined);
    return decoding;
  }

  private async decode(texture: Texture, name: string): Promise<Bitmap | undefined> {
    const { file } = this;
    const uri = this.opened.imageUris[this.numbers.get(texture) ?? 0];
    if (/avif$/i.test(`${texture.getMimeType()} ${uri ?? ''}`.trim())) {
      throw new InputError(`${name} is in AVIF format, which viewport3d does not read`, {
        wayOut: 'Export the model with PNG, JPEG, WebP or KTX2 textures.',
      });
    }
    if (uri) return (await file.requiredImage(uri)).bitmap;
    return file.imageOf(await file.decodeImage(texture.getImage() ?? new Uint8Array(0), name)).bitmap;
  }
}
