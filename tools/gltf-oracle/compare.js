// The rule by which a physically based picture matches three.js's. README.md says how the limits were set.

const LIMITS = { mean: 12, patch: 33 };
const PATCH_SIDE = 16;

function worstPatch(errors, width, height) {
  let worst = 0;
  for (let top = 0; top + PATCH_SIDE <= height; top += 4) {
    for (let left = 0; left + PATCH_SIDE <= width; left += 4) {
      let sum = 0;
      for (let y = top; y < top + PATCH_SIDE; y++)
        for (let x = left; x < left + PATCH_SIDE; x++) sum += errors[y * width + x];
      worst = Math.max(worst, sum / PATCH_SIDE ** 2);
    }
  }
  return worst;
}

/**
 * Compares two RGBA pictures of one size, in 8-bit levels. `mean` is the mean difference over the pixels that are not
 * white in both. `patch` is that of the worst 16x16 square, which catches one wrong object among right ones.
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
