// Samples a texture at the four pixels of a quad.
import {
  LEVEL_HEIGHT,
  LEVEL_TEXELS,
  LEVEL_WIDTH,
  TEXTURE_LEVEL_COUNT,
  TEXTURE_WRAP_U,
  TEXTURE_WRAP_V,
  WRAP_CLAMP,
  WRAP_REPEAT,
} from '../records';
import { greenAlpha, join, redBlue, twice } from './pixels';
import { evenLanes, floats, ints, lane0, lane1, lane2, mad, oddLanes } from './simd';
import { levelOf, pitchOf } from './texels';

const MOST_TAPS: f32 = 4;

// @inline
function wrapped(coordinate: v128, wrap: i32): v128 {
  if (wrap == WRAP_CLAMP) return coordinate;
  if (wrap == WRAP_REPEAT) return f32x4.sub(coordinate, f32x4.floor(coordinate));
  const even = f32x4.nearest(f32x4.mul(coordinate, floats(0.5)));
  return f32x4.abs(f32x4.sub(coordinate, f32x4.add(even, even)));
}

/** In 1/256 texel from the centre of the border texel. Clamping here keeps even NaN inside the texture. */
// @inline
function toTexels(coordinate: v128, size: v128): v128 {
  const extent = i32x4.shl(size, 8);
  const place = i32x4.trunc_sat_f32x4_s(mad(coordinate, f32x4.convert_i32x4_s(extent), floats(0.5)));
  return i32x4.add(i32x4.min_s(i32x4.max_s(place, ints(0)), extent), ints(128));
}

// @inline
function fractionOf(place: v128): v128 {
  return i16x8.shr_u(i16x8.shl(twice(place), 8), 1);
}

// @inline
function mix(a: v128, b: v128, fraction: v128): v128 {
  return i16x8.add(a, i16x8.q15mulr_sat_s(i16x8.sub(b, a), fraction));
}

// @inline
function loadPairs(first: usize, second: usize): v128 {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

// @inline
export function bilinear(texture: usize, level: usize, u: v128, v: v128): v128 {
  const x = toTexels(wrapped(u, load<i32>(texture, TEXTURE_WRAP_U)), v128.load32_splat(level, LEVEL_WIDTH));
  const y = toTexels(wrapped(v, load<i32>(texture, TEXTURE_WRAP_V)), v128.load32_splat(level, LEVEL_HEIGHT));
  const pitch = pitchOf(level);
  const offsets = i32x4.add(i32x4.mul(i32x4.shr_u(y, 8), ints(pitch)), i32x4.shl(i32x4.shr_u(x, 8), 2));
  const texels = load<usize>(level, LEVEL_TEXELS);
  const first = texels + i32x4.extract_lane(offsets, 0);
  const second = texels + i32x4.extract_lane(offsets, 1);
  const third = texels + i32x4.extract_lane(offsets, 2);
  const fourth = texels + i32x4.extract_lane(offsets, 3);
  const upper01 = loadPairs(first, second);
  const upper23 = loadPairs(third, fourth);
  const lower01 = loadPairs(first + pitch, second + pitch);
  const lower23 = loadPairs(third + pitch, fourth + pitch);
  const upperLeft = evenLanes(upper01, upper23);
  const upperRight = oddLanes(upper01, upper23);
  const lowerLeft = evenLanes(lower01, lower23);
  const lowerRight = oddLanes(lower01, lower23);
  const across = fractionOf(x);
  const down = fractionOf(y);
  return join(
    mix(
      mix(redBlue(upperLeft), redBlue(upperRight), across),
      mix(redBlue(lowerLeft), redBlue(lowerRight), across),
      down,
    ),
    mix(
      mix(greenAlpha(upperLeft), greenAlpha(upperRight), across),
      mix(greenAlpha(lowerLeft), greenAlpha(lowerRight), across),
      down,
    ),
  );
}

/**
 * Averages up to four taps along the longer side of a pixel's footprint, from the two levels that suit
 * its shorter side. `squares` holds the squared sides in texels, along x in lane 1 and along y in lane 2.
 */
export function anisotropic(texture: usize, u: v128, v: v128, squares: v128): v128 {
  const sides = f32x4.sqrt(squares);
  const alongX = f32x4.extract_lane(sides, 1) > f32x4.extract_lane(sides, 2);
  const longer = max(f32x4.extract_lane(sides, 1), f32x4.extract_lane(sides, 2));
  const shorter = min(f32x4.extract_lane(sides, 1), f32x4.extract_lane(sides, 2));
  const tapSize = max(max(shorter, longer / MOST_TAPS), 1);
  const ratio = longer / tapSize;
  const taps = max(1, <i32>(ratio + 0.9));

  // The bits of a float are close to its logarithm: here, in 1/256 of a level.
  const lastLevel = load<i32>(texture, TEXTURE_LEVEL_COUNT) - 1;
  const detail = min((reinterpret<i32>(abs(tapSize)) >> 15) - (127 << 8), lastLevel << 8);
  const coarseShare = detail & 255;

  // The taps close up as the footprint nears a square, so no seam shows where their number changes.
  const span: f32 = taps > 1 ? 1 - 1 / ratio : 0;
  const sideU = f32x4.mul(f32x4.sub(alongX ? lane1(u) : lane2(u), lane0(u)), floats(span));
  const sideV = f32x4.mul(f32x4.sub(alongX ? lane1(v) : lane2(v), lane0(v)), floats(span));
  const spacing = floats(1 / <f32>max(1, taps - 1));

  let sumRedBlue = ints(0);
  let sumGreenAlpha = ints(0);
  for (let coarse = 0; coarse <= <i32>(coarseShare > 0); coarse++) {
    const level = levelOf(texture, (detail >> 8) + coarse);
    const share = coarse ? coarseShare : 256 - coarseShare;
    const weight = i16x8.splat(<i16>min(32767, (share << 7) / taps));
    let along = floats(-0.5);
    for (let tap = 0; tap < taps; tap++) {
      const color = bilinear(texture, level, mad(sideU, along, u), mad(sideV, along, v));
      sumRedBlue = i16x8.add(sumRedBlue, i16x8.q15mulr_sat_s(i16x8.shl(redBlue(color), 7), weight));
      sumGreenAlpha = i16x8.add(sumGreenAlpha, i16x8.q15mulr_sat_s(i16x8.shl(greenAlpha(color), 7), weight));
      along = f32x4.add(along, spacing);
    }
  }
  const toLevels = i16x8.splat(256);
  return join(i16x8.q15mulr_sat_s(sumRedBlue, toLevels), i16x8.q15mulr_sat_s(sumGreenAlpha, toLevels));
}
