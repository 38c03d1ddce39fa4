import type { Color } from '../../math/index.js';
import { indexBoxes } from '../solids/overlaps.js';
import type { Box } from '../solids/rings.js';

/** Where areas overlap more others than this on average, they lie in a heap, and the rest take the colours in turn. */
const MOST_NEIGHBOURS = 100;

/** A colour for each box that those it overlaps have least of, so that neighbours differ as in an atlas. */
export function tintsApart(boxes: readonly Box[], palette: readonly Color[]): Color[] {
  const index = indexBoxes(boxes.flat());
  const picks: number[] = [];
  let met = 0;
  boxes.forEach((box, i) => {
    const neighbours = met < MOST_NEIGHBOURS * boxes.length ? index.search(...box) : [];
    met += neighbours.length;
    const uses = palette.map((_, tint) => ((tint + i) % palette.length) / palette.length);
    for (const neighbour of neighbours) if (neighbour < i) uses[picks[neighbour]]++;
    picks.push(uses.indexOf(Math.min(...uses)));
  });
  return picks.map((tint) => palette[tint]);
}
