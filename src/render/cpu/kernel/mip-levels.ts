// Builds a texture's mip levels. Each level has a border one texel wide, so that bilinear taps need not wrap.
import {
  LEVEL_HEIGHT,
  LEVEL_SIZE,
  LEVEL_TEXELS,
  LEVEL_WIDTH,
  TEXTURE_LEVELS_BUILT,
  TEXTURE_SIZE,
  TEXTURE_WRAP_U,
  TEXTURE_WRAP_V,
  WRAP_REPEAT,
} from '../records';
import { average } from './pixels';
import { evenLanes, oddLanes } from './simd';

// @inline
function levelAt(texture: usize, index: i32): usize {
  return texture + TEXTURE_SIZE + index * LEVEL_SIZE;
}

/** Bytes from one row to the next. */
// @inline
function pitchOf(level: usize): i32 {
  return (load<i32>(level, LEVEL_WIDTH) + 2) << 2;
}

/** A texel's address. The border has the coordinates -1, and the level's width or height. */
// @inline
function texelAt(level: usize, x: i32, y: i32): usize {
  return load<usize>(level, LEVEL_TEXELS) + (y + 1) * pitchOf(level) + ((x + 1) << 2);
}

function fillBorder(texture: usize, level: usize): void {
  const width = load<i32>(level, LEVEL_WIDTH);
  const height = load<i32>(level, LEVEL_HEIGHT);
  const beforeX = load<i32>(texture, TEXTURE_WRAP_U) == WRAP_REPEAT ? width - 1 : 0;
  const beforeY = load<i32>(texture, TEXTURE_WRAP_V) == WRAP_REPEAT ? height - 1 : 0;
  for (let y = 0; y < height; y++) {
    store<u32>(texelAt(level, -1, y), load<u32>(texelAt(level, beforeX, y)));
    store<u32>(texelAt(level, width, y), load<u32>(texelAt(level, width - 1 - beforeX, y)));
  }
  memory.copy(texelAt(level, -1, -1), texelAt(level, -1, beforeY), pitchOf(level));
  memory.copy(texelAt(level, -1, height), texelAt(level, -1, height - 1 - beforeY), pitchOf(level));
}

/** Adds the border to a texture whose first level was copied in as tightly packed rows. */
export function prepareTexture(texture: usize): void {
  const level = levelAt(texture, 0);
  const texels = load<usize>(level, LEVEL_TEXELS);
  const rowBytes = load<i32>(level, LEVEL_WIDTH) << 2;
  for (let y = load<i32>(level, LEVEL_HEIGHT) - 1; y >= 0; y--)
    memory.copy(texelAt(level, 0, y), texels + y * rowBytes, rowBytes);
  fillBorder(texture, level);
  store<i32>(texture, 1, TEXTURE_LEVELS_BUILT);
}

/**
 * For texel `index` of a smaller level, the first of the two texels of the larger level that are nearest its
 * centre.
 */
// @inline
function sourceOf(index: i32, size: i32, smallerSize: i32): i32 {
  return size == 2 * smallerSize ? 2 * index : ((2 * index + 1) * size - smallerSize) / (2 * smallerSize);
}

function shrink(larger: usize, level: usize): void {
  const width = load<i32>(level, LEVEL_WIDTH);
  const height = load<i32>(level, LEVEL_HEIGHT);
  const largerWidth = load<i32>(larger, LEVEL_WIDTH);
  const pitch = pitchOf(larger);
  for (let y = 0; y < height; y++) {
    const source = texelAt(larger, 0, sourceOf(y, load<i32>(larger, LEVEL_HEIGHT), height));
    const row = texelAt(level, 0, y);
    let x = 0;
    // Where the width halves exactly, four texels are made at once.
    for (; largerWidth == 2 * width && x + 4 <= width; x += 4) {
      const at = source + (x << 3);
      const upperLeft = v128.load(at);
      const upperRight = v128.load(at + 16);
      const lowerLeft = v128.load(at + pitch);
      const lowerRight = v128.load(at + pitch + 16);
      const means = average(
        evenLanes(upperLeft, upperRight),
        oddLanes(upperLeft, upperRight),
        evenLanes(lowerLeft, lowerRight),
        oddLanes(lowerLeft, lowerRight),
      );
      v128.store(row + (x << 2), means);
    }
    for (; x < width; x++) {
      const at = source + (sourceOf(x, largerWidth, width) << 2);
      const columns = i16x8.add(v128.load8x8_u(at), v128.load8x8_u(at + pitch));
      const sum = i16x8.add(columns, i32x4.shuffle(columns, columns, 2, 3, 4, 5));
      const mean = i16x8.shr_u(i16x8.add(sum, i16x8.splat(2)), 2);
      v128.store32_lane(row + (x << 2), i8x16.narrow_i16x8_u(mean, mean), 0);
    }
  }
}

/** Threads that need a level at the same time all build it. They write the same bytes, so no thread has to wait. */
function buildLevels(texture: usize, last: i32): void {
  for (let index = atomic.load<i32>(texture, TEXTURE_LEVELS_BUILT); index <= last; index++) {
    shrink(levelAt(texture, index - 1), levelAt(texture, index));
    fillBorder(texture, levelAt(texture, index));
    atomic.cmpxchg<i32>(texture, index, index + 1, TEXTURE_LEVELS_BUILT);
  }
}

/** A mip level, built when first asked for. */
// @inline
export function levelOf(texture: usize, index: i32): usize {
  if (index > 0 && index >= atomic.load<i32>(texture, TEXTURE_LEVELS_BUILT)) buildLevels(texture, index);
  return levelAt(texture, index);
}
