// Anisotropic filtering. A pixel's footprint is the part of a texture that the pixel covers, and a tap is one
// bilinear sample.
import { LEVEL_HEIGHT, LEVEL_WIDTH, TEXTURE_LEVEL_COUNT, TEXTURE_NEAREST } from '../records';
import { addTap, sampleOnce } from './bilinear';
import { levelOf } from './mip-levels';

const MAX_TAPS: f32 = 4;
/** One tap may stand for a footprint that is longer than the tap by this fraction. */
const TAP_SLACK: f32 = 0.25;
/** As on graphics cards, one mip level is used alone while the ideal level is within this fraction of it. */
const LEVEL_SLACK: f32 = 0.125;

/**
 * Fills the sums of a run of lookups. The coordinates change by `ux`, `vx` for a pixel along x, and by `uy`, `vy`
 * along y. Up to four taps are averaged along the footprint's longer side, from the one or two mip levels that suit
 * its shorter side.
 */
export function sampleAnisotropic(
  texture: usize,
  lookups: usize,
  end: usize,
  ux: f32,
  vx: f32,
  uy: f32,
  vy: f32,
): void {
  const finest = levelOf(texture, 0);
  const width = <f32>load<i32>(finest, LEVEL_WIDTH);
  const height = <f32>load<i32>(finest, LEVEL_HEIGHT);
  const alongX = sqrt(ux * width * (ux * width) + vx * height * (vx * height));
  const alongY = sqrt(uy * width * (uy * width) + vy * height * (vy * height));
  const longer = max(alongX, alongY);
  const tapSize = max(max(min(alongX, alongY), longer / MAX_TAPS), 1);
  const ratio = longer / tapSize;
  const taps = max(1, <i32>ceil(ratio - TAP_SLACK));

  // A float's bits approximate its base-2 logarithm, which is the mip level.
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

  // The taps move together as the footprint nears a square, so no seam shows where their number changes.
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
