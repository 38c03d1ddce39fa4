import { type KernelMemory, WasmKernel } from '../../math/wasm-kernel.js';
import type { PrefilteredEnvironment } from '../frame/frame.js';
import { compiled } from './kernel/compiled.js';
import { createMap, levelsOf } from './levels.js';

/** An equirectangular image of radiance. Its centre column faces +X, three quarters across faces +Z, and its top +Y. */
export interface Panorama {
  readonly width: number;
  readonly height: number;
  /** Linear RGBA rows from the top. Each is read before the next is asked for, so they may share an array. */
  readonly rows: Iterable<Float32Array>;
}

/** The exports of kernel/index.ts, which are described there. */
interface Functions {
  addResizedRow(from: number, width: number, weight: number, to: number, newWidth: number): void;
  mirrorRow(image: number, height: number, row: number, cells: number, to: number): void;
  treeBytes(depth: number): number;
  buildTree(image: number, angles: number, depth: number, tree: number): void;
  convolveRow(tree: number, depth: number, roughness: number, row: number, cells: number, to: number): void;
}

const prefilterKernel = /* @__PURE__ */ new WasmKernel<Functions>(compiled);

const TEXEL_BYTES = 16;
/** The height of the largest image that the mirror level is read from. */
const MIRROR_HEIGHT = 512;
/** The sizes of the levels after the mirror's. They are odd, which puts texels on the octahedron's edges. */
const ROUGH_SIZES = [129, 65, 33, 33, 33, 33, 33];
/** The quadtree's leaves are an image of 256 by 128 pixels. */
const TREE_DEPTH = 5;
const TREE_HEIGHT = 4 << TREE_DEPTH;

/** Makes the environment map of a panorama. kernel/index.ts describes the method. */
export function prefilter(panorama: Panorama): PrefilteredEnvironment {
  const height = Math.min(MIRROR_HEIGHT, Math.max(panorama.height, Math.ceil(panorama.width / 2)));
  const map = createMap([height > MIRROR_HEIGHT / 2 ? 513 : 257, ...ROUGH_SIZES]);
  prefilterKernel.run((kernel, memory) => {
    const image = resize(kernel, memory, { ...panorama, rows: copiedRows(memory, panorama) }, height);
    const rows = Array.from({ length: height }, (_, y) => image + TEXEL_BYTES * 2 * height * y);
    const leaves = resize(kernel, memory, { width: 2 * height, height, rows }, TREE_HEIGHT);
    const angles = Array.from({ length: 2 * TREE_HEIGHT }, (_, n) => ((n + 0.5) * Math.PI) / TREE_HEIGHT);
    const circle = angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
    const tree = memory.allocate(kernel.treeBytes(TREE_DEPTH));
    kernel.buildTree(leaves, memory.copy(Float32Array, circle), TREE_DEPTH, tree);

    levelsOf(map).forEach((texels, level) => {
      const cells = map.sizes[level] - 1;
      const start = memory.allocate(texels.byteLength);
      for (let row = 0; row <= cells; row++) {
        const to = start + TEXEL_BYTES * (cells + 1) * row;
        if (level === 0) kernel.mirrorRow(image, height, row, cells, to);
        else kernel.convolveRow(tree, TREE_DEPTH, level / ROUGH_SIZES.length, row, cells, to);
      }
      texels.set(memory.view(Float32Array, start, texels.length));
    });
  });
  return map;
}

/** Copies each row into the kernel's memory, and yields its address. */
function* copiedRows(memory: KernelMemory, { width, rows }: Panorama): Generator<number> {
  const buffer = memory.allocate(TEXEL_BYTES * width);
  for (const row of rows) {
    memory.view(Float32Array, buffer, 4 * width).set(row);
    yield buffer;
  }
}

/** Resizes rows, given by their addresses, into an image that is twice as wide as high. Returns its address. */
function resize(
  kernel: Functions,
  memory: KernelMemory,
  from: { width: number; height: number; rows: Iterable<number> },
  height: number,
): number {
  const image = memory.zeros(TEXEL_BYTES * 2 * height * height);
  let y = 0;
  for (const row of from.rows) {
    const [top, bottom] = [y, ++y].map((edge) => (edge * height) / from.height);
    for (let newY = Math.floor(top); newY < bottom; newY++) {
      const overlap = Math.min(bottom, newY + 1) - Math.max(top, newY);
      kernel.addResizedRow(row, from.width, overlap, image + TEXEL_BYTES * 2 * height * newY, 2 * height);
    }
  }
  return image;
}
