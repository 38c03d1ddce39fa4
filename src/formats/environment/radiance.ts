// Reads Radiance's RGBE format (.hdr), a row at a time, so that a large file needs no image in memory.
import { InputError, quote } from '../../diagnostics/input-error.js';
import type { Panorama } from '../../render/environment/prefilter.js';

const LONGEST_HEADER = 65536;
/** The value of one step of a mantissa, for each exponent byte. */
const STEPS = Float32Array.from({ length: 256 }, (_, exponent) => (exponent ? 2 ** (exponent - 136) : 0));

/** Reads the header. The rows throw an InputError when they reach damage. */
export function readRadiance(bytes: Uint8Array): Panorama {
  const start = new TextDecoder('latin1').decode(bytes.subarray(0, LONGEST_HEADER));
  const header = /\n\r?\n([^\n]*)\n/.exec(start);
  if (!header) throw new InputError('its header has no end');
  const format = /^FORMAT=(\S*)/m.exec(start.slice(0, header.index))?.[1] ?? '32-bit_rle_rgbe';
  if (format !== '32-bit_rle_rgbe') throw new InputError(`its pixels are ${quote(format)}, and not RGBE`);
  const size = /^-Y +(\d+) +\+X +(\d+)\s*$/.exec(header[1]);
  if (!size) throw new InputError(`its size is ${quote(header[1])}, and not of the form "-Y 512 +X 1024"`);
  const [height, width] = [Number(size[1]), Number(size[2])];
  return { width, height, rows: readRows(bytes, header.index + header[0].length, width, height) };
}

function* readRows(bytes: Uint8Array, at: number, width: number, height: number): Generator<Float32Array> {
  const rgbe = new Uint8Array(4 * width);
  const row = new Float32Array(4 * width);
  for (let y = 1; y <= height; y++) {
    const hasRuns = width >= 8 && bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < 128;
    at = hasRuns ? readRuns(bytes, at, rgbe) : readPixels(bytes, at, rgbe);
    if (at > bytes.length) throw new InputError(`it ends in row ${y} of ${height}`);
    if (at < 0) throw new InputError(`row ${y} of ${height} is damaged`);
    toFloats(rgbe, row);
    yield row;
  }
}

function toFloats(rgbe: Uint8Array, row: Float32Array): void {
  for (let at = 0; at < rgbe.length; at += 4) {
    const step = STEPS[rgbe[at + 3]];
    // Writers round a mantissa down, so its middle is the best estimate.
    row[at] = (rgbe[at] + 0.5) * step;
    row[at + 1] = (rgbe[at + 1] + 0.5) * step;
    row[at + 2] = (rgbe[at + 2] + 0.5) * step;
  }
}

/** Reads a row whose four channels are run-length encoded in turn. Returns where the row ends, or -1 if it is damaged. */
function readRuns(bytes: Uint8Array, at: number, rgbe: Uint8Array): number {
  if (4 * (256 * bytes[at + 2] + bytes[at + 3]) !== rgbe.length) return -1;
  at += 4;
  for (let channel = 0; channel < 4; channel++) {
    for (let to = channel; to < rgbe.length;) {
      if (at >= bytes.length) return Infinity;
      const code = bytes[at++];
      const end = to + 4 * (code > 128 ? code - 128 : code);
      if (code === 0 || end > rgbe.length + channel) return -1;
      if (code <= 128) for (; to < end; to += 4) rgbe[to] = bytes[at++];
      else for (const value = bytes[at++]; to < end; to += 4) rgbe[to] = value;
    }
  }
  return at;
}

/** Reads a row of whole pixels. In the format's older encoding, 1, 1, 1, n repeats the pixel before it n times. */
function readPixels(bytes: Uint8Array, at: number, rgbe: Uint8Array): number {
  for (let to = 0, unit = 1; to < rgbe.length; at += 4) {
    if (at + 4 > bytes.length) return Infinity;
    const repeats = bytes[at] === 1 && bytes[at + 1] === 1 && bytes[at + 2] === 1;
    const end = to + 4 * (repeats ? unit * bytes[at + 3] : 1);
    if (!(end <= rgbe.length) || (repeats && to === 0)) return -1;
    for (; to < end; to++) rgbe[to] = repeats ? rgbe[to - 4] : bytes[at + (to & 3)];
    // Repeats that follow each other are the digits of one count.
    unit = repeats ? 256 * unit : 1;
  }
  return at;
}
