import { convertIndexedToRgb, decode } from 'fast-png';

/**
 * A PNG's straight RGBA bytes. A canvas stores premultiplied pixels, so it loses the colour under low alpha,
 * which an opaque glTF material still shows.
 */
export function decodePngExactly(bytes: Uint8Array): Uint8Array | undefined {
  const png = decode(bytes);
  const pixelCount = png.width * png.height;
  const samples = png.palette ? convertIndexedToRgb(png) : png.data;
  const channels = samples.length / pixelCount;
  // An image with no alpha channel is transparent only in one key colour, and the browser's pixels will do.
  if (channels !== 2 && channels !== 4) return undefined;
  if (samples instanceof Uint8Array && channels === 4) return samples;
  const shift = png.depth === 16 ? 8 : 0;
  const rgba = new Uint8Array(4 * pixelCount);
  const sampleOfChannel = channels === 2 ? [0, 0, 0, 1] : [0, 1, 2, 3];
  for (let i = 0; i < rgba.length; i++)
    rgba[i] = samples[(i >> 2) * channels + sampleOfChannel[i & 3]] >> shift;
  return rgba;
}
