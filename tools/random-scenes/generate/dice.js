import { createHash } from 'node:crypto';

const rounded = (number) => Number(number.toPrecision(4));

/** Numbers, or tuples of them, as XAML writes them. */
export const list = (values) => values.map((value) => [value].flat().map(rounded).join()).join(' ');

/** The choices that make one scene. The same seed always gives the same ones. */
export class Dice {
  #thrown = 0;

  constructor(seed) {
    this.seed = seed;
  }

  fraction() {
    return createHash('md5').update(`${this.seed} ${this.#thrown++}`).digest().readUInt32LE() / 2 ** 32;
  }

  number(least, most) {
    return rounded(least + (most - least) * this.fraction());
  }

  integer(least, most) {
    return least + Math.floor((most - least + 1) * this.fraction());
  }

  numbers(count, least, most) {
    return Array.from({ length: count }, () => this.number(least, most));
  }

  /** A point or vector as text. */
  tuple(count, least, most) {
    return this.numbers(count, least, most).join();
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  pick(...choices) {
    return choices[this.integer(0, choices.length - 1)];
  }

  /** What `make` makes, or undefined. */
  maybe(probability, make) {
    return this.chance(probability) ? make() : undefined;
  }

  /** One of the choices, or undefined. */
  maybePick(probability, ...choices) {
    return this.maybe(probability, () => this.pick(...choices));
  }

  several(least, most, make) {
    return Array.from({ length: this.integer(least, most) }, (_, index) => make(index));
  }

  /** Calls one of the makers, each given as [weight, make]. */
  weighted(...makers) {
    let rest = this.fraction() * makers.reduce((sum, [weight]) => sum + weight, 0);
    return makers.find(([weight]) => (rest -= weight) < 0)[1]();
  }
}
