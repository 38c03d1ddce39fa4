import { extentKernel } from './kernel.js';
import type { StoredNumbers } from '../properties/number-collections.js';

/** The count of numbers in a run of points. Vertices that are listed together mostly lie together. */
const RUN = 3 * 64;

/**
 * Points with a bounding box around each run of them, which lets a search for the farthest point skip nearly all the
 * runs.
 */
export class PointCloud {
  /** For each run, the minimum x, y and z, and then the maximum. */
  private readonly boxes: Float64Array | undefined;

  constructor(readonly points: StoredNumbers) {
    if (points.length > 2 * RUN) this.boxes = boxesOf(points);
  }

  /** Returns the offset in `points` of the point that lies farthest along a direction. */
  farthest(x: number, y: number, z: number): number {
    const { points, boxes } = this;
    if (!boxes) return farthestIn(points, 0, points.length, 0, x, y, z);
    const reaches = new Float64Array(boxes.length / 6);
    let likeliest = 0;
    for (let run = 0, at = 0; run < reaches.length; run++, at += 6) {
      reaches[run] =
        boxes[x < 0 ? at : at + 3] * x +
        boxes[y < 0 ? at + 1 : at + 4] * y +
        boxes[z < 0 ? at + 2 : at + 5] * z;
      if (reaches[run] > reaches[likeliest]) likeliest = run;
    }
    let best = farthestIn(points, likeliest * RUN, RUN, 0, x, y, z);
    for (let run = 0; run < reaches.length; run++) {
      if (reaches[run] > points[best] * x + points[best + 1] * y + points[best + 2] * z)
        best = farthestIn(points, run * RUN, RUN, best, x, y, z);
    }
    return best;
  }
}

function boxesOf(points: StoredNumbers): Float64Array {
  return extentKernel.run((kernel, memory) => {
    const count = Math.ceil(points.length / RUN);
    const boxes = memory.allocate(48 * count);
    memory.inBlocks(Float64Array, points, 32 * RUN, (block, length, start) =>
      kernel.encloseRuns(block, length / 3, RUN / 3, boxes + (48 * start) / RUN),
    );
    return memory.view(Float64Array, boxes, 6 * count).slice();
  });
}

/** Returns the offset of the farthest point along a direction, among a range of points and the best point so far. */
function farthestIn(
  points: StoredNumbers,
  start: number,
  length: number,
  best: number,
  x: number,
  y: number,
  z: number,
): number {
  let reach = points[best] * x + points[best + 1] * y + points[best + 2] * z;
  for (let at = start, end = Math.min(start + length, points.length); at < end; at += 3) {
    const distance = points[at] * x + points[at + 1] * y + points[at + 2] * z;
    if (distance <= reach) continue;
    reach = distance;
    best = at;
  }
  return best;
}
