/** How many conversions `convertAhead` has going at once. */
export const AHEAD = 4;

/** Keeps a few `convert`s going on other threads while the next item is made, and gives their results in order. */
export async function* convertAhead<Item, Result>(
  items: AsyncIterable<Item>,
  convert: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  for await (const item of items) {
    const result = convert(item);
    // A failure is thrown when its turn comes; until then it must not count as unhandled.
    result.catch(() => undefined);
    pending.push(result);
    yield* pending.splice(0, pending.length - AHEAD + 1);
  }
  yield* pending;
}

/** Lends `count` arrays of one length in turn. New ones for each frame would pile up until the next collection. */
export function takingTurns(count: number): (length: number) => Uint8Array {
  const arrays: (Uint8Array | undefined)[] = [];
  let turn = 0;
  return (length) => (arrays[turn++ % count] ??= new Uint8Array(length));
}
