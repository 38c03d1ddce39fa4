// Chooses the mip levels and the taps that suit a pixel's footprint in a texture.
import { LEVEL_HEIGHT, LEVEL_WIDTH, TEXTURE_LEVEL_COUNT, TEXTURE_NEAREST } from '../records';
import { addTap, sampleOnce } from './filter';
import { levelOf } from './texels';

const MOST_TAPS: f32 = 4;
/** A tap's own width covers a footprint this much longer than itself. */
const TAP_SLACK: f32 = 0.25;
/** As on graphics cards, one level serves alone within this share of the way to the next. */
const LEVEL_SLACK: f32 = 0.125;

/**
 * Fills the sums of lookups whose pixels span `ux`, `vx` along x and `uy`, `vy` along y. It averages up to
 * four taps along the longer side, from the one or two levels that suit the shorter.
 */
export function filter(texture: usize, lookups: usize, end: usize, ux: f32, vx: f32, uy: f32, vy: f32): void {
  const finest = levelOf(texture, 0);
  const width = <f32>load<i32>(finest, LEVEL_WIDTH);
  const height = <f32>load<i32>(finest, LEVEL_HEIGHT);
  const alongX = sqrt(ux * width * (ux * width) + vx * height * (vx * height));
  const alongY = sqrt(uy * width * (uy * width) + vy * height * (vy * height));
  const longer = max(alongX, alongY);
  const tapSize = max(max(min(alongX, alongY), longer / MOST_TAPS), 1);
  const ratio = longer / tapSize;
  const taps = max(1, <i32>ceil(ratio - TAP_SLACK));

  // The bits of a float are close to its logarithm.
  const bits = reinterpret<i32>(abs(tapSize)) - reinterpret<i32>(<f32>1);
  const lastLevel = load<i32>(texture, TEXTURE_LEVEL_COUNT) - 1;
  const index = min(bits >> 23, lastLevel);
  const beyond = index < lastLevel ? <f32>(bits & 0x7fffff) / 0x800000 : <f32>0;
  const coarseShare = min<f32>(max<f32>((beyond - LEVEL_SLACK) / (1 - 2 * LEVEL_SLACK), 0), 1);
  if (taps == 1 && coarseShare == 0) {
    sampleOnce(
      texture,
      levelOf(texture, index),
      lookups,
      end,
      longer <= 1 && load<bool>(texture, TEXTURE_NEAREST),
    );
    return;
  }

  // The taps close up as the footprint nears a square, so no seam shows where their number changes.
  const spacing: f32 = taps > 1 ? (1 - 1 / ratio) / <f32>(taps - 1) : 0;
  const stepU = (alongX > alongY ? ux : uy) * spacing;
  const stepV = (alongX > alongY ? vx : vy) * spacing;
  for (let coarse = 0; coarse < 2; coarse++) {
    const share: f32 = coarse ? coarseShare : 1 - coarseShare;
    if (share == 0) continue;
    const level = levelOf(texture, index + coarse);
    for (let tap = 0; tap < taps; tap++) {
      const steps = <f32>tap - <f32>(taps - 1) / 2;
      addTap(texture, level, lookups, end, steps * stepU, steps * stepV, share / <f32>taps);
    }
  }
}
