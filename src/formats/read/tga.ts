import { decodeTga } from '@lunapaint/tga-codec';
import type { Bitmap } from '../../paint/brushes/index.js';
import { describeDamage } from '../../diagnostics/damage.js';
import { InputError } from '../../diagnostics/index.js';
import { checkFileLimit, type Limits } from '../../diagnostics/limits.js';

const [HEADER, WIDTH, HEIGHT] = [18, 12, 14];

/** Neither WPF nor browsers read TGA, but older models' textures are often in it. */
export async function readTga(bytes: Uint8Array, name: string, limits: Limits): Promise<Bitmap> {
  try {
    // The library assumes that the bytes fill their whole buffer, so they are copied.
    const own = new Uint8Array(bytes);
    const header = new DataView(own.buffer, 0, HEADER);
    const side = Math.max(header.getUint16(WIDTH, true), header.getUint16(HEIGHT, true));
    checkFileLimit(limits, 'pictureSide', side, name);
    const { image } = await decodeTga(own, { detectAmbiguousAlphaChannel: true });
    if (image.data.length === 0) throw new Error('it has no pixels');
    return image;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read ${name} as an image: ${describeDamage(error)}`, {
      wayOut: 'Save it again, as TGA or PNG.',
    });
  }
}
