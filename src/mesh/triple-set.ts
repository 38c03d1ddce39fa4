// Two views of the same bytes, through which `hashOf` reads the bits of doubles.
const bits = new Float64Array(3);
const words = new Int32Array(bits.buffer);

/** A 32-bit hash of three numbers. */
export function hashOf(x: number, y: number, z: number): number {
  // Adding zero turns -0 into 0.
  bits[0] = x + 0;
  bits[1] = y + 0;
  bits[2] = z + 0;
  return mix(words[1] ^ words[2], words[3] ^ words[4], words[5] ^ words[0]);
}

function mix(x: number, y: number, z: number): number {
  // A round number differs from others only in its upper bits. They are shifted down first, since multiplying would
  // lose them.
  const first = Math.imul(x ^ (x >>> 16), 0x9e3779b1);
  const sum = (first + Math.imul(y ^ (y >>> 15), 0x85ebca6b) + Math.imul(z ^ (z >>> 14), 0xc2b2ae35)) | 0;
  const hash = Math.imul(sum ^ (sum >>> 15), 0x27d4eb2f);
  return hash ^ (hash >>> 15);
}

/**
 * A hash set that numbers distinct x, y, z triples in the order in which they are added. A triple with a NaN equals
 * no other.
 */
export class TripleSet {
  count = 0;
  private numbers: Float64Array;
  /**
   * A table with linear probing. An entry holds a triple's number plus one in its low bits and part of the hash in
   * the rest, which saves most comparisons.
   */
  private table: Int32Array;

  constructor(expected = 0) {
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * expected + 8)));
    this.numbers = new Float64Array(3 * 0.75 * this.table.length);
  }

  /** The distinct triples, in order. */
  get triples(): Float64Array {
    return this.numbers.subarray(0, 3 * this.count);
  }

  /** Whether the triple with this number is x, y, z. */
  isAt(number: number, x: number, y: number, z: number): boolean {
    const { numbers } = this;
    return numbers[3 * number] === x && numbers[3 * number + 1] === y && numbers[3 * number + 2] === z;
  }

  /** The triple's number, or -1 if it has not been added. */
  indexOf(x: number, y: number, z: number): number {
    const { table } = this;
    return (table[this.slotFor(hashOf(x, y, z), x, y, z)] & (table.length - 1)) - 1;
  }

  /** Adds the triple if it is new, and returns its number. */
  add(x: number, y: number, z: number): number {
    const { table, numbers } = this;
    const mask = table.length - 1;
    const hash = hashOf(x, y, z);
    const slot = this.slotFor(hash, x, y, z);
    if (table[slot] !== 0) return (table[slot] & mask) - 1;
    const number = this.count++;
    numbers[3 * number] = x;
    numbers[3 * number + 1] = y;
    numbers[3 * number + 2] = z;
    if (x === x && y === y && z === z) table[slot] = (hash & ~mask) | this.count;
    if (3 * this.count === numbers.length) this.grow();
    return number;
  }

  /** The slot that holds the triple, or else the empty slot where it belongs. */
  private slotFor(hash: number, x: number, y: number, z: number): number {
    const { table } = this;
    const mask = table.length - 1;
    let slot = hash & mask;
    for (let entry; (entry = table[slot]) !== 0; slot = (slot + 1) & mask)
      if (((entry ^ hash) & ~mask) === 0 && this.isAt((entry & mask) - 1, x, y, z)) break;
    return slot;
  }

  private grow(): void {
    const { numbers, table } = this;
    this.table = new Int32Array(2 * table.length);
    this.numbers = new Float64Array(2 * numbers.length);
    this.count = 0;
    for (let at = 0; at < numbers.length; at += 3) this.add(numbers[at], numbers[at + 1], numbers[at + 2]);
  }
}
