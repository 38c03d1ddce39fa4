/** The projection that puts the picture's x, y at scale * x + dx, scale * y + dy. */
export function movedProjection(
  projection: Float32Array,
  scale: number,
  dx: number,
  dy: number,
): Float32Array {
  return projection.map((value, at) =>
    at % 4 < 2 ? scale * value + (at % 4 ? dy : dx) * projection[at | 3] : value,
  );
}
