/** How many conversions `convertAhead` runs at once. */
export const AHEAD = 4;

/** Starts `convert` on each item without waiting for the previous few, and yields the results in order. */
export async function* convertAhead<Item, Result>(
  items: AsyncIterable<Item>,
  convert: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  for await (const item of items) {
    const result = convert(item);
    // A failure is thrown when its result is yielded; until then it must not count as unhandled.
    result.catch(() => undefined);
    pending.push(result);
    yield* pending.splice(0, pending.length - AHEAD + 1);
  }
  yield* pending;
}

/** Reuses `count` arrays of one length in rotation. A new array for each frame would pile up until garbage collection. */
export function bufferRing(count: number): (length: number) => Uint8Array {
  const arrays: (Uint8Array | undefined)[] = [];
  let next = 0;
  return (length) => (arrays[next++ % count] ??= new Uint8Array(length));
}
