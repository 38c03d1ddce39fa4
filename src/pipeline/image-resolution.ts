// WPF sizes an image by its exact dpi along each side. The decoders give one rounded figure, or none.

export interface Resolution {
  readonly dpiX: number;
  readonly dpiY: number;
}

export const PNG_SIGNATURE_BYTES = 8;
const METRES_PER_INCH = 0.0254;
const JFIF_UNITS_PER_INCH = [0, 1, 2.54];

function resolution(x: number, y: number, unitsPerInch: number): Resolution | undefined {
  const [dpiX, dpiY] = [x * unitsPerInch, y * unitsPerInch];
  return dpiX > 0 && dpiY > 0 ? { dpiX, dpiY } : undefined;
}

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const lettersAt = (bytes: Uint8Array, start: number) =>
  String.fromCharCode(...bytes.subarray(start, start + 4));

/** Each chunk of a PNG, with its whole bytes: length, type, data and checksum. */
export function* pngChunks(bytes: Uint8Array): Generator<{ type: string; chunk: Uint8Array }> {
  const view = viewOf(bytes);
  for (let start = PNG_SIGNATURE_BYTES; start + 12 <= bytes.length;) {
    const end = start + 12 + view.getUint32(start);
    yield { type: lettersAt(bytes, start + 4), chunk: bytes.subarray(start, end) };
    start = end;
  }
}

export function pngResolution(bytes: Uint8Array): Resolution | undefined {
  for (const { type, chunk } of pngChunks(bytes)) {
    if (type !== 'pHYs' || chunk.length < 17) continue;
    const view = viewOf(chunk);
    return resolution(view.getUint32(8), view.getUint32(12), chunk[16] === 1 ? METRES_PER_INCH : 0);
  }
  return undefined;
}

export function jfifResolution(bytes: Uint8Array): Resolution | undefined {
  if (lettersAt(bytes, 6) !== 'JFIF') return undefined;
  const view = viewOf(bytes);
  return resolution(view.getUint16(14), view.getUint16(16), JFIF_UNITS_PER_INCH[bytes[13]]);
}

export function bmpResolution(bytes: Uint8Array): Resolution | undefined {
  const view = viewOf(bytes);
  const hasInfoHeader = view.getUint32(14, true) >= 40;
  return hasInfoHeader
    ? resolution(view.getInt32(38, true), view.getInt32(42, true), METRES_PER_INCH)
    : undefined;
}
