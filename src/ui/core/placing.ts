import { Matrix, type Rect, type Size } from '../../math/index.js';
import { isAxisAligned } from '../../paint/painter/pixel-box.js';
import { isLess, rectOf, sizeOf } from './layout-values.js';
import type { LayoutClip } from './ui-element.js';

/**
 * Returns an element's minimum and maximum length along one side. As in WPF, MinWidth overrides MaxWidth, which
 * overrides Width.
 */
export function sideLimits(length: number, least: number, greatest: number): [number, number] {
  if (Number.isNaN(length)) return [least, Math.max(least, greatest)];
  const fixed = Math.max(least, Math.min(length, greatest));
  return [fixed, fixed];
}

/** Returns the offset of content of that length when it is aligned within `room`. */
export function alignedOffset(alignment: string, room: number, length: number): number {
  if (alignment === 'Center' || (alignment === 'Stretch' && length <= room)) return (room - length) / 2;
  return alignment === 'Right' || alignment === 'Bottom' ? room - length : 0;
}

/** The size of the box around a transformed size. */
export function transformedSize(matrix: Matrix, size: Size): Size {
  return matrix.isIdentity ? size : sizeOf(matrix.transformBounds(rectOf(size)));
}

/** Whether `inner` is wider or higher than `outer`. */
export function exceeds(inner: Size, outer: Size): boolean {
  return isLess(outer.width, inner.width) || isLess(outer.height, inner.height);
}

/**
 * Returns the clips to an element's maximum size and to its layout slot. They are merged if possible, so that a shared
 * edge is anti-aliased once.
 */
export function clipsOf(own: Rect | undefined, slot: Rect | undefined, toSlot: Matrix): LayoutClip[] {
  const toLocal = toSlot.inverse ?? Matrix.identity;
  if (slot && isAxisAligned(toLocal)) {
    const rect = toLocal.transformBounds(slot);
    return [{ rect: own?.intersect(rect) ?? rect }];
  }
  return [own && { rect: own }, slot && { rect: slot, toLocal }].filter((clip) => clip !== undefined);
}
