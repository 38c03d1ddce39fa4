const bits = new Float64Array(3);
const words = new Int32Array(bits.buffer);

export function hashOf(x: number, y: number, z: number): number {
  // Adding zero turns -0 into 0.
  bits[0] = x + 0;
  bits[1] = y + 0;
  bits[2] = z + 0;
  return mix(words[1] ^ words[2], words[3] ^ words[4], words[5] ^ words[0]);
}

function mix(x: number, y: number, z: number): number {
  // A round number has its detail in the upper bits, which multiplying alone would lose.
  const first = Math.imul(x ^ (x >>> 16), 0x9e3779b1);
  const sum = (first + Math.imul(y ^ (y >>> 15), 0x85ebca6b) + Math.imul(z ^ (z >>> 14), 0xc2b2ae35)) | 0;
  const hash = Math.imul(sum ^ (sum >>> 15), 0x27d4eb2f);
  return hash ^ (hash >>> 15);
}

/** Numbers the different x, y, z triples in the order in which they come. One with a NaN is like no other. */
export class TripleSet {
  count = 0;
  private numbers: Float64Array;
  /** Open addressing. An entry is a triple's number plus one, under the rest of its hash, which saves most comparisons. */
  private table: Int32Array;

  constructor(expected = 0) {
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * expected + 8)));
    this.numbers = new Float64Array(3 * 0.75 * this.table.length);
  }

  get triples(): Float64Array {
    return this.numbers.subarray(0, 3 * this.count);
  }

  isAt(number: number, x: number, y: number, z: number): boolean {
    const { numbers } = this;
    return numbers[3 * number] === x && numbers[3 * number + 1] === y && numbers[3 * number + 2] === z;
  }

  /** Returns its number. */
  add(x: number, y: number, z: number): number {
    const { table } = this;
    const mask = table.length - 1;
    const hash = hashOf(x, y, z);
    let slot = hash & mask;
    for (let entry; (entry = table[slot]) !== 0; slot = (slot + 1) & mask)
      if (((entry ^ hash) & ~mask) === 0 && this.isAt((entry & mask) - 1, x, y, z)) return (entry & mask) - 1;
    const { numbers } = this;
    const number = this.count++;
    numbers[3 * number] = x;
    numbers[3 * number + 1] = y;
    numbers[3 * number + 2] = z;
    if (x === x && y === y && z === z) table[slot] = (hash & ~mask) | this.count;
    if (3 * this.count === numbers.length) this.grow();
    return number;
  }

  private grow(): void {
    const { numbers, table } = this;
    this.table = new Int32Array(2 * table.length);
    this.numbers = new Float64Array(2 * numbers.length);
    this.count = 0;
    for (let at = 0; at < numbers.length; at += 3) this.add(numbers[at], numbers[at + 1], numbers[at + 2]);
  }
}
