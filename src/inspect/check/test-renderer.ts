import { prepareFrame } from '../../render/frame/draw.js';
import type { Backend, Frame } from '../../render/frame/frame.js';
import { MATRIX_SIZE, PAINT_WIDTH, WRITE_DEPTH } from '../../render/frame/layout.js';
import { frameOf, type FrameView, type Pass } from '../../render/frame/passes.js';
import { movedProjection } from '../../render/frame/projection.js';
import { plainPaint, withoutColors } from '../passes.js';
import type { Side } from '../snapshot.js';

/** The longer side of the images from which most rules read what is in view. */
export const TEST_IMAGE_SIZE = 256;
/** Fewer pixels than this can come from edges and rounding, and prove nothing. */
export const MIN_PIXELS = 6;
/** The bits of a pixel that are set if it has a noticeable colour, and a noticeable alpha. */
export const [COLOR_BITS, ALPHA_BITS] = [0x00fcfcfc, 0xfc000000];

/** One word for each pixel. It holds RGBA bytes or, in an ID buffer, a side's index plus one. */
export type TestImage = Uint32Array;

/** `pushed` is a depth bias: the pass is moved away from the camera by that fraction of its distance. */
export interface TestPass extends Pass {
  readonly pushed?: number;
}

/** Allocating a paint for each of thousands of sides would cost more than drawing them, so the first ones are cached. */
const idPaints: Float32Array[] = [];
const MAX_CACHED = 1 << 16;

function idPaint(index: number): Float32Array {
  if (index in idPaints) return idPaints[index];
  const id = index + 1;
  const paint = plainPaint([(id & 255) / 255, ((id >> 8) & 255) / 255, (id >> 16) / 255, 1]);
  paint[PAINT_WIDTH] = 1;
  if (index < MAX_CACHED) idPaints[index] = paint;
  return paint;
}

/** Draws chosen passes with a viewport's camera and lights, into an image no larger than a given size. */
export class TestRenderer {
  readonly width: number;
  readonly height: number;
  readonly scale: number;

  constructor(
    private readonly backend: Backend,
    private readonly base: FrameView,
    maxSize: number,
    /** How far the models reach from the camera. An orthographic view needs it for the depth bias. */
    private readonly reach = 0,
  ) {
    const { left, top, right, bottom } = base.clip;
    const scale = (this.scale = Math.min(1, maxSize / Math.max(right - left, bottom - top)));
    [this.width, this.height] = [right - left, bottom - top].map((side) => Math.ceil(side * scale));
  }

  /** Draws onto transparent pixels. A projection in `changes` is given for the real picture, and is scaled here. */
  draw(passes: readonly TestPass[], changes: Partial<Frame> = {}): Promise<TestImage> {
    // The shadows of a few chosen passes would not be those of the picture.
    const lighting = this.base.lighting && { ...this.base.lighting, castShadows: false };
    const frame = frameOf(
      { ...this.base, lighting, multisampled: false, transparency: 'wpf', ...changes },
      passes,
    );
    passes.forEach(({ pushed }, index) => pushed && this.push(frame.matrices, MATRIX_SIZE * index, pushed));
    return this.drawFrame(frame);
  }

  /** Draws a whole Frame onto transparent pixels, scaled to this renderer's size. */
  async drawFrame(frame: Frame): Promise<TestImage> {
    const { width, height, scale } = this;
    const { left, top } = this.base.clip;
    const projection = movedProjection(frame.projection, scale, -scale * left, -scale * top);
    const scaled = { ...frame, projection, clip: { left: 0, top: 0, right: width, bottom: height } };
    const data = new Uint8Array(4 * width * height);
    await this.backend.draw(await prepareFrame(scaled, this.backend), { width, height, data });
    return new Uint32Array(data.buffer);
  }

  /** Draws an ID buffer, which says which side is at each pixel. The passes come from `idPassOf`. */
  async drawIds(idPasses: readonly TestPass[], changes?: Partial<Frame>): Promise<TestImage> {
    const image = await this.draw(idPasses, changes);
    for (let at = 0; at < image.length; at++) image[at] &= 0xffffff;
    return image;
  }

  private push(matrices: Float32Array, start: number, share: number): void {
    const { projection } = this.base;
    if (projection[11] === 0) matrices[start + 14] += Math.sign(projection[10]) * share * this.reach;
    else for (let at = 0; at < 16; at++) if (at % 4 < 3) matrices[start + at] *= 1 + share;
  }
}

/** A pass that draws a side in the colour that encodes its index. */
export function idPassOf(
  { mesh, matrix, index, flags }: Side,
  pushed = 0,
  depth: number = WRITE_DEPTH,
): TestPass {
  return { mesh: withoutColors(mesh), matrix, paint: idPaint(index), flags: flags | depth, pushed };
}

/** Whether two pixels differ by more than `tolerance` in any byte. */
export function differ(first: number, second: number, tolerance: number): boolean {
  return [0, 8, 16, 24].some(
    (shift) => Math.abs(((first >>> shift) & 255) - ((second >>> shift) & 255)) > tolerance,
  );
}

/** How many pixels each side has in an ID buffer, among the pixels that `counts` accepts. */
export function countPixels(
  map: TestImage,
  sides: readonly Side[],
  counts?: (pixel: number) => boolean,
): Uint32Array {
  const pixels = new Uint32Array(sides.length);
  for (let at = 0; at < map.length; at++) if (map[at] && (!counts || counts(at))) pixels[map[at] - 1]++;
  return pixels;
}
