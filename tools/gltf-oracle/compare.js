// The rule by which a physically based picture matches three.js's. README.md says how the limits were set.

const LIMITS = { mean: 12, patch: 33 };
/** A patch is a square of 16 pixels in a picture 300 high, and covers the same part of a larger picture. */
const PATCH_SHARE = 16 / 300;

function worstPatch(errors, width, height) {
  const side = Math.round(PATCH_SHARE * height);
  const step = Math.round(side / 4);
  let worst = 0;
  for (let top = 0; top + side <= height; top += step) {
    for (let left = 0; left + side <= width; left += step) {
      let sum = 0;
      for (let y = top; y < top + side; y++)
        for (let x = left; x < left + side; x++) sum += errors[y * width + x];
      worst = Math.max(worst, sum / side ** 2);
    }
  }
  return worst;
}

/**
 * Compares two RGBA pictures of one size, in 8-bit levels. `mean` is the mean difference over the pixels that are not
 * white in both. `patch` is that of the worst square, which catches one wrong object among right ones.
 */
export function difference({ width, height, data: expected }, { data: actual }) {
  const errors = new Float32Array(width * height);
  let [drawn, total] = [0, 0];
  for (let pixel = 0; pixel < errors.length; pixel++) {
    let common = 255;
    for (let at = 4 * pixel; at < 4 * pixel + 3; at++) {
      common &= expected[at] & actual[at];
      errors[pixel] += Math.abs(expected[at] - actual[at]) / 3;
    }
    if (common < 255) drawn++;
    total += errors[pixel];
  }
  const [mean, patch] = [drawn && total / drawn, worstPatch(errors, width, height)];
  return { mean, patch, passes: mean <= LIMITS.mean && patch <= LIMITS.patch };
}
