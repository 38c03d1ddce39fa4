import type { PixelBox, Pixels } from './frame.js';

/** The part of a box that lies in the target, if any does. */
export function visiblePart(box: PixelBox, target: Omit<Pixels, 'data'>): PixelBox | undefined {
  const left = Math.max(0, box.left);
  const top = Math.max(0, box.top);
  const right = Math.min(target.width, box.right);
  const bottom = Math.min(target.height, box.bottom);
  return left < right && top < bottom ? { left, top, right, bottom } : undefined;
}

/** Whether a box is the whole target. */
export function coversAll(box: PixelBox | undefined, target: Pixels): boolean {
  return box?.left === 0 && box.top === 0 && box.right === target.width && box.bottom === target.height;
}

/**
 * Calls `visit` with each contiguous run of the target's bytes within a box, and the run's offset among the box's
 * bytes.
 */
export function forEachRun(
  target: Pixels,
  box: PixelBox,
  visit: (run: Uint8Array, offset: number) => void,
): void {
  const rowBytes = (box.right - box.left) * 4;
  const rows = rowBytes === target.width * 4 ? box.bottom - box.top : 1;
  for (let y = box.top; y < box.bottom; y += rows) {
    const start = (y * target.width + box.left) * 4;
    visit(target.data.subarray(start, start + rows * rowBytes), (y - box.top) * rowBytes);
  }
}
