// Runs in the peers' pages too.
const WARM_UP_MILLISECONDS = 400;

/**
 * The mean milliseconds of `draw(1)` to `draw(frames)`. The warm-up draws other frames, so a picture of the
 * last frame shows that the timed calls did their work.
 */
export async function timeFrames(draw, frames) {
  await draw(0);
  const warmAt = performance.now() + WARM_UP_MILLISECONDS;
  for (let frame = -1; performance.now() < warmAt; frame--) await draw(frame);
  const start = performance.now();
  for (let frame = 1; frame <= frames; frame++) await draw(frame);
  return (performance.now() - start) / frames;
}

/** The milliseconds of `first()`, and the median of `next(frame)` over as many frames as fit in a warm-up's time. */
export async function timeFirstAndNext({ first, next }) {
  const times = [];
  for (let frame = 0, spent = 0; frame < 4 || (spent < WARM_UP_MILLISECONDS && frame < 40); frame++) {
    const start = performance.now();
    await (frame === 0 ? first() : next(frame));
    times.push(performance.now() - start);
    if (frame > 0) spent += times[frame];
  }
  return { first: times.shift(), next: times.sort((a, b) => a - b)[times.length >> 1] };
}

/** The median of what `measure` gives in so many runs, one after another. */
export async function medianOf(runs, measure) {
  const values = [];
  for (let run = 0; run < runs; run++) values.push(await measure());
  values.sort((a, b) => a - b);
  return (values[(runs - 1) >> 1] + values[runs >> 1]) / 2;
}

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
