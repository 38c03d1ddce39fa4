import type { Frame, FrameMesh, Texture } from '../frame/frame.js';
import type { Block, Heap } from './heap.js';
import type { Kernel } from './kernel.js';
import { uploadMesh } from './upload-mesh.js';
import { uploadTexture } from './upload-texture.js';

/** What the current frame does not use stays for this many draws, as long as it all fits in IDLE_BYTES. */
const IDLE_DRAWS = 32;
const IDLE_BYTES = 64 << 20;

interface Upload {
  readonly block: Block;
  lastDraw: number;
  released: boolean;
}

/** The meshes and textures in the kernel's memory. It does not keep their originals alive. */
export class Uploads {
  readonly #heap: Heap;
  readonly #kernel: Kernel;
  readonly #byOriginal = new WeakMap<FrameMesh | Texture, Upload>();
  #all: Upload[] = [];
  #draw = 0;

  constructor(heap: Heap, kernel: Kernel) {
    this.#heap = heap;
    this.#kernel = kernel;
  }

  /** Uploads what is new in a frame, and returns the addresses of all its meshes and textures. */
  addressesFor(frame: Frame): { meshes: Uint32Array; textures: Uint32Array } {
    this.#draw++;
    for (const original of [...frame.meshes, ...frame.textures]) {
      const upload = this.#byOriginal.get(original);
      if (upload) upload.lastDraw = this.#draw;
    }
    this.#releaseIdle();
    return {
      meshes: this.#addresses(frame.meshes, (mesh) => uploadMesh(this.#heap, this.#kernel, mesh)),
      textures: this.#addresses(frame.textures, (texture) =>
        uploadTexture(this.#heap, this.#kernel, texture),
      ),
    };
  }

  #addresses<T extends FrameMesh | Texture>(
    originals: readonly T[],
    copy: (original: T) => Block,
  ): Uint32Array {
    return new Uint32Array(originals.length).map((_, index) => {
      let upload = this.#byOriginal.get(originals[index]);
      if (!upload || upload.released) {
        upload = { block: copy(originals[index]), lastDraw: this.#draw, released: false };
        this.#byOriginal.set(originals[index], upload);
        this.#all.push(upload);
      }
      return upload.block.address;
    });
  }

  #releaseIdle(): void {
    const idle = this.#all.filter((upload) => upload.lastDraw < this.#draw);
    let bytes = 0;
    for (const upload of idle.sort((a, b) => b.lastDraw - a.lastDraw)) {
      bytes += upload.block.size;
      upload.released = bytes > IDLE_BYTES || this.#draw - upload.lastDraw > IDLE_DRAWS;
    }
    this.#heap.release(idle.filter((upload) => upload.released).map((upload) => upload.block));
    this.#all = this.#all.filter((upload) => !upload.released);
  }
}
