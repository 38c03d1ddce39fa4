// Redraws the disordered quads of a block from all their layers, sorted at each sample.
import { LINK_NEXT } from './bins';
import { BLOCK_SIZE, firstQuadOf, sampleBlocks, tile } from './blocks';
import { isQuadDisordered } from './disorder';
import { clearness, over } from './pixels';
import { quadX, quadY, rampAt } from './quads';
import { placeSamples, sampleDepth } from './samples';
import { scanBox } from './box-scan';
import { LIST_SORTED } from './visit';
import { boxOfLink, depthRamp, setUpAside } from './setup';
import { prepareShading, shade } from './shade';
import { floats, ints } from './simd';
import {
  COLORS,
  LAYER_COUNTS,
  LAYER_SIZE,
  LAYERS,
  MASKS,
  MOST_LAYERS,
  PLANE,
  QUAD_ROW,
  QUADS,
  SOLID_TILE,
  workspace,
} from './workspace';

const LAYER_COLOR = 16;
const SAMPLE_SIZE = 32;

/** Which of its block's sixteen quads this is. */
// @inline
function placeOf(quad: usize): usize {
  return ((quad / QUAD_ROW) & 3) * 4 + ((quad / 16) & 3);
}

// @inline
function countOf(quad: usize): usize {
  return workspace + LAYER_COUNTS + placeOf(quad) * 4;
}

// @inline
function layersOf(quad: usize): usize {
  return workspace + LAYERS + placeOf(quad) * MOST_LAYERS * LAYER_SIZE;
}

/** Blends a quad's layers onto the solid surfaces, and empties it. */
function flatten(quad: usize, samples: i32): void {
  const end = layersOf(quad) + load<i32>(countOf(quad)) * LAYER_SIZE;
  for (let sample = 0; sample < samples; sample++) {
    const solid = workspace + SOLID_TILE + sample * PLANE + quad;
    let color = v128.load(solid);
    for (let layer = layersOf(quad); layer < end; layer += LAYER_SIZE) {
      const source = v128.load(layer + sample * SAMPLE_SIZE, LAYER_COLOR);
      color = over(source, clearness(source), color);
    }
    v128.store(solid, color);
    v128.store(tile + sample * PLANE + quad, color);
  }
  store<i32>(countOf(quad), 0);
}

/** Insertion sort in each lane, from `at` down to `first`. Equal depths keep their order. */
// @inline
function insert(first: usize, at: usize, mask: v128, depth: v128, color: v128): void {
  // Lanes that the triangle misses are clear, and take a depth that leaves them on top.
  depth = v128.bitselect(depth, at == first ? floats(-Infinity) : v128.load(at - LAYER_SIZE), mask);
  color = v128.and(color, mask);
  for (; at > first; at -= LAYER_SIZE) {
    const otherDepth = v128.load(at - LAYER_SIZE);
    const sinks = f32x4.lt(depth, otherDepth);
    if (!v128.any_true(sinks)) break;
    const otherColor = v128.load(at - LAYER_SIZE, LAYER_COLOR);
    v128.store(at, v128.bitselect(otherDepth, depth, sinks));
    v128.store(at, v128.bitselect(otherColor, color, sinks), LAYER_COLOR);
    depth = v128.bitselect(depth, otherDepth, sinks);
    color = v128.bitselect(color, otherColor, sinks);
  }
  v128.store(at, depth);
  v128.store(at, color, LAYER_COLOR);
}

/** Adds the listed and shaded quads to their layers. */
function addLayers(count: i32, samples: i32): void {
  for (let index = 0; index < count; index++) {
    const quad = load<usize>(workspace + QUADS + (index << 2));
    if (!isQuadDisordered(quad)) continue;
    // Triangles come nearly in order, so little is lost by settling the farthest ones.
    if (load<i32>(countOf(quad)) == MOST_LAYERS) flatten(quad, samples);
    const layers = load<i32>(countOf(quad));
    store<i32>(countOf(quad), layers + 1);
    const depth = rampAt(depthRamp, quadX(quad), quadY(quad));
    const color = v128.load(workspace + COLORS + (index << 4));
    for (let sample = 0; sample < samples; sample++) {
      const first = layersOf(quad) + sample * SAMPLE_SIZE;
      const mask = v128.load(workspace + MASKS + (index << 6) + sample * 16);
      insert(
        first,
        first + layers * LAYER_SIZE,
        mask,
        samples > 1 ? sampleDepth(sample, depth) : depth,
        color,
      );
    }
  }
}

export function redrawBlock(block: i32, links: usize, multisampled: bool): void {
  const samples = multisampled ? 4 : 1;
  const left = (block & 7) * BLOCK_SIZE;
  const top = (block >> 3) * BLOCK_SIZE;
  const least = i32x4(left, top, left, top);
  const most = i32x4.add(least, ints(BLOCK_SIZE - 1));
  sampleBlocks((<u64>1) << block, multisampled);
  memory.fill(workspace + LAYER_COUNTS, 0, LAYERS - LAYER_COUNTS);
  for (let link = links; link; link = load<usize>(link, LINK_NEXT)) {
    const box = boxOfLink(link);
    if (v128.any_true(v128.bitselect(i32x4.gt_s(box, most), i32x4.lt_s(box, least), i32x4(-1, -1, 0, 0))))
      continue;
    setUpAside(link);
    if (multisampled) placeSamples();
    const count = scanBox(LIST_SORTED, multisampled, left, top, left + BLOCK_SIZE - 1, top + BLOCK_SIZE - 1);
    if (!count) continue;
    prepareShading();
    shade(workspace + QUADS, count);
    addLayers(count, samples);
  }
  for (let place = 0; place < 16; place++) {
    const quad = firstQuadOf(block) + (place >> 2) * QUAD_ROW + (place & 3) * 16;
    if (isQuadDisordered(quad)) flatten(quad, samples);
  }
}
