/** A growable array of doubles. */
export class NumberList {
  length = 0;
  private buffer: Float64Array;

  constructor(expected = 0) {
    this.buffer = new Float64Array(Math.max(expected, 8));
  }

  get numbers(): Float64Array {
    return this.buffer.subarray(0, this.length);
  }

  get(index: number): number {
    return this.buffer[index];
  }

  set(index: number, value: number): void {
    this.buffer[index] = value;
  }

  push(value: number): void {
    if (this.length === this.buffer.length) this.grow();
    this.buffer[this.length++] = value;
  }

  private grow(): void {
    const larger = new Float64Array(2 * this.length);
    larger.set(this.buffer);
    this.buffer = larger;
  }
}
