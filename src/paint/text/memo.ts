/** Remembers results by key, and starts afresh once it holds `most` of them. */
export class Memo<Value extends object> {
  private readonly known = new Map<string, Value>();

  constructor(private readonly most: number) {}

  get(key: string, make: () => Value): Value {
    let value = this.known.get(key);
    if (!value) {
      if (this.known.size === this.most) this.clear();
      this.known.set(key, (value = make()));
    }
    return value;
  }

  clear(): void {
    this.known.clear();
  }
}
