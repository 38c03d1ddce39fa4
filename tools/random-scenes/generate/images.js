import { join } from 'node:path';
import sharp from 'sharp';
import { Dice } from './dice.js';

/** The bitmaps that scenes use. Their sides are powers of two, since Wine resamples and pads any others. */
export const IMAGES = [
  { name: 'dot.png', width: 1, height: 1, block: 1 },
  { name: 'four.png', width: 2, height: 2, block: 1 },
  { name: 'strip.png', width: 16, height: 1, block: 1 },
  { name: 'noise.png', width: 8, height: 8, block: 1 },
  { name: 'tall.png', width: 4, height: 16, block: 2, dpi: 192 },
  { name: 'wide.png', width: 32, height: 16, block: 4 },
  { name: 'large.png', width: 128, height: 128, block: 16 },
  { name: 'veil.png', width: 4, height: 4, block: 1, alphas: [40, 128, 200, 255] },
  { name: 'holes.png', width: 16, height: 16, block: 4, alphas: [0, 255, 255] },
];

/** Each is a pattern of randomly coloured squares. */
export async function writeImages(folder) {
  for (const { name, width, height, block, dpi = 96, alphas } of IMAGES) {
    const pixels = Array.from({ length: width * height }, (_, at) => {
      const dice = new Dice([name, Math.floor((at % width) / block), Math.floor(at / width / block)]);
      return [...dice.numbers(3, 0, 255), ...(alphas ? [dice.pick(...alphas)] : [])];
    });
    await sharp(Uint8Array.from(pixels.flat()), { raw: { width, height, channels: alphas ? 4 : 3 } })
      .withDensity(dpi)
      .toFile(join(folder, name));
  }
}
