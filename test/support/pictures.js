// A picture here is { width, height, data } with RGBA bytes, like the one `render` returns.
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import sharp from 'sharp';

export const CHANNELS = 4;

/** Decodes an image file, given as a path or as bytes. */
export async function readPicture(file) {
  const { data, info } = await sharp(file, { ignoreIcc: true })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

export async function writePicture(path, { width, height, data }) {
  await mkdir(dirname(path), { recursive: true });
  await sharp(data, { raw: { width, height, channels: CHANNELS } }).toFile(path);
}

/** The red, green, blue and alpha of one pixel. */
export function pixelAt({ width, data }, x, y) {
  const start = (y * width + x) * CHANNELS;
  return [...data.subarray(start, start + CHANNELS)];
}

/** The expected picture, the actual one, and a faded copy of the first with the wrong pixels in red. */
export function sideBySide(expected, actual, wrong) {
  const { width, height } = expected;
  const marked = Uint8Array.from(expected.data, (level) => 192 + (level >> 2));
  wrong.forEach((isWrong, pixel) => {
    if (isWrong) marked.set([255, 0, 0, 255], pixel * CHANNELS);
  });
  const panels = [expected.data, actual.data, marked];
  const stride = width * CHANNELS;
  const data = new Uint8Array(panels.length * stride * height);
  for (const [column, panel] of panels.entries()) {
    for (let y = 0; y < height; y++) {
      data.set(panel.subarray(y * stride, (y + 1) * stride), (y * panels.length + column) * stride);
    }
  }
  return { width: panels.length * width, height, data };
}
