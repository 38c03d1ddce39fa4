// Shorthand for vector operations. The shuffles here are one instruction on both Arm and x86, which most shuffles
// are not.

/** A float in every lane. */
// @inline
export function floats(value: f32): v128 {
  return f32x4.splat(value);
}

/** An integer in every lane. */
// @inline
export function ints(value: i32): v128 {
  return i32x4.splat(value);
}

/** Word number `word` of a record, in every lane. */
// @inline
export function splatAt(record: usize, word: i32): v128 {
  return v128.load32_splat(record + (word << 2));
}

/** A vector's first lane, copied to every lane. `lane1` to `lane3` copy the other lanes. */
// @inline
export function lane0(vector: v128): v128 {
  return i32x4.shuffle(vector, vector, 0, 0, 0, 0);
}

// @inline
export function lane1(vector: v128): v128 {
  return i32x4.shuffle(vector, vector, 1, 1, 1, 1);
}

// @inline
export function lane2(vector: v128): v128 {
  return i32x4.shuffle(vector, vector, 2, 2, 2, 2);
}

// @inline
export function lane3(vector: v128): v128 {
  return i32x4.shuffle(vector, vector, 3, 3, 3, 3);
}

/** a0, b0, a1, b1. */
// @inline
export function zipLow(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 0, 4, 1, 5);
}

/** a2, b2, a3, b3. */
// @inline
export function zipHigh(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 2, 6, 3, 7);
}

/** a0, a2, b0, b2. */
// @inline
export function evenLanes(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 0, 2, 4, 6);
}

/** a1, a3, b1, b3. */
// @inline
export function oddLanes(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 1, 3, 5, 7);
}

/** Interleaves the low 16 bits of the lanes of a and b. */
// @inline
export function lowHalves(a: v128, b: v128): v128 {
  return i16x8.shuffle(a, b, 0, 8, 2, 10, 4, 12, 6, 14);
}

/** Interleaves the high 16 bits of the lanes of a and b. */
// @inline
export function highHalves(a: v128, b: v128): v128 {
  return i16x8.shuffle(a, b, 1, 9, 3, 11, 5, 13, 7, 15);
}

/** The high bytes of the 16-bit lanes of a, and then of b. */
// @inline
export function highBytes(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
}

/** The swizzle that fills each lane with one of its bytes. */
// @inline
export function everyByte(index: i8): v128 {
  return i8x16.add(i8x16(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12), i8x16.splat(index));
}

/** The least of three integers, or of three floats that are not negative, in each lane. */
// @inline
export function leastOf(a: v128, b: v128, c: v128): v128 {
  return i32x4.min_s(a, i32x4.min_s(b, c));
}

// @inline
export function greatestOf(a: v128, b: v128, c: v128): v128 {
  return i32x4.max_s(a, i32x4.max_s(b, c));
}

/** The greatest of the first three lanes as integers, in every lane. */
// @inline
export function greatestOfThree(vector: v128): v128 {
  return i32x4.max_s(lane0(vector), i32x4.max_s(lane1(vector), lane2(vector)));
}

// @inline
export function greatestOfFour(vector: v128): v128 {
  const pairs = i32x4.max_s(evenLanes(vector, vector), oddLanes(vector, vector));
  return i32x4.max_s(lane0(pairs), lane1(pairs));
}

// @inline
export function leastOfFour(vector: v128): v128 {
  const pairs = i32x4.min_s(evenLanes(vector, vector), oddLanes(vector, vector));
  return i32x4.min_s(lane0(pairs), lane1(pairs));
}

/** Stores lane n of a, b, c and d as the vector at `address + n * stride`. */
// @inline
export function storeTransposed(address: usize, stride: usize, a: v128, b: v128, c: v128, d: v128): void {
  const lowAC = zipLow(a, c);
  const lowBD = zipLow(b, d);
  const highAC = zipHigh(a, c);
  const highBD = zipHigh(b, d);
  v128.store(address, zipLow(lowAC, lowBD));
  v128.store(address + stride, zipHigh(lowAC, lowBD));
  v128.store(address + 2 * stride, zipLow(highAC, highBD));
  v128.store(address + 3 * stride, zipHigh(highAC, highBD));
}

/** a * b + c. */
// @inline
export function mad(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

// @inline
export function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return mad(ax, bx, mad(ay, by, f32x4.mul(az, bz)));
}

/** Clamps to 0..1; NaN becomes 0. */
// @inline
export function saturate(value: v128): v128 {
  return f32x4.pmin(floats(1), f32x4.pmax(floats(0), value));
}

// @inline
export function roundToInts(value: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(value));
}

// @inline
export function sumOfThree(vector: v128): f32 {
  return f32x4.extract_lane(vector, 0) + f32x4.extract_lane(vector, 1) + f32x4.extract_lane(vector, 2);
}

let sink = i32x4(0, 0, 0, 0);
let intSink = 0;

/**
 * Returns its argument. V8 moves a computation down to its first use, even into a loop, and a store to a global
 * prevents that.
 */
// @inline
export function keepOutOfLoop(value: v128): v128 {
  sink = value;
  return sink;
}

/** `keepOutOfLoop` for an integer. */
// @inline
export function keepIntOutOfLoop(value: i32): i32 {
  intSink = value;
  return intSink;
}
