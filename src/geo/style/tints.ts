import type { Color } from '../../math/index.js';
import { forEachOverlap } from '../solids/overlaps.js';
import type { Box } from '../solids/rings.js';

/** A colour for each box that those it overlaps have least of, so that neighbours differ as in an atlas. */
export function tintsApart(boxes: readonly Box[], palette: readonly Color[]): Color[] {
  const earlier = boxes.map((): number[] => []);
  forEachOverlap(boxes.flat(), (first, second) => earlier[second].push(first));
  const picks: number[] = [];
  earlier.forEach((neighbours, i) => {
    const uses = palette.map((_, tint) => ((tint + i) % palette.length) / palette.length);
    for (const neighbour of neighbours) uses[picks[neighbour]]++;
    picks.push(uses.indexOf(Math.min(...uses)));
  });
  return picks.map((tint) => palette[tint]);
}
