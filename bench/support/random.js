/** A source of numbers in 0..1, the same for each seed. Runs in pages too. */
export function seededRandom(seed) {
  let state = seed;
  return () => (state = (state * 16807) % 2147483647) / 2147483647;
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
