/** Sets the byte of each vertex that these indices name. */
export function markVertices(indices: usize, count: i32, marks: usize): void {
  for (const end = indices + 4 * count; indices < end; indices += 4) store<u8>(marks + load<u32>(indices), 1);
}

/** Writes a box for each run of points: the least x, y and z, and then the greatest. */
export function encloseRuns(points: usize, count: i32, run: i32, boxes: usize): void {
  for (const end = points + 24 * count; points < end; boxes += 48) {
    let leastXY = f64x2.splat(Infinity);
    let mostXY = f64x2.splat(-Infinity);
    let leastZ = Infinity;
    let mostZ = -Infinity;
    for (const runEnd = min(points + 24 * run, end); points < runEnd; points += 24) {
      leastXY = f64x2.min(leastXY, v128.load(points));
      mostXY = f64x2.max(mostXY, v128.load(points));
      leastZ = min(leastZ, load<f64>(points, 16));
      mostZ = max(mostZ, load<f64>(points, 16));
    }
    v128.store(boxes, leastXY);
    store<f64>(boxes, leastZ, 16);
    v128.store(boxes, mostXY, 24);
    store<f64>(boxes, mostZ, 40);
  }
}

/** Clears the byte of each point that is not finite. */
export function unmarkInfinite(points: usize, count: i32, marks: usize): void {
  for (const end = marks + count; marks < end; marks++, points += 24)
    if (!isFinite(load<f64>(points) + load<f64>(points, 8) + load<f64>(points, 16))) store<u8>(marks, 0);
}
