// WPF sizes an image by its exact dpi along each side. The decoders give one rounded figure, or none.

export interface Resolution {
  readonly dpiX: number;
  readonly dpiY: number;
}

const METRES_PER_INCH = 0.0254;
const JFIF_UNITS_PER_INCH = [0, 1, 2.54];

function resolution(x: number, y: number, unitsPerInch: number): Resolution | undefined {
  const [dpiX, dpiY] = [x * unitsPerInch, y * unitsPerInch];
  return dpiX > 0 && dpiY > 0 ? { dpiX, dpiY } : undefined;
}

export function pngResolution(bytes: Buffer): Resolution | undefined {
  for (let chunk = 8; chunk + 17 <= bytes.length; chunk += 12 + bytes.readUInt32BE(chunk)) {
    if (bytes.toString('latin1', chunk + 4, chunk + 8) !== 'pHYs') continue;
    const unit = bytes[chunk + 16] === 1 ? METRES_PER_INCH : 0;
    return resolution(bytes.readUInt32BE(chunk + 8), bytes.readUInt32BE(chunk + 12), unit);
  }
  return undefined;
}

export function jfifResolution(bytes: Buffer): Resolution | undefined {
  if (bytes.toString('latin1', 6, 11) !== 'JFIF\0') return undefined;
  return resolution(bytes.readUInt16BE(14), bytes.readUInt16BE(16), JFIF_UNITS_PER_INCH[bytes[13]]);
}

export function bmpResolution(bytes: Buffer): Resolution | undefined {
  const hasInfoHeader = bytes.readUInt32LE(14) >= 40;
  return hasInfoHeader
    ? resolution(bytes.readInt32LE(38), bytes.readInt32LE(42), METRES_PER_INCH)
    : undefined;
}
