/** The projection with w - z in place of z, which gives distant surfaces the precision of small floats. */
export function reverseDepth(projection: Float32Array): Float32Array {
  return projection.map((value, index) => (index % 4 === 2 ? projection[index + 1] - value : value));
}
