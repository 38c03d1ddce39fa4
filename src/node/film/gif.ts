// Encoders of animated GIFs hold every frame until the end. So each frame is encoded as a GIF of its
// own, with its own palette, and its image block is lifted into the stream.
import { InputError } from '../../diagnostics/index.js';
import type { PixelBox, Pixels } from '../../render/frame/frame.js';
import { hasOpaqueBackground } from '../../pipeline/draw-options.js';
import { encodePicture, GIF_ENDING } from '../images/encode.js';
import type { Frames } from './frames.js';
import { AHEAD, convertAhead, bufferRing } from './look-ahead.js';

const EXTENSION = 0x21;
const GRAPHIC_CONTROL = 0xf9;
const IMAGE = 0x2c;
const HAS_PALETTE = 0x80;
const PALETTE_BITS = 0x07;
const HAS_TRANSPARENCY = 0x01;
const KEEP_FRAME = 1 << 2;
const CLEAR_FRAME = 2 << 2;
const LOOP_FOREVER = [EXTENSION, 0xff, 11, ...Buffer.from('NETSCAPE2.0'), 3, 1, 0, 0, 0];
/** The shortest frame, in hundredths of a second. Browsers show anything shorter for a tenth of a second. */
const SHORTEST_DELAY = 2;

/** The bytes of a looping GIF, frame by frame. */
export async function* gifStream(
  pictures: AsyncIterable<Pixels>,
  frames: Frames,
): AsyncGenerator<Uint8Array> {
  if (frames.fps > 100 / SHORTEST_DELAY) {
    throw new InputError(`a GIF cannot play ${frames.fps} frames a second`, {
      wayOut: 'Use 50 or fewer, or write MP4 or WebM.',
    });
  }
  const opaque = hasOpaqueBackground(frames.options);
  const scratch = bufferRing(AHEAD);
  let previous: Pixels | undefined;
  let [number, elapsed] = [0, 0];
  yield* convertAhead(pictures, async (picture) => {
    const { width, height } = picture;
    const header = previous
      ? []
      : [...Buffer.from('GIF89a'), ...words(width, height), 0x70, 0, 0, ...LOOP_FOREVER];
    const box =
      previous && opaque ? changedBox(previous, picture) : { left: 0, top: 0, right: width, bottom: height };
    // Rounding each frame's end, not its length, keeps the total exact.
    const delay = Math.max(
      SHORTEST_DELAY,
      Math.round((100 * frames.duration * ++number) / frames.count) - elapsed,
    );
    elapsed += delay;
    previous = picture;
    const still = await encodePicture(crop(picture, box, scratch(picture.data.length)), 'gif');
    return Buffer.concat([
      Uint8Array.from(header),
      ...frameBlocks(still, box, delay, opaque ? KEEP_FRAME : CLEAR_FRAME),
    ]);
  });
  yield GIF_ENDING;
}

function words(...values: number[]): number[] {
  return values.flatMap((value) => [value & 255, value >> 8]);
}

/** The box around the pixels that differ. It has at least one pixel, as a frame cannot be empty. */
function changedBox(before: Pixels, after: Pixels): PixelBox {
  const { width, height } = after;
  const [old, now] = [before, after].map(
    ({ data }) => new Int32Array(data.buffer, data.byteOffset, width * height),
  );
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (old[i] === now[i]) continue;
      left = Math.min(left, x);
      right = Math.max(right, x + 1);
      top = Math.min(top, y);
      bottom = y + 1;
    }
  }
  return bottom ? { left, top, right, bottom } : { left: 0, top: 0, right: 1, bottom: 1 };
}

function crop(pixels: Pixels, { left, top, right, bottom }: PixelBox, into: Uint8Array): Pixels {
  const [width, height] = [right - left, bottom - top];
  const data = into.subarray(0, 4 * width * height);
  for (let y = 0; y < height; y++) {
    const start = 4 * ((top + y) * pixels.width + left);
    data.set(pixels.data.subarray(start, start + 4 * width), 4 * width * y);
  }
  return { width, height, data };
}

/** The blocks of one frame, from a GIF of that frame alone. The global palette becomes the frame's local palette. */
function frameBlocks(still: Buffer, box: PixelBox, delay: number, disposal: number): Uint8Array[] {
  const paletteBits = still[10] & PALETTE_BITS;
  const palette = still.subarray(13, 13 + 3 * (2 << paletteBits));
  let at = 13 + palette.length;
  let [transparency, clearIndex] = [0, 0];
  for (; still[at] === EXTENSION; at++) {
    if (still[at + 1] === GRAPHIC_CONTROL)
      [transparency, clearIndex] = [still[at + 3] & HAS_TRANSPARENCY, still[at + 6]];
    for (at += 2; still[at];) at += still[at] + 1;
  }
  const control = [EXTENSION, GRAPHIC_CONTROL, 4, disposal | transparency, ...words(delay), clearIndex, 0];
  const place = words(box.left, box.top, box.right - box.left, box.bottom - box.top);
  const heading = Uint8Array.of(...control, IMAGE, ...place, HAS_PALETTE | paletteBits);
  return [heading, palette, still.subarray(at + 10, -GIF_ENDING.length)];
}
