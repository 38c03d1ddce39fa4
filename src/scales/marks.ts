// The labels of a colour bar, and their places along it.
import type { NumberScale } from './color-scale.js';
import { numberLabels, type NumberStyle } from './number-labels.js';
import { logTicks, roundTicks } from './ticks.js';

/** A label on a colour bar. */
export interface Mark {
  readonly text: string;
  /** The place along the bar, from 0 to 1. */
  readonly position: number;
}

function marked(
  values: readonly number[],
  style: NumberStyle,
  positionOf: (value: number, i: number) => number,
): Mark[] {
  return numberLabels(values, style).map((text, i) => ({ text, position: positionOf(values[i], i) }));
}

/** The least and the greatest value. Equal ends give one mark, and no values give none. */
export function endMarks({ low, high }: NumberScale, style: NumberStyle): Mark[] {
  if (Number.isNaN(low)) return [];
  return high > low ? marked([low, high], style, (_, i) => i) : marked([low], style, () => 0.5);
}

/** About `count` round values along a continuous scale. */
export function tickMarks(
  { kind, low, high, shareOf }: NumberScale,
  style: NumberStyle,
  count: number,
): Mark[] {
  const ticks = (kind === 'log' ? logTicks : roundTicks)(low, high, count);
  return marked(style.isWhole ? ticks.filter(Number.isInteger) : ticks, { ...style, decimals: 0 }, shareOf);
}

/** The edges of the classes, or the value in the middle of each class if no class has more than one value. */
export function classMarks(scale: NumberScale, style: NumberStyle): Mark[] {
  const { low, high, breaks, colors, hasSingleValues, hasGivenBreaks } = scale;
  if (hasSingleValues) return marked([low, ...breaks], style, (_, i) => (i + 0.5) / colors.length);
  const edges = [low, ...breaks, high];
  const marks = marked(edges, style, (_, i) => i / colors.length);
  const inner = hasGivenBreaks
    ? marked(breaks, { ...style, decimals: 0, exact: true }, (_, i) => (i + 1) / colors.length)
    : marks.slice(1, -1);
  // An end has no label if the data does not reach beyond the nearest break.
  return [
    ...(low < edges[1] ? marks.slice(0, 1) : []),
    // "10+" says that 10 itself is in the class above.
    ...inner.map((mark) => (scale.hasValueOnBreak ? { ...mark, text: `${mark.text}+` } : mark)),
    ...(high > edges[breaks.length] ? marks.slice(-1) : []),
  ];
}
