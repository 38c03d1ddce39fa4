// Greedy label placing. The caller offers labels in order of importance, and each takes its first free position.
import { getOrInsert } from '../math/groups.js';
import type { Rect } from '../math/index.js';

/** The side of a grid cell, which is about the size of a short label. */
const CELL = 64;

/** The boxes that are taken in a picture. They are indexed by a uniform grid, because boxes are added between searches. */
export class LabelSpace {
  private readonly cells = new Map<number, Rect[]>();

  /** @param bounds The rectangle that labels must stay inside. */
  constructor(private readonly bounds: Rect) {}

  /** Takes and returns the first box that is inside the bounds and at least `gapX` or `gapY` from every taken box. */
  place(candidates: Iterable<Rect>, gapX = 0, gapY = gapX): Rect | undefined {
    const box = this.find(candidates, gapX, gapY);
    if (box) this.take(box);
    return box;
  }

  /** Like `place`, but leaves the box free, so that a costly test of visibility can come before `take`. */
  find(candidates: Iterable<Rect>, gapX = 0, gapY = gapX): Rect | undefined {
    const { x, y, right, bottom } = this.bounds;
    for (const box of candidates) {
      const isInside = box.x >= x && box.y >= y && box.right <= right && box.bottom <= bottom;
      if (isInside && this.isFree(box.inflate(gapX, gapY))) return box;
    }
    return undefined;
  }

  /** Whether a box overlaps no taken box. Boxes may touch. */
  isFree(box: Rect): boolean {
    const overlaps = (other: Rect) =>
      other.x < box.right && box.x < other.right && other.y < box.bottom && box.y < other.bottom;
    return !this.keysOf(box).some((key) => this.cells.get(key)?.some(overlaps));
  }

  /** Marks a box as taken, such as a label's or a legend's. */
  take(box: Rect): void {
    for (const key of this.keysOf(box)) getOrInsert(this.cells, key, () => []).push(box);
  }

  /** The cells that the part of a box inside the bounds touches. */
  private keysOf(box: Rect): number[] {
    const { x, y, right, bottom, width } = this.bounds;
    const columns = Math.floor(width / CELL) + 1;
    const [left, top] = [Math.max(box.x, x) - x, Math.max(box.y, y) - y];
    const [across, down] = [Math.min(box.right, right) - x, Math.min(box.bottom, bottom) - y];
    const keys: number[] = [];
    for (let row = Math.floor(top / CELL); row * CELL <= down; row++)
      for (let column = Math.floor(left / CELL); column * CELL <= across; column++)
        keys.push(row * columns + column);
    return keys;
  }
}

/** Cuts a long label to about `most` letters. The ellipsis stands at the end, or after the share `head` of the letters. */
export function abridged(text: string, most: number, head = 1): string {
  if (text.length <= most) return text;
  const letters = Array.from(text);
  if (letters.length > most) letters.splice(Math.ceil(head * most), letters.length - most + 1, '…');
  return letters.join('');
}
