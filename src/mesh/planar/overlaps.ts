import Flatbush from 'flatbush';

/** Up to this many boxes, testing every pair is quicker than building an index. */
const FEW = 128;

/** Builds an R-tree. `boxes` has the left, bottom, right and top of each box, and must not be empty. */
export function indexBoxes(boxes: readonly number[]): Flatbush {
  const index = new Flatbush(boxes.length / 4);
  for (let at = 0; at < boxes.length; at += 4)
    index.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
  index.finish();
  return index;
}

/** Visits each pair of boxes that overlap or touch, once, with the lower number first. */
export function forEachOverlap(
  boxes: readonly number[],
  visit: (first: number, second: number) => void,
): void {
  const count = boxes.length / 4;
  const index = count > FEW ? indexBoxes(boxes) : undefined;
  for (let i = 0; i < count; i++) {
    const left = boxes[4 * i];
    const bottom = boxes[4 * i + 1];
    const right = boxes[4 * i + 2];
    const top = boxes[4 * i + 3];
    if (index) {
      for (const j of index.search(left, bottom, right, top)) if (j > i) visit(i, j);
      continue;
    }
    for (let at = 4 * i + 4; at < boxes.length; at += 4) {
      const gapX = Math.max(boxes[at] - right, left - boxes[at + 2]);
      if (Math.max(gapX, boxes[at + 1] - top, bottom - boxes[at + 3]) <= 0) visit(i, at >> 2);
    }
  }
}
