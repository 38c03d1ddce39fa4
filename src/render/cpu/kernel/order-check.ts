// Finds the pixels at which sorted triangles did not arrive far to near.
import { BLOCK_SIZE, firstQuadOf } from './blocks';
import { quadX, quadY, interpolate } from './quads';
import { sampleDepth } from './samples';
import { ints } from './simd';
import { interpolantAt, TRIANGLE_DEPTH } from './triangles';
import { MISORDERED, MASKS, PLANE, QUAD_ROW, QUADS, TILE_DEPTHS, workspace } from './workspace';

/** Clears the marks that `checkOrder` made. */
export function clearMisordered(): void {
  memory.fill(workspace + MISORDERED, 0, PLANE);
}

/**
 * Stores the triangle's depths for one sample, and returns the mask of the pixels where the stored depth was
 * nearer.
 */
// @inline
function advance(sample: i32, depths: usize, masks: usize, depth: v128): v128 {
  const mask = v128.load(masks + sample * 16);
  const stored = v128.load(depths + sample * PLANE);
  v128.store(depths + sample * PLANE, v128.bitselect(depth, stored, mask));
  return v128.and(mask, f32x4.lt(depth, stored));
}

/** Marks the pixels of the listed quads at which the triangle is behind something already drawn. */
export function checkOrder(tile: usize, count: i32, multisampled: bool): void {
  const interpolant = interpolantAt(TRIANGLE_DEPTH);
  const space = workspace;
  for (let index = 0; index < count; index++) {
    const quad = load<usize>(space + QUADS + (index << 2));
    const depths = tile + TILE_DEPTHS + quad;
    const masks = space + MASKS + (index << 6);
    const depth = interpolate(interpolant, quadX(quad), quadY(quad));
    let behind = advance(0, depths, masks, multisampled ? sampleDepth(0, depth) : depth);
    if (multisampled) {
      behind = v128.or(behind, advance(1, depths, masks, sampleDepth(1, depth)));
      behind = v128.or(behind, advance(2, depths, masks, sampleDepth(2, depth)));
      behind = v128.or(behind, advance(3, depths, masks, sampleDepth(3, depth)));
    }
    v128.store(space + MISORDERED + quad, v128.or(behind, v128.load(space + MISORDERED + quad)));
  }
}

// @inline
export function isQuadMisordered(quad: usize): bool {
  return v128.any_true(v128.load(workspace + MISORDERED + quad));
}

export function isBlockMisordered(block: i32): bool {
  let marks = ints(0);
  for (let y = 0; y < BLOCK_SIZE / 2; y++) {
    const row = workspace + MISORDERED + firstQuadOf(block) + y * QUAD_ROW;
    marks = v128.or(marks, v128.or(v128.load(row), v128.load(row, 16)));
    marks = v128.or(marks, v128.or(v128.load(row, 32), v128.load(row, 48)));
  }
  return v128.any_true(marks);
}
