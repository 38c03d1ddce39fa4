/** A ragged coast of so many points: waves upon waves, down to a few points each. */
export function coast(points, seed) {
  const ring = new Float64Array(2 * points);
  for (let i = 0; i < points; i++) {
    const angle = (2 * Math.PI * i) / points;
    let radius = 1;
    for (let waves = 3; waves < points / 4; waves *= 3)
      radius += (0.5 / waves) * Math.sin(waves * (angle + seed));
    ring[2 * i] = radius * Math.cos(angle);
    ring[2 * i + 1] = radius * Math.sin(angle);
  }
  return ring;
}
