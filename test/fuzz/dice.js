import { createHash } from 'node:crypto';

/** Random choices that a seed repeats. */
export class Dice {
  #bytes;
  #at = Infinity;

  constructor(seed) {
    this.#bytes = Buffer.from(String(seed));
  }

  /** A whole number from 0 to below `count`. */
  below(count) {
    if (this.#at >= this.#bytes.length)
      [this.#bytes, this.#at] = [createHash('sha512').update(this.#bytes).digest(), 0];
    return this.#bytes.readUInt32LE((this.#at += 4) - 4) % count;
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** What `make` gives, from `least` to `most` times. */
  some(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}
