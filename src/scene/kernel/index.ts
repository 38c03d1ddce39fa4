// The loops that measure a mesh's extent, in AssemblyScript. ../kernel.ts types these exports.

/** Sets the byte of each vertex that these indices name. */
export function markVertices(indices: usize, count: i32, marks: usize): void {
  for (const end = indices + 4 * count; indices < end; indices += 4) store<u8>(marks + load<u32>(indices), 1);
}

/** Writes a bounding box for each run of points: the minimum x, y and z, and then the maximum. */
export function encloseRuns(points: usize, count: i32, run: i32, boxes: usize): void {
  for (const end = points + 24 * count; points < end; boxes += 48) {
    let minXY = f64x2.splat(Infinity);
    let maxXY = f64x2.splat(-Infinity);
    let minZ = Infinity;
    let maxZ = -Infinity;
    for (const runEnd = min(points + 24 * run, end); points < runEnd; points += 24) {
      minXY = f64x2.min(minXY, v128.load(points));
      maxXY = f64x2.max(maxXY, v128.load(points));
      minZ = min(minZ, load<f64>(points, 16));
      maxZ = max(maxZ, load<f64>(points, 16));
    }
    v128.store(boxes, minXY);
    store<f64>(boxes, minZ, 16);
    v128.store(boxes, maxXY, 24);
    store<f64>(boxes, maxZ, 40);
  }
}

/** Clears the byte of each point that is not finite. */
export function unmarkInfinite(points: usize, count: i32, marks: usize): void {
  for (const end = marks + count; marks < end; marks++, points += 24)
    if (!isFinite(load<f64>(points) + load<f64>(points, 8) + load<f64>(points, 16))) store<u8>(marks, 0);
}
