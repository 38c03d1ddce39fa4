import { COLOR_FORMAT, DEPTH_FORMAT, TextureUsage } from './constants.js';
import type { Resource } from './resource-cache.js';

/** The textures that a picture is drawn into. Pictures of the same size reuse them. */
export class Attachments implements Resource {
  readonly bytes: number;
  /** The colour of each sample. */
  readonly color: GPUTextureView;
  readonly depth: GPUTextureView;
  readonly depthTexture: GPUTexture;
  /** The finished pixels. */
  readonly picture: GPUTexture;
  readonly pictureView: GPUTextureView;
  private readonly textures: GPUTexture[] = [];

  constructor(
    device: GPUDevice,
    readonly width: number,
    readonly height: number,
    readonly samples: number,
  ) {
    const create = (format: GPUTextureFormat, sampleCount: number, copying = 0) => {
      const usage = TextureUsage.RENDER_ATTACHMENT | TextureUsage.TEXTURE_BINDING | copying;
      const texture = device.createTexture({ size: [width, height], format, sampleCount, usage });
      this.textures.push(texture);
      return texture;
    };
    this.bytes = width * height * (8 * samples + 4);
    this.color = create(COLOR_FORMAT, samples).createView();
    this.depthTexture = create(DEPTH_FORMAT, samples, samples === 1 ? TextureUsage.COPY_SRC : 0);
    this.depth = this.depthTexture.createView();
    this.picture = create(COLOR_FORMAT, 1, TextureUsage.COPY_SRC);
    this.pictureView = this.picture.createView();
  }

  destroy(): void {
    for (const texture of this.textures) texture.destroy();
  }
}
