// Chooses the finest mip level of each large image that a Frame shows, so that finer levels are never decoded.
// The choice depends on the Frame alone, so a picture does not depend on the pictures before it.
import { getOrInsert } from '../../math/groups.js';
import { clamp } from '../../math/scalars.js';
import { attributesOf, type Frame, type Texture } from './frame.js';
import * as layout from './layout.js';
import { type Pass, passOf } from './passes.js';
import { STEPS_PER_LEVEL, STEPS, TexelDensity } from './texel-density.js';

/**
 * Nearly every model has a few slivers whose texture is stretched, and these alone must not call for the whole image.
 * Blur is measured as pixels times the square of the levels that they lack. A texture may have this much blur for
 * each pixel that it covers, and no more than MOST_BLUR in all.
 */
const [BLUR_PER_PIXEL, MOST_BLUR] = [0.02, 400];

/** The coarsest level that is sharp enough, given the pixels that sample the texture at each step of its levels. */
function levelFor(areas: Float64Array, coarsest: number): number {
  const allowed = Math.min(BLUR_PER_PIXEL * areas.reduce((sum, area) => sum + area), MOST_BLUR);
  const blurAt = (level: number) =>
    areas.reduce(
      (sum, area, step) => sum + area * clamp(level - (step + 1) / STEPS_PER_LEVEL, 0, level) ** 2,
      0,
    );
  let level = coarsest;
  while (level > 0 && blurAt(level) > allowed) level--;
  return level;
}

/** Adds the pixels that a pass covers to the histogram of each large texture that it samples. */
function measurePass(frame: Frame, pass: Pass, histograms: Map<Texture, Float64Array>): void {
  // A material's maps usually have one size and placement, and are then measured once.
  const measured = new Map<string, Float64Array>();
  let density: TexelDensity | undefined;
  for (const { texture, transform = [1, 0, 0, 1], attribute } of pass.maps ?? []) {
    const histogram = histograms.get(texture);
    if (!histogram || !texture.levels) continue;
    const { width, height } = texture.levels;
    const toTexels = [0, 1, 2, 3].map((i) => transform[i] * (i % 2 ? height : width));
    const key = [attribute, ...toTexels].join();
    const coordinates = attributesOf(pass.mesh).find((each) => each.attribute === attribute)?.values;
    density ??= new TexelDensity(frame, pass);
    const areas = measured.get(key) ?? density.areasByLevel(coordinates, toTexels);
    measured.set(key, areas);
    areas.forEach((area, step) => (histogram[step] += area));
  }
}

function chooseLevels(frame: Frame): number[] {
  const { textures, passes, paints } = frame;
  const reducible = textures.filter(({ levels, mipmapped }) => levels && mipmapped);
  const histograms = new Map(reducible.map((texture) => [texture, new Float64Array(STEPS)]));
  for (let at = 0; at < passes.length; at += layout.PASS_SIZE)
    if (paints[layout.PAINT_SIZE * passes[at + layout.PASS_PAINT] + layout.PAINT_MAP_COUNT] > 0)
      measurePass(frame, passOf(frame, at / layout.PASS_SIZE), histograms);
  return textures.map((texture) => {
    const areas = histograms.get(texture);
    return areas && texture.levels ? levelFor(areas, texture.levels.coarsest) : 0;
  });
}

const chosen = new WeakMap<Frame, readonly number[]>();

/** For each of a Frame's textures, the finest level that drawing the Frame needs. */
export function neededLevels(frame: Frame): readonly number[] {
  return getOrInsert(chosen, frame, () => chooseLevels(frame));
}

/** Node decodes this many images in parallel. A picture can be abandoned between one batch and the next. */
const DECODED_AT_ONCE = 4;

/** The latest result for each list of textures. Back ends cache by the identity of the list. */
const latest = new WeakMap<Frame['textures'], Frame['textures']>();

/** The same Frame, with each large image decoded from the level that the Frame needs. */
export async function withNeededLevels(frame: Frame, signal?: AbortSignal): Promise<Frame> {
  const known = latest.get(frame.textures);
  const needed = neededLevels(frame);
  const decoded: Texture[] = [];
  for (let first = 0; first < needed.length; first += DECODED_AT_ONCE) {
    signal?.throwIfAborted();
    const batch = frame.textures.slice(first, first + DECODED_AT_ONCE);
    const decodes = batch.map(async (texture, i) => texture.levels?.from(needed[first + i]) ?? texture);
    decoded.push(...(await Promise.all(decodes)));
  }
  const textures = known?.every((texture, i) => texture === decoded[i]) ? known : decoded;
  latest.set(frame.textures, textures);
  return { ...frame, textures };
}
