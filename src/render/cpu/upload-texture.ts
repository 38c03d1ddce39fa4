import { levelCountOf, type Texture } from '../frame/frame.js';
import type { Block, Heap } from './heap.js';
import type { Kernel } from './kernel.js';
import {
  LEVEL_HEIGHT,
  LEVEL_SIZE,
  LEVEL_TEXELS,
  LEVEL_WIDTH,
  TEXTURE_LEVEL_COUNT,
  TEXTURE_NEAREST,
  TEXTURE_SIZE,
  TEXTURE_WRAP_U,
  TEXTURE_WRAP_V,
  WRAP_CLAMP,
  WRAP_MIRROR,
  WRAP_REPEAT,
} from './records.js';

const WRAPS = { clamp: WRAP_CLAMP, repeat: WRAP_REPEAT, mirror: WRAP_MIRROR };

/** Copies a texture into the kernel's memory, with room for the mip levels that the kernel may build. */
export function uploadTexture(heap: Heap, kernel: Kernel, texture: Texture): Block {
  const levelCount = levelCountOf(texture);
  const levels = Array.from({ length: levelCount }, (_, index) => {
    const width = Math.max(1, texture.width >> index);
    const height = Math.max(1, texture.height >> index);
    return { width, height, bytes: (width + 2) * (height + 2) * 4 };
  });
  const headerBytes = TEXTURE_SIZE + levelCount * LEVEL_SIZE;
  const block = heap.allocate(levels.reduce((sum, level) => sum + level.bytes, headerBytes));

  heap.write(block.address + TEXTURE_WRAP_U, WRAPS[texture.wrapU]);
  heap.write(block.address + TEXTURE_WRAP_V, WRAPS[texture.wrapV]);
  heap.write(block.address + TEXTURE_LEVEL_COUNT, levelCount);
  heap.write(block.address + TEXTURE_NEAREST, texture.filter === 'nearest');
  let texels = block.address + headerBytes;
  heap.copyIn(texels, texture.data.subarray(0, texture.width * texture.height * 4));
  levels.forEach((level, index) => {
    const record = block.address + TEXTURE_SIZE + index * LEVEL_SIZE;
    heap.write(record + LEVEL_WIDTH, level.width);
    heap.write(record + LEVEL_HEIGHT, level.height);
    heap.write(record + LEVEL_TEXELS, texels);
    texels += level.bytes;
  });
  kernel.prepareTexture(block.address);
  return block;
}
