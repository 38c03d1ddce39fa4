// Images in the formats that sharp does not write.
const bytesOf = (type, ...values) => Buffer.from(type.from(values).buffer);

/** 8x4 pixels of 24 bits, at 192 by 48 dpi. */
export function bmp() {
  const pixels = Buffer.alloc(8 * 4 * 3, Uint8Array.of(50, 100, 200));
  const header = bytesOf(
    Int32Array,
    54 + pixels.length,
    0,
    54,
    40,
    8,
    4,
    1 | (24 << 16),
    0,
    0,
    7559,
    1890,
    0,
    0,
  );
  return Buffer.concat([Buffer.from('BM'), header, pixels]);
}

/** An icon of one image: a PNG, or a BMP without its first 14 bytes. */
export function ico(image) {
  const entry = [
    bytesOf(Uint8Array, 8, 4, 0, 0),
    bytesOf(Uint16Array, 1, 32),
    bytesOf(Uint32Array, image.length, 22),
  ];
  return Buffer.concat([bytesOf(Uint16Array, 0, 1, 1), ...entry, image]);
}
