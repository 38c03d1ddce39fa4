// Alpha testing, which must happen while a triangle is rasterised, because it decides what the triangle hides.
import { blocksUnder, stopTracking, tile } from '../blocks';
import { noteDrawn } from '../occlusion';
import { LIST_UNWRITTEN } from '../quad-test';
import { interpolate, quadX, quadY } from '../quads';
import { sampleDepth } from '../samples';
import { ALONE, scan } from '../scan';
import { interpolantAt, triangle, TRIANGLE_DEPTH, TRIANGLE_ENTRY } from '../triangles';
import { MASKS, PLANE, QUADS, TILE_DEPTHS, workspace } from '../workspace';
import { passesCutoff } from './shade';

/**
 * Draws the current triangle, whose material has holes. As for other solid triangles, its samples receive its
 * bin entry instead of a colour, but only where its alpha reaches the cutoff.
 */
export function drawMasked(box: u32, multisampled: bool): void {
  const blocks = blocksUnder(box);
  stopTracking(blocks, multisampled);
  const count = scan(LIST_UNWRITTEN, multisampled, ALONE, box, 0);
  noteDrawn(blocks, <f32>count);
  const samples = multisampled ? 4 : 1;
  const entries = v128.load32_splat(triangle + TRIANGLE_ENTRY);
  for (let index = 0; index < count; index++) {
    const quad = load<usize>(workspace + QUADS + (index << 2));
    const kept = passesCutoff(entries, quadX(quad), quadY(quad));
    const depth = interpolate(interpolantAt(TRIANGLE_DEPTH), quadX(quad), quadY(quad));
    for (let sample = 0; sample < samples; sample++) {
      const mask = v128.and(kept, v128.load(workspace + MASKS + (index << 6) + sample * 16));
      const at = tile + sample * PLANE + quad;
      const depths = multisampled ? sampleDepth(sample, depth) : depth;
      v128.store(at, v128.bitselect(entries, v128.load(at), mask));
      v128.store(at + TILE_DEPTHS, v128.bitselect(depths, v128.load(at + TILE_DEPTHS), mask));
    }
  }
}
