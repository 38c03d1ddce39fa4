import { indexBoxes } from './overlaps.js';
import { after, boxOf, type Ring, turnOf } from './rings.js';

export type InsideTest = (x: number, y: number) => boolean;

/** An index takes about as long to make as this many answers do without one. */
const ANSWERS_BEFORE_INDEX = 8;
/** Numbers, and so twice the edges, in each of its boxes. */
const STRETCH = 64;

/** Whether an odd number of the edges that start from `start` up to `end` pass to the right of a point. */
function passOddly(ring: Ring, start: number, end: number, x: number, y: number): boolean {
  let isOdd = false;
  for (let from = start; from < end; from += 2) {
    const to = after(ring, from);
    const rises = ring[to + 1] > y;
    if (
      rises !== ring[from + 1] > y &&
      rises === turnOf(ring[from], ring[from + 1], ring[to], ring[to + 1], x, y) > 0
    )
      isOdd = !isOdd;
  }
  return isOdd;
}

export function encloses(ring: Ring, x: number, y: number): boolean {
  return passOddly(ring, 0, ring.length, x, y);
}

function indexedTest(rings: readonly Ring[]): InsideTest {
  const stretches = rings.flatMap((ring) =>
    Array.from({ length: Math.ceil(ring.length / STRETCH) }, (_, i) => ({
      ring,
      start: STRETCH * i,
      end: Math.min(STRETCH * (i + 1), ring.length),
    })),
  );
  const index = indexBoxes(
    stretches.flatMap(({ ring, start, end }) => {
      const last = end % ring.length;
      return boxOf([ring.slice(start, end), ring.slice(last, last + 2)]);
    }),
  );
  return (x, y) => {
    const passing = index.search(x, y, Infinity, y, (i) => {
      const { ring, start, end } = stretches[i];
      return passOddly(ring, start, end, x, y);
    });
    return passing.length % 2 === 1;
  };
}

/** Whether an odd number of the rings go round a point, for asking many times. The rings must not change. */
export function insideTest(rings: readonly Ring[]): InsideTest {
  const isSmall = rings.reduce((sum, { length }) => sum + length, 0) <= 4 * STRETCH;
  let answers = 0;
  let indexed: InsideTest | undefined;
  return (x, y) =>
    isSmall || answers++ < ANSWERS_BEFORE_INDEX
      ? rings.reduce((isOdd, ring) => isOdd !== encloses(ring, x, y), false)
      : (indexed ??= indexedTest(rings))(x, y);
}
