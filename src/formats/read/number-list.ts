/** Flat numbers of a count that is not known ahead. */
export class NumberList {
  length = 0;
  private buffer = new Float64Array(8);

  get numbers(): Float64Array {
    return this.buffer.subarray(0, this.length);
  }

  get(index: number): number {
    return this.buffer[index];
  }

  push(value: number): void {
    if (this.length === this.buffer.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer[this.length++] = value;
  }
}

/** The items numbered in `picks`, each of `width` numbers. Item -1 is made of `absent`. */
export function gather(
  items: ArrayLike<number>,
  width: number,
  picks: ArrayLike<number>,
  absent = 0,
): Float64Array {
  const picked = new Float64Array(items.length && width * picks.length);
  for (let i = 0, at = 0; at < picked.length; i++) {
    for (let part = 0; part < width; part++)
      picked[at++] = picks[i] < 0 ? absent : items[width * picks[i] + part];
  }
  return picked;
}
