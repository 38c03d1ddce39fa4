import { InputError } from '../../diagnostics/input-error.js';

const MODULUS = 2 ** 31 - 1;
const LENGTH = 55;
/** The first digits of the golden ratio, from which .NET subtracts the seed. */
const SEED_BASE = 161803398;

function subtract(a: number, b: number): number {
  // .NET's 32-bit subtraction can overflow for large seeds, and the sequence depends on that.
  const difference = (a - b) | 0;
  return difference < 0 ? difference + MODULUS : difference;
}

/**
 * .NET's System.Random, which is Knuth's subtractive generator: a seed gives the same numbers as in C#. Without a seed
 * the numbers are those of seed 0, so that a film is the same on every run.
 */
export class Random {
  /** Indices count from 1, as in the published algorithm. */
  private readonly state = new Int32Array(LENGTH + 1);
  private index = 0;

  constructor(seed = 0) {
    const { state } = this;
    let [previous, next] = [(state[LENGTH] = SEED_BASE - Math.min(Math.abs(seed), MODULUS)), 1];
    for (let i = 1; i < LENGTH; i++) {
      state[(21 * i) % LENGTH] = next;
      [previous, next] = [next, subtract(previous, next)];
    }
    for (let round = 0; round < 4; round++)
      for (let i = 1; i <= LENGTH; i++) state[i] = subtract(state[i], state[1 + ((i + 30) % LENGTH)]);
  }

  /** A whole number from 0 to below 2^31 - 1, from 0 to below one limit, or from one limit to below another. */
  next(first?: number, second?: number): number {
    if (first === undefined) return this.sample();
    const [min, max] = second === undefined ? [0, first] : [first, second];
    if (!(min <= max)) throw new InputError(`there is no whole number from ${min} to below ${max}`);
    return min + Math.floor(this.nextDouble() * (max - min));
  }

  /** A number from 0 to below 1. */
  nextDouble(): number {
    return this.sample() * (1 / MODULUS);
  }

  private sample(): number {
    const { state } = this;
    const index = (this.index = (this.index % LENGTH) + 1);
    const value = subtract(state[index], state[((index + 20) % LENGTH) + 1]);
    return (state[index] = value === MODULUS ? value - 1 : value);
  }
}
