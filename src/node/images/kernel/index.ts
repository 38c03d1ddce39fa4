// PNG's row filter and checksum, in AssemblyScript. ../png-rows.ts calls them.
const UP_FILTER = 2;
const ADLER_MODULUS = 65521;
/** The number of bytes that can be summed before a lane could overflow. */
const ADLER_RUN: usize = 4096;

/**
 * Writes a row of RGBA pixels through PNG's Up filter, with three channels or four. The row above must lie just
 * before `row`. Up to 16 bytes past the output's end may be overwritten. Returns whether every pixel is opaque.
 */
export function subtractRows(row: usize, width: usize, channels: usize, out: usize): bool {
  store<u8>(out++, UP_FILTER);
  const order =
    channels == 3
      ? i8x16(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0)
      : i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const pitch = width << 2;
  const end = row + pitch;
  let common = i32x4.splat(-1);
  for (; row < end; row += 16, out += 4 * channels) {
    const pixels = v128.load(row);
    v128.store(out, i8x16.swizzle(i8x16.sub(pixels, v128.load(row - pitch)), order));
    if (row + 16 <= end) common = v128.and(common, pixels);
    else for (let last = row; last < end; last += 4) common = v128.and(common, v128.load32_splat(last));
  }
  return i32x4.all_true(i32x4.ge_u(common, i32x4.splat(0xff000000)));
}

// @inline
function total(lanes: v128): u64 {
  return (
    <u64>i32x4.extract_lane(lanes, 0) +
    i32x4.extract_lane(lanes, 1) +
    i32x4.extract_lane(lanes, 2) +
    i32x4.extract_lane(lanes, 3)
  );
}

/** Continues an Adler-32 checksum over more bytes. */
export function adler32(checksum: u32, bytes: usize, length: usize): u32 {
  let sum: u64 = checksum & 0xffff;
  let sumOfSums: u64 = checksum >> 16;
  const end = bytes + length;
  // In the second sum, a byte counts once for each position from its own to the end.
  const weights = i8x16(16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
  while (end - bytes >= 16) {
    const run = min(ADLER_RUN, (end - bytes) & ~15);
    let sums = i32x4.splat(0);
    let earlier = sums;
    let weighted = sums;
    for (const runEnd = bytes + run; bytes < runEnd; bytes += 16) {
      const next = v128.load(bytes);
      earlier = i32x4.add(earlier, sums);
      sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(next)));
      const low = i16x8.extmul_low_i8x16_u(next, weights);
      const high = i16x8.extmul_high_i8x16_u(next, weights);
      weighted = i32x4.add(weighted, i32x4.extadd_pairwise_i16x8_u(i16x8.add(low, high)));
    }
    sumOfSums += sum * run + 16 * total(earlier) + total(weighted);
    sum += total(sums);
  }
  for (; bytes < end; bytes++) sumOfSums += sum += load<u8>(bytes);
  return <u32>(((sumOfSums % ADLER_MODULUS) << 16) | (sum % ADLER_MODULUS));
}
