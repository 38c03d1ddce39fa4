// Finds where the surfaces that the camera sees are, so that shadow maps spend their texels only there.
import { Matrix3D, Point3D } from '../../../math/index.js';
import { drawDepth } from '../../frame/depth.js';
import { movedProjection } from '../../frame/projection.js';
import { type Backend, type Frame, reverseDepth } from '../../frame/frame.js';

/** The longer side of the depth image, at most. */
const MAX_PIXELS = 768;
/** The depth image is summarised in square cells of this many pixels. */
const CELL = 16;
/** A shadow map's texel is this share of the picture's mean side, so shadows look alike at any resolution. */
const TEXEL_SHARE = 1 / 500;
/** A small picture needs no texels finer than this, in pixels. */
const FINEST_TEXEL = 0.6;

/** A visible point in view space. */
export interface Receiver {
  readonly point: Point3D;
  /** The point stands for the surfaces within this distance. */
  readonly radius: number;
  /** The width that a shadow map's texel should have there. */
  readonly texel: number;
}

/** The nearest and the farthest visible point in each cell of the picture that the Frame's passes cover. */
export async function findReceivers(
  frame: Frame,
  backend: Backend,
  signal?: AbortSignal,
): Promise<[Receiver, Receiver][]> {
  const { left, top, right, bottom } = frame.clip;
  const scale = Math.min(1, MAX_PIXELS / Math.max(right - left, bottom - top));
  const [width, height] = [right - left, bottom - top].map((side) => Math.ceil(side * scale));
  const projection = movedProjection(frame.projection, scale, -scale * left, -scale * top);
  const toView = Matrix3D.from(reverseDepth(projection)).inverse;
  if (frame.passes.length === 0 || !(width * height > 0) || !toView) return [];
  const clip = { left: 0, top: 0, right: width, bottom: height };
  const { depths } = await drawDepth(backend, { ...frame, projection, clip }, width, height, signal);

  const texelPixels = Math.max(FINEST_TEXEL * scale, TEXEL_SHARE * Math.sqrt(width * height));
  const receiverAt = (x: number, y: number, depth: number): Receiver => {
    const point = toView.transform(new Point3D(x, y, depth));
    const pixel = toView.transform(new Point3D(x + 1, y, depth)).subtract(point).length;
    return { point, radius: 1.25 * CELL * pixel, texel: texelPixels * pixel };
  };
  const cells: [Receiver, Receiver][] = [];
  for (let y = 0; y < height; y += CELL) {
    for (let x = 0; x < width; x += CELL) {
      const [near, far] = depthRange(
        depths,
        width,
        x,
        y,
        Math.min(x + CELL, width),
        Math.min(y + CELL, height),
      );
      if (near === 0) continue;
      cells.push([receiverAt(x + CELL / 2, y + CELL / 2, near), receiverAt(x + CELL / 2, y + CELL / 2, far)]);
    }
  }
  return cells.filter((ends) => ends.every(({ texel }) => texel > 0 && texel < Infinity));
}

/** The greatest and the least depth in a box, leaving out empty pixels. */
function depthRange(
  depths: Float32Array,
  width: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): number[] {
  let near = 0;
  let far = 1;
  for (let y = top; y < bottom; y++) {
    for (let at = y * width + left; at < y * width + right; at++) {
      const depth = depths[at];
      if (depth > near) near = depth;
      if (depth < far && depth > 0) far = depth;
    }
  }
  return [near, far];
}
