// What one picture has asked for in all. Recording is synchronous, so one tally serves a recording and
// all those that its brushes start.
import { checkLimit, type Limits } from '../../diagnostics/limits.js';

let tally: { models: number; pixels: number } | undefined;

/** Runs a recording of that many pixels, which count unless it is the picture's own. */
export function tallied(limits: Limits, pixels: number, record: () => void): void {
  const outer = tally;
  if (outer) checkLimit(limits, 'pixels', (outer.pixels += pixels));
  tally ??= { models: 0, pixels: 0 };
  try {
    record();
  } finally {
    tally = outer;
  }
}

/** Each viewport is held to the limit before its work begins, and all of them together after. */
export function tallyModels(limits: Limits, count: number): void {
  if (tally) checkLimit(limits, 'models', (tally.models += count));
}
