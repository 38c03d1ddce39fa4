import { promisify } from 'node:util';
import { constants, crc32, deflateRaw, deflateRawSync, type ZlibOptions } from 'node:zlib';
import type { Pixels } from '../../render/frame/frame.js';
import { type FileRole, pngMark } from '../files/marks.js';
import { RowFilter } from './png-rows.js';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const COLOR_TYPES = { 3: 2, 4: 6 };
const ZLIB_HEADER = Uint8Array.of(0x78, 0x01);
const EMPTY_LAST_BLOCK = Uint8Array.of(0x03, 0x00);
const BAND_PIXELS = 1 << 17;
/** A band that waits to be compressed takes a megabyte. */
const BANDS_AT_ONCE = 64;
// Rendered rows are much like the row above, so the Up filter leaves runs. Looking only for runs is
// several times faster than zlib's default, for a file about a quarter larger.
const COMPRESSION = { level: 1, strategy: constants.Z_RLE, chunkSize: 1 << 18 };

const INCHES_PER_METRE = 1 / 0.0254;

/** Pixels with the density, if any, at which they are to be printed. */
export type PrintedPixels = Pixels & { readonly dpi?: number };

/** 8-bit RGB if every pixel is opaque, else RGBA. */
export function encodePng(pixels: PrintedPixels, role: FileRole = 'result'): Buffer {
  const compression = compressBands(pixels, deflateRawSync);
  let step = compression.next();
  while (!step.done) step = compression.next();
  return assemble(pixels, step.value.filter, step.value.bands, role);
}

/** The same bytes as `encodePng`. Other threads compress each band while this one filters the next. */
export async function encodePngAsync(pixels: PrintedPixels, role: FileRole = 'result'): Promise<Buffer> {
  const compression = compressBands(pixels, promisify(deflateRaw));
  let step = compression.next();
  for (; !step.done; step = compression.next()) await step.value;
  return assemble(pixels, step.value.filter, await Promise.all(step.value.bands), role);
}

/**
 * Filters and compresses bands of rows, which join into one deflate stream. It tries RGB first, and starts
 * again with RGBA at the first translucent pixel. It yields the band that must be finished before it goes on.
 */
function* compressBands<Band>(
  pixels: Pixels,
  compress: (rows: Uint8Array, options: ZlibOptions) => Band,
  channels: 3 | 4 = 3,
): Generator<Band, { filter: RowFilter; bands: Band[] }> {
  const filter = new RowFilter(pixels, channels);
  const bands: Band[] = [];
  while (!filter.isDone) {
    const rows = filter.next(Math.ceil(BAND_PIXELS / pixels.width));
    if (!rows) return yield* compressBands(pixels, compress, 4);
    bands.push(compress(rows, { ...COMPRESSION, finishFlush: constants.Z_SYNC_FLUSH }));
    if (bands.length > BANDS_AT_ONCE) yield bands[bands.length - BANDS_AT_ONCE - 1];
  }
  return { filter, bands };
}

function assemble(
  { width, height, dpi }: PrintedPixels,
  { channels, checksum }: RowFilter,
  bands: Uint8Array[],
  role: FileRole,
): Buffer {
  const perMetre = uint32(Math.round((dpi ?? 0) * INCHES_PER_METRE));
  return Buffer.concat([
    SIGNATURE,
    ...chunk('IHDR', uint32(width), uint32(height), Uint8Array.of(8, COLOR_TYPES[channels], 0, 0, 0)),
    ...chunk('tEXt', Buffer.from(pngMark(role))),
    ...(dpi ? chunk('pHYs', perMetre, perMetre, Uint8Array.of(1)) : []),
    ...chunk('IDAT', ZLIB_HEADER, ...bands, EMPTY_LAST_BLOCK, uint32(checksum)),
    ...chunk('IEND'),
  ]);
}

function chunk(type: string, ...data: Uint8Array[]): Uint8Array[] {
  const parts = [Buffer.from(type), ...data];
  const length = data.reduce((sum, part) => sum + part.length, 0);
  return [uint32(length), ...parts, uint32(parts.reduce((crc, part) => crc32(part, crc), 0))];
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
