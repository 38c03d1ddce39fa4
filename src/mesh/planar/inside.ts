import { indexBoxes } from './overlaps.js';
import { after, boxOf, type Ring, orient2d } from './rings.js';

/** Tells whether a point is inside a region. */
export type InsideTest = (x: number, y: number) => boolean;

/** Building an index takes about as long as this many queries without an index. */
const QUERIES_BEFORE_INDEX = 8;
/** Each box of the index holds this many of a ring's numbers, which is half as many edges. */
const CHUNK = 64;

/** Whether a ray to the right of a point crosses an odd number of the edges from `start` up to `end`. */
function hasOddCrossings(ring: Ring, start: number, end: number, x: number, y: number): boolean {
  let isOdd = false;
  for (let from = start; from < end; from += 2) {
    const to = after(ring, from);
    const rises = ring[to + 1] > y;
    if (
      rises !== ring[from + 1] > y &&
      rises === orient2d(ring[from], ring[from + 1], ring[to], ring[to + 1], x, y) > 0
    )
      isOdd = !isOdd;
  }
  return isOdd;
}

/** Whether a point is inside a ring, by the even-odd rule. */
export function encloses(ring: Ring, x: number, y: number): boolean {
  return hasOddCrossings(ring, 0, ring.length, x, y);
}

function indexedTest(rings: readonly Ring[]): InsideTest {
  const chunks = rings.flatMap((ring) =>
    Array.from({ length: Math.ceil(ring.length / CHUNK) }, (_, i) => ({
      ring,
      start: CHUNK * i,
      end: Math.min(CHUNK * (i + 1), ring.length),
    })),
  );
  const index = indexBoxes(
    chunks.flatMap(({ ring, start, end }) => {
      const last = end % ring.length;
      return boxOf([ring.slice(start, end), ring.slice(last, last + 2)]);
    }),
  );
  return (x, y) => {
    const passing = index.search(x, y, Infinity, y, (i) => {
      const { ring, start, end } = chunks[i];
      return hasOddCrossings(ring, start, end, x, y);
    });
    return passing.length % 2 === 1;
  };
}

/** Returns an even-odd test that builds a spatial index if it is used often. The rings must not change afterwards. */
export function insideTest(rings: readonly Ring[]): InsideTest {
  const isSmall = rings.reduce((sum, { length }) => sum + length, 0) <= 4 * CHUNK;
  let queries = 0;
  let indexed: InsideTest | undefined;
  return (x, y) =>
    isSmall || queries++ < QUERIES_BEFORE_INDEX
      ? rings.reduce((isOdd, ring) => isOdd !== encloses(ring, x, y), false)
      : (indexed ??= indexedTest(rings))(x, y);
}
