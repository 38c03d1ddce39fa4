// Alpha testing, which must happen while a triangle is rasterised, because it decides what the triangle hides.
import { scanBox } from '../box-scan';
import { blocksUnder, stopTracking, tile } from '../blocks';
import { noteDrawn } from '../occlusion';
import { LIST_UNWRITTEN } from '../quad-test';
import { interpolate, quadX, quadY } from '../quads';
import { sampleDepth } from '../samples';
import { box, depthInterpolant } from '../setup';
import { ints } from '../simd';
import { MASKS, PLANE, QUADS, TILE_DEPTHS, workspace } from '../workspace';
import { passesCutoff } from './shade';

/**
 * Draws the triangle that is set up, whose material has holes. As for other solid triangles, its samples receive its
 * bin entry instead of a colour, but only where its alpha reaches the cutoff.
 */
export function drawMasked(entry: usize, multisampled: bool): void {
  const left = i32x4.extract_lane(box, 0);
  const top = i32x4.extract_lane(box, 1);
  const right = i32x4.extract_lane(box, 2);
  const bottom = i32x4.extract_lane(box, 3);
  if (left > right || top > bottom) return;
  const blocks = blocksUnder(left, top, right, bottom);
  stopTracking(blocks, multisampled);
  const count = scanBox(LIST_UNWRITTEN, multisampled, left, top, right, bottom);
  noteDrawn(blocks, <f32>count);
  const samples = multisampled ? 4 : 1;
  const entries = ints(<i32>entry);
  for (let index = 0; index < count; index++) {
    const quad = load<usize>(workspace + QUADS + (index << 2));
    const kept = passesCutoff(entries, quadX(quad), quadY(quad));
    const depth = interpolate(depthInterpolant, quadX(quad), quadY(quad));
    for (let sample = 0; sample < samples; sample++) {
      const mask = v128.and(kept, v128.load(workspace + MASKS + (index << 6) + sample * 16));
      const at = tile + sample * PLANE + quad;
      const depths = multisampled ? sampleDepth(sample, depth) : depth;
      v128.store(at, v128.bitselect(entries, v128.load(at), mask));
      v128.store(at + TILE_DEPTHS, v128.bitselect(depths, v128.load(at + TILE_DEPTHS), mask));
    }
  }
}
