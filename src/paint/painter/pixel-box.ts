import { type Matrix, Point, Rect } from '../../math/index.js';
import type { PixelBox } from '../pixels.js';
import type { PartialEdge } from './display-list.js';

/** True if the matrix keeps a rectangle's sides horizontal and vertical. */
export function isAxisAligned({ m11, m12, m21, m22 }: Matrix): boolean {
  const isZero = (part: number) => Math.abs(part) < 1e-9;
  return (isZero(m12) && isZero(m21)) || (isZero(m11) && isZero(m22));
}

/** Every pixel that the rectangle touches. */
export function boxAround({ x, y, right, bottom }: Rect): PixelBox {
  return { left: Math.floor(x), top: Math.floor(y), right: Math.ceil(right), bottom: Math.ceil(bottom) };
}

/** WPF's rasteriser works in sixteenths of a pixel. */
function toFixedPoint(coordinate: number): number {
  return Math.round(coordinate * 16) / 16;
}

/** The corners of a transformed rectangle, as WPF's rasteriser rounds them. */
export function cornersOf({ x, y, right, bottom }: Rect, matrix: Matrix): Point[] {
  return [new Point(x, y), new Point(right, y), new Point(right, bottom), new Point(x, bottom)]
    .map((corner) => matrix.transform(corner))
    .map((corner) => new Point(toFixedPoint(corner.x), toFixedPoint(corner.y)));
}

/** Snaps each edge to a grid of `steps` samples along a pixel's side, rounding as WPF's rasteriser does. */
export function snapEdges(rect: Rect, steps = 1): Rect {
  const snap = (edge: number) => Math.ceil(toFixedPoint(edge) * steps - (steps === 1 ? 0.5 : 0)) / steps;
  return Rect.fromEdges(snap(rect.x), snap(rect.y), snap(rect.right), snap(rect.bottom));
}

/** The strips of pixels that a rectangle's edges run through. */
export function partialEdgesOf(rect: Rect): PartialEdge[] {
  const box = boxAround(rect);
  const { left, top, right, bottom } = box;
  return [
    { box: { ...box, right: left + 1 }, coverage: left + 1 - rect.x },
    { box: { ...box, bottom: top + 1 }, coverage: top + 1 - rect.y },
    { box: { ...box, left: right - 1 }, coverage: rect.right - right + 1 },
    { box: { ...box, top: bottom - 1 }, coverage: rect.bottom - bottom + 1 },
  ].filter(({ coverage }) => coverage < 1);
}

/** The number of pixels in a box. */
export function areaOf({ left, top, right, bottom }: PixelBox): number {
  return (right - left) * (bottom - top);
}

/** False for an empty box. */
export function hasPixels({ left, top, right, bottom }: PixelBox): boolean {
  return right > left && bottom > top;
}

/** The pixels that lie in both boxes. The result may be empty. */
export function intersectBoxes(a: PixelBox, b: PixelBox): PixelBox {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** The smallest box that holds the box of each item. */
export function boxAroundAll(things: readonly { readonly box: PixelBox }[]): PixelBox {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { box } of things) {
    left = Math.min(left, box.left);
    top = Math.min(top, box.top);
    right = Math.max(right, box.right);
    bottom = Math.max(bottom, box.bottom);
  }
  return { left, top, right, bottom };
}

/** A box of pixels as a Rect. */
export function rectOfBox({ left, top, right, bottom }: PixelBox): Rect {
  return Rect.fromEdges(left, top, right, bottom);
}
