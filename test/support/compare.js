// When two pictures count as the same. Each comparison returns undefined if they do, and otherwise
// { reason, wrong }, where `wrong` has a 1 for each pixel at fault (and is absent if the sizes differ).
import { CHANNELS } from './pictures.js';

/** What WPF's own rendering tests allow in a channel. */
const LEVELS = 7;
/** Of the drawn pixels: those that are not the commonest colour. */
const WRONG_SHARE = 0.005;
/** Glyphs and controls are rasterised differently on every system. */
const WRONG_SHARE_WITH_TEXT = 0.05;
/** Wine misshapes small text that is enlarged; Windows does not. */
const WRONG_SHARE_WITH_ENLARGED_TEXT = 0.15;
const STRAY_PIXELS = 4;
const SMOOTH_MEAN_LEVELS = 1.5;
const FEWEST_SMOOTH_PIXELS = 100;

function sizeMismatch(expected, actual) {
  if (expected.width === actual.width && expected.height === actual.height) return undefined;
  return { reason: `the size is ${actual.width}x${actual.height}, not ${expected.width}x${expected.height}` };
}

/** For each pixel, the difference in its worst channel. */
export function differences(expected, actual) {
  const worst = new Uint8Array(expected.width * expected.height);
  for (let i = 0; i < expected.data.length; i++) {
    const pixel = Math.floor(i / CHANNELS);
    worst[pixel] = Math.max(worst[pixel], Math.abs(expected.data[i] - actual.data[i]));
  }
  return worst;
}

/** Every channel of every pixel, edges included, is within so many levels. */
export function compareExactly(expected, actual, levels) {
  const mismatch = sizeMismatch(expected, actual);
  if (mismatch) return mismatch;
  const errors = differences(expected, actual);
  const wrong = errors.map((error) => error > levels);
  if (!wrong.includes(1)) return undefined;
  const count = wrong.reduce((sum, isWrong) => sum + isWrong);
  const largest = errors.reduce((a, b) => Math.max(a, b));
  const pixel = errors.indexOf(largest);
  const place = `${pixel % expected.width},${Math.floor(pixel / expected.width)}`;
  return { wrong, reason: `${count} pixels are over ${levels} levels off; at ${place} it is ${largest}` };
}

/** The least and greatest level of each channel in the 3x3 pixels around each pixel. */
function neighbourhood({ width, height, data }) {
  const low = new Uint8Array(data.length).fill(255);
  const high = new Uint8Array(data.length);
  const widen = (pixel, neighbour) => {
    for (let channel = 0; channel < CHANNELS; channel++) {
      const i = pixel * CHANNELS + channel;
      const level = data[neighbour * CHANNELS + channel];
      if (level < low[i]) low[i] = level;
      if (level > high[i]) high[i] = level;
    }
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let v = Math.max(y - 1, 0); v <= Math.min(y + 1, height - 1); v++) {
        for (let u = Math.max(x - 1, 0); u <= Math.min(x + 1, width - 1); u++) {
          widen(y * width + x, v * width + u);
        }
      }
    }
  }
  return { low, high };
}

const packedColours = ({ data }) => new Uint32Array(new Uint8Array(data).buffer);

function commonest(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

function compareNeighbourhoods(expected, actual, wrongShare) {
  const [expectedRange, actualRange] = [expected, actual].map(neighbourhood);
  const [expectedColours, actualColours] = [expected, actual].map(packedColours);
  const background = commonest(expectedColours);
  const errors = differences(expected, actual);
  const isOutside = ({ data }, { low, high }, i) => data[i] < low[i] - LEVELS || data[i] > high[i] + LEVELS;
  const isSteep = ({ low, high }, i) => high[i] - low[i] > 2 * LEVELS;

  const wrong = new Uint8Array(errors.length);
  const count = { drawn: 0, wrong: 0, smooth: 0 };
  let smoothError = 0;
  for (let pixel = 0; pixel < wrong.length; pixel++) {
    if (expectedColours[pixel] === background && actualColours[pixel] === background) continue;
    count.drawn++;
    let isSmooth = true;
    for (let i = pixel * CHANNELS; i < (pixel + 1) * CHANNELS; i++) {
      if (isOutside(actual, expectedRange, i) || isOutside(expected, actualRange, i)) wrong[pixel] = 1;
      if (isSteep(expectedRange, i) || isSteep(actualRange, i)) isSmooth = false;
    }
    if (wrong[pixel]) count.wrong++;
    else if (isSmooth) {
      count.smooth++;
      smoothError += errors[pixel];
    }
  }

  if (count.wrong > Math.max(STRAY_PIXELS, count.drawn * wrongShare)) {
    return {
      wrong,
      reason: `${((100 * count.wrong) / count.drawn).toFixed(1)}% of the drawn pixels are wrong`,
    };
  }
  if (count.smooth >= FEWEST_SMOOTH_PIXELS && smoothError / count.smooth > SMOOTH_MEAN_LEVELS) {
    return { wrong, reason: `smooth areas are off by ${(smoothError / count.smooth).toFixed(1)} levels` };
  }
  return undefined;
}

function quarterSize({ width, height, data }) {
  const small = { width: width >> 2, height: height >> 2 };
  const sums = new Uint16Array(small.width * small.height * CHANNELS);
  for (let y = 0; y < small.height * 4; y++) {
    for (let x = 0; x < small.width * 4; x++) {
      const from = (y * width + x) * CHANNELS;
      const to = ((y >> 2) * small.width + (x >> 2)) * CHANNELS;
      for (let channel = 0; channel < CHANNELS; channel++) sums[to + channel] += data[from + channel];
    }
  }
  return { ...small, data: Uint8Array.from(sums, (sum) => (sum + 8) >> 4) };
}

/**
 * Graphics cards differ among themselves at edges and in texture filtering, so a pixel is right if each
 * channel is near the range of the other picture's 3x3 neighbourhood, both ways round. Smooth areas must
 * agree much more closely. Mip level and taps are the card's choice too, so a picture with a `minified`
 * bitmap may match at quarter size instead.
 */
export function comparePictures(expected, actual, { hasText, enlargedText, minified } = {}) {
  const textShare = enlargedText ? WRONG_SHARE_WITH_ENLARGED_TEXT : WRONG_SHARE_WITH_TEXT;
  const mismatch =
    sizeMismatch(expected, actual) ??
    compareNeighbourhoods(expected, actual, hasText ? textShare : WRONG_SHARE);
  if (!minified || !mismatch?.wrong) return mismatch;
  return compareNeighbourhoods(quarterSize(expected), quarterSize(actual), WRONG_SHARE_WITH_TEXT) && mismatch;
}
