// Sets up Direct3D's four sample positions. Measured in eighths of a pixel from the pixel's centre, they are at
// (-1, -3), (3, -1), (-3, 1) and (1, 3).
import { floats, ints, mad } from './simd';
import {
  EDGE_A,
  EDGE_BEST_START,
  EDGE_C,
  EDGE_LEAST,
  EDGE_REMAINDER,
  EDGE_SIZE,
  EDGE_START,
  EDGE_RIGHT,
  EDGE_DOWN,
  FIELD,
  triangle,
  TRIANGLE_DEPTH,
  TRIANGLE_SAMPLE_DEPTHS,
} from './triangles';

/**
 * Stores the least values of an edge's function, at a pixel's centre, for which two opposite samples are inside.
 * `along` is the undivided function's change from the centre to the first of them. Returns the lesser value.
 */
// @inline
function storeLeast(edge: usize, sample: i32, along: v128, shortfall: v128): v128 {
  const first = i32x4.shr_s(i32x4.sub(shortfall, along), 8);
  const opposite = i32x4.shr_s(i32x4.add(shortfall, along), 8);
  v128.store(edge + (EDGE_LEAST + sample * FIELD), first);
  v128.store(edge + (EDGE_LEAST + (3 - sample) * FIELD), opposite);
  return i32x4.min_s(first, opposite);
}

/** Fills the samples' fields for a group of triangles whose edges and depths are set up. */
// @inline
export function setUpSamples(group: usize): void {
  let edge = group + EDGE_A;
  do {
    const x = i32x4.shl(v128.load(edge + EDGE_RIGHT), 4);
    const y = i32x4.shl(v128.load(edge + EDGE_DOWN), 4);
    const shortfall = v128.andnot(ints(255), v128.load(edge + EDGE_REMAINDER));
    const least = i32x4.min_s(
      storeLeast(edge, 3, i32x4.add(x, i32x4.mul(y, ints(3))), shortfall),
      storeLeast(edge, 1, i32x4.sub(i32x4.mul(x, ints(3)), y), shortfall),
    );
    v128.store(edge + EDGE_BEST_START, i32x4.sub(v128.load(edge + EDGE_START), least));
  } while ((edge += EDGE_SIZE) <= group + EDGE_C);

  // The arithmetic matches `sampleOffsetsOf` exactly.
  const x = v128.load(group + TRIANGLE_DEPTH);
  const y = v128.load(group + (TRIANGLE_DEPTH + FIELD));
  const first = mad(x, floats(-0.125), f32x4.mul(y, floats(-0.375)));
  const second = mad(x, floats(0.375), f32x4.mul(y, floats(-0.125)));
  v128.store(group + TRIANGLE_SAMPLE_DEPTHS, first);
  v128.store(group + (TRIANGLE_SAMPLE_DEPTHS + FIELD), second);
}

/** The current triangle's depths at one sample of four pixels, from those at the pixels' centres. */
// @inline
export function sampleDepth(sample: i32, depth: v128): v128 {
  const offsets = triangle + TRIANGLE_SAMPLE_DEPTHS;
  if (sample < 2) return f32x4.add(depth, v128.load32_splat(offsets + sample * FIELD));
  return f32x4.sub(depth, v128.load32_splat(offsets + (3 - sample) * FIELD));
}
