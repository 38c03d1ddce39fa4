/** A box is stored as its minimum x, y, z and then its maximum. */
export const BOX_SIZE = 6;

const BITS = 10;
const CELLS = 1 << BITS;

/** Each cell number with two zero bits after each of its bits. */
const SPREAD = Int32Array.from({ length: CELLS }, (_, cell) => {
  let spread = 0;
  for (let bit = 0; bit < BITS; bit++) spread |= ((cell >> bit) & 1) << (3 * bit);
  return spread;
});

function writeCodes(boxes: Float32Array, items: Int32Array, codes: Int32Array): void {
  const low = new Float64Array(3).fill(Infinity);
  const high = new Float64Array(3).fill(-Infinity);
  for (let i = 0; i < items.length; i++) {
    for (let axis = 0, at = BOX_SIZE * items[i]; axis < 3; axis++, at++) {
      const middle = boxes[at] + boxes[at + 3];
      if (middle < low[axis]) low[axis] = middle;
      if (middle > high[axis]) high[axis] = middle;
    }
  }
  const scale = (CELLS - 0.5) / Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
  for (let i = 0; i < items.length; i++) {
    let code = 0;
    for (let axis = 0, at = BOX_SIZE * items[i]; axis < 3; axis++, at++) {
      code |= SPREAD[((boxes[at] + boxes[at + 3] - low[axis]) * scale) | 0] << axis;
    }
    codes[i] = code;
  }
}

/** One pass of a radix sort. */
function sortByDigit(
  shift: number,
  codes: Int32Array,
  items: Int32Array,
  sortedCodes: Int32Array,
  sortedItems: Int32Array,
): void {
  const starts = new Int32Array(CELLS + 1);
  for (let i = 0; i < codes.length; i++) starts[((codes[i] >> shift) & (CELLS - 1)) + 1]++;
  for (let digit = 1; digit < CELLS; digit++) starts[digit] += starts[digit - 1];
  for (let i = 0; i < codes.length; i++) {
    const to = starts[(codes[i] >> shift) & (CELLS - 1)]++;
    sortedCodes[to] = codes[i];
    sortedItems[to] = items[i];
  }
}

/** Sorts `items` by the Morton (Z-order) code of their boxes' centres, and fills `codes` with the sorted codes. */
export function sortInMortonOrder(boxes: Float32Array, items: Int32Array, codes: Int32Array): void {
  const otherCodes = new Int32Array(items.length);
  const otherItems = items.slice();
  writeCodes(boxes, items, otherCodes);
  sortByDigit(0, otherCodes, otherItems, codes, items);
  sortByDigit(BITS, codes, items, otherCodes, otherItems);
  sortByDigit(2 * BITS, otherCodes, otherItems, codes, items);
}
