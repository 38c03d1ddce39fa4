import earcut from 'earcut';

/** Ear clipping takes quadratic time at worst, so a larger polygon is fanned. */
const MOST_CLIPPED_CORNERS = 10_000;

/** Cuts a polygon, concave or not, into triangles that keep its winding. Gives places in `vertices`, in threes. */
export function cutPolygon(positions: ArrayLike<number>, vertices: readonly number[]): readonly number[] {
  const count = vertices.length;
  const fan: number[] = [];
  for (let i = 2; i < count; i++) fan.push(0, i - 1, i);
  if (count <= 3 || count > MOST_CLIPPED_CORNERS) return fan;

  const at = (corner: number, axis: number): number =>
    positions[3 * vertices[corner] + (axis % 3)] - positions[3 * vertices[0] + (axis % 3)];
  const area = (corner: number, axis: number): number =>
    at(corner - 1, axis + 1) * at(corner, axis + 2) - at(corner - 1, axis + 2) * at(corner, axis + 1);
  // It is flattened along the axis from which it looks largest.
  let [axis, largest] = [0, 0];
  for (let tried = 0; tried < 3; tried++) {
    let sum = 0;
    for (let corner = 2; corner < count; corner++) sum += area(corner, tried);
    if (Math.abs(sum) > Math.abs(largest)) [axis, largest] = [tried, sum];
  }
  if (vertices.every((_, corner) => corner < 2 || area(corner, axis) * largest >= 0)) return fan;
  const flat = vertices.flatMap((_, corner) => [
    Math.sign(largest) * at(corner, axis + 1),
    at(corner, axis + 2),
  ]);
  return earcut(flat);
}
