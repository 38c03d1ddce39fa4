/** Math.atan2 for y > 0, to a thousandth, which is ample for a weight. It is exact at each multiple of 45 degrees. */
// @inline
function angleOf(y: f64, x: f64): f64 {
  const t = (abs(x) - y) / (abs(x) + y);
  const offSquare = Math.PI / 4 + t * (Math.PI / 4 + (1 - t * t) * (0.2095 - 0.0775 * t * t));
  return Math.PI / 2 - copysign(offSquare, x);
}

/** Adds a weighted normal to a sum, and tells whether it strays from the mean of those before it. */
// @inline
function strays(sum: usize, weight: f64, x: f64, y: f64, z: f64, leastSquaredCosine: f64): bool {
  const sumX = load<f64>(sum);
  const sumY = load<f64>(sum, 8);
  const sumZ = load<f64>(sum, 16);
  store<f64>(sum, sumX + weight * x);
  store<f64>(sum, sumY + weight * y, 8);
  store<f64>(sum, sumZ + weight * z, 16);
  const dot = sumX * x + sumY * y + sumZ * z;
  return dot * abs(dot) < leastSquaredCosine * (sumX * sumX + sumY * sumY + sumZ * sumZ);
}

/** Adds each triangle's normal, by its angle at each corner, to the sum of that corner's group. */
export function addFaceNormals(
  positions: usize,
  places: usize,
  groups: usize,
  corners: usize,
  sums: usize,
  uneven: usize,
  leastSquaredCosine: f64,
): void {
  for (let face: usize = 0; face < 4 * corners; face += 12) {
    const a = positions + 24 * load<u32>(places + face);
    const b = positions + 24 * load<u32>(places + face, 4);
    const c = positions + 24 * load<u32>(places + face, 8);
    const first = load<u32>(groups + face);
    const second = load<u32>(groups + face, 4);
    const third = load<u32>(groups + face, 8);
    const ux = load<f64>(b) - load<f64>(a);
    const uy = load<f64>(b, 8) - load<f64>(a, 8);
    const uz = load<f64>(b, 16) - load<f64>(a, 16);
    const vx = load<f64>(c) - load<f64>(a);
    const vy = load<f64>(c, 8) - load<f64>(a, 8);
    const vz = load<f64>(c, 16) - load<f64>(a, 16);
    let x = uy * vz - uz * vy;
    let y = uz * vx - ux * vz;
    let z = ux * vy - uy * vx;
    const area = sqrt(x * x + y * y + z * z);
    const scale = 1 / area;
    if (!(scale > 0 && scale < Infinity)) {
      store<u8>(uneven + first, 1);
      store<u8>(uneven + second, 1);
      store<u8>(uneven + third, 1);
      continue;
    }
    x *= scale;
    y *= scale;
    z *= scale;
    const dot = ux * vx + uy * vy + uz * vz;
    const atA = angleOf(area, dot);
    const atB = angleOf(area, ux * ux + uy * uy + uz * uz - dot);
    if (strays(sums + 24 * first, atA, x, y, z, leastSquaredCosine)) store<u8>(uneven + first, 1);
    if (strays(sums + 24 * second, atB, x, y, z, leastSquaredCosine)) store<u8>(uneven + second, 1);
    if (strays(sums + 24 * third, Math.PI - atA - atB, x, y, z, leastSquaredCosine))
      store<u8>(uneven + third, 1);
  }
}

/** Writes vectors of doubles as unit vectors of 32-bit floats, or as zeros. */
export function narrowToUnits(vectors: usize, count: usize, units: usize): void {
  for (const end = vectors + 24 * count; vectors < end; vectors += 24, units += 12) {
    const x = load<f64>(vectors);
    const y = load<f64>(vectors, 8);
    const z = load<f64>(vectors, 16);
    const length = sqrt(x * x + y * y + z * z);
    const scale = length > 0 ? 1 / length : 1;
    store<f32>(units, <f32>(x * scale));
    store<f32>(units, <f32>(y * scale), 4);
    store<f32>(units, <f32>(z * scale), 8);
  }
}
