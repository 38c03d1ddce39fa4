/** An immutable value made of numbers. */
export abstract class Tuple {
  abstract toArray(): number[];

  equals(other: unknown): boolean {
    if (!(other instanceof Tuple) || other.constructor !== this.constructor) return false;
    const theirs = other.toArray();
    return this.toArray().every((part, i) => part === theirs[i] || Object.is(part, theirs[i]));
  }

  /** As XAML writes it. */
  toString(): string {
    return this.toArray().join(',');
  }
}
