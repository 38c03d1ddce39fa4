import type { Backend, Frame } from '../../render/frame/frame.js';
import { MATRIX_SIZE, PAINT_WIDTH, WRITE_DEPTH } from '../../render/frame/layout.js';
import { movedProjection } from '../../paint/painter/moved-projection.js';
import { frameOf, type FrameView, type Pass, plainPaint, withoutColors } from '../passes.js';
import type { Side } from '../snapshot.js';

/** One word for each pixel: RGBA bytes, or in a map of sides a side's index plus one. */
export type TestImage = Uint32Array;

/** A pass that may be drawn farther off than it is, by a share of its distance. */
export interface TestPass extends Pass {
  readonly pushed?: number;
}

/** Allocating a paint for each of thousands of sides would cost more than drawing them, so the first are kept. */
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

/** Draws small pictures of a viewport, from which the rules read what is in view. */
export class TestRenderer {
  readonly width: number;
  readonly height: number;

  constructor(
    private readonly backend: Backend,
    private readonly base: FrameView,
    /** How far the models reach from the camera. */
    private readonly reach: number,
    readonly scale: number,
  ) {
    const { left, top, right, bottom } = base.clip;
    [this.width, this.height] = [right - left, bottom - top].map((side) => Math.ceil(side * scale));
  }

  /** Onto clear pixels. A changed projection is one for the whole picture. */
  async draw(passes: readonly TestPass[], changes: Partial<Frame> = {}): Promise<TestImage> {
    const { base, width, height, scale } = this;
    const { left, top } = base.clip;
    const projection = movedProjection(
      changes.projection ?? base.projection,
      scale,
      -scale * left,
      -scale * top,
    );
    const clip = { left: 0, top: 0, right: width, bottom: height };
    const frame = frameOf(
      { ...base, multisampled: false, transparency: 'wpf', ...changes, projection, clip },
      passes,
    );
    passes.forEach(({ pushed }, index) => pushed && this.push(frame.matrices, MATRIX_SIZE * index, pushed));
    const data = new Uint8Array(4 * width * height);
    await this.backend.draw(frame, { width, height, data });
    return new Uint32Array(data.buffer);
  }

  /** Which side is at each pixel, given each one's `idPassOf`. */
  async drawIds(markers: readonly TestPass[], changes?: Partial<Frame>): Promise<TestImage> {
    const image = await this.draw(markers, changes);
    for (let at = 0; at < image.length; at++) image[at] &= 0xffffff;
    return image;
  }

  private push(matrices: Float32Array, start: number, share: number): void {
    const { projection } = this.base;
    if (projection[11] === 0) matrices[start + 14] += Math.sign(projection[10]) * share * this.reach;
    else for (let at = 0; at < 16; at++) if (at % 4 < 3) matrices[start + at] *= 1 + share;
  }
}

/** A side in the colour that stands for it. */
export function idPassOf(
  { mesh, matrix, index, flags }: Side,
  pushed = 0,
  depth: number = WRITE_DEPTH,
): TestPass {
  return { mesh: withoutColors(mesh), matrix, paint: idPaint(index), flags: flags | depth, pushed };
}

/** How many pixels each side has in a map, by its index, among the pixels that `counts` accepts. */
export function countPixels(
  map: TestImage,
  sides: readonly Side[],
  counts?: (pixel: number) => boolean,
): Uint32Array {
  const pixels = new Uint32Array(sides.length);
  for (let at = 0; at < map.length; at++) if (map[at] && (!counts || counts(at))) pixels[map[at] - 1]++;
  return pixels;
}
