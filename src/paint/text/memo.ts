/** A cache of limited size, which empties itself when it is full. */
export class Memo<Value extends object> {
  private readonly known = new Map<string, Value>();

  constructor(private readonly capacity: number) {}

  get(key: string, make: () => Value): Value {
    let value = this.known.get(key);
    if (!value) {
      if (this.known.size === this.capacity) this.known.clear();
      this.known.set(key, (value = make()));
    }
    return value;
  }
}
