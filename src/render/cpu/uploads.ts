import type { Frame, FrameMesh, Texture } from '../frame/frame.js';
import type { Block, Heap } from './heap.js';
import type { Kernel } from './kernel.js';
import { uploadMesh } from './upload-mesh.js';
import { uploadTexture } from './upload-texture.js';

/**
 * Uploads that the current frame does not use are kept for this many draws, as long as together they fit in
 * IDLE_BYTES.
 */
const IDLE_DRAWS = 32;
const IDLE_BYTES = 64 << 20;

interface Upload {
  readonly block: Block;
  lastDraw: number;
  released: boolean;
}

/** The meshes and textures in the kernel's memory. It does not keep their originals alive. */
export class Uploads {
  private readonly byOriginal = new WeakMap<FrameMesh | Texture, Upload>();
  private all: Upload[] = [];
  private drawCount = 0;

  constructor(
    private readonly heap: Heap,
    private readonly kernel: Kernel,
  ) {}

  /** Uploads what is new in a frame, and returns the addresses of all its meshes and textures. */
  addressesFor(frame: Frame): { meshes: Uint32Array; textures: Uint32Array } {
    this.drawCount++;
    for (const original of [...frame.meshes, ...frame.textures]) {
      const upload = this.byOriginal.get(original);
      if (upload) upload.lastDraw = this.drawCount;
    }
    this.releaseIdle();
    return {
      meshes: this.addresses(frame.meshes, (mesh) => uploadMesh(this.heap, this.kernel, mesh)),
      textures: this.addresses(frame.textures, (texture) => uploadTexture(this.heap, this.kernel, texture)),
    };
  }

  private addresses<T extends FrameMesh | Texture>(
    originals: readonly T[],
    copy: (original: T) => Block,
  ): Uint32Array {
    return new Uint32Array(originals.length).map((_, index) => {
      let upload = this.byOriginal.get(originals[index]);
      if (!upload || upload.released) {
        upload = { block: copy(originals[index]), lastDraw: this.drawCount, released: false };
        this.byOriginal.set(originals[index], upload);
        this.all.push(upload);
      }
      return upload.block.address;
    });
  }

  private releaseIdle(): void {
    const idle = this.all.filter((upload) => upload.lastDraw < this.drawCount);
    let bytes = 0;
    for (const upload of idle.sort((a, b) => b.lastDraw - a.lastDraw)) {
      bytes += upload.block.size;
      upload.released = bytes > IDLE_BYTES || this.drawCount - upload.lastDraw > IDLE_DRAWS;
    }
    this.heap.release(idle.filter((upload) => upload.released).map((upload) => upload.block));
    this.all = this.all.filter((upload) => !upload.released);
  }
}
