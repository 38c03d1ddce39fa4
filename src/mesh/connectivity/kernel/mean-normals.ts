// Sums at vertices of the face normals that `measureFaces` writes.
import { FACE_BYTES } from '../../kernel/layout';

/** Adds a weighted normal to a sum. Returns true if the normal is too far from the direction that the sum had. */
// @inline
function addAndCompare(sum: usize, weight: f64, x: f64, y: f64, z: f64, leastSquaredCosine: f64): bool {
  const sumX = load<f64>(sum);
  const sumY = load<f64>(sum, 8);
  const sumZ = load<f64>(sum, 16);
  store<f64>(sum, sumX + weight * x);
  store<f64>(sum, sumY + weight * y, 8);
  store<f64>(sum, sumZ + weight * z, 16);
  const dot = sumX * x + sumY * y + sumZ * z;
  return dot * abs(dot) < leastSquaredCosine * (sumX * sumX + sumY * sumY + sumZ * sumZ);
}

/**
 * Adds each triangle's normal to the sums of its corners' groups, weighted by the corner's angle. Sets a group's
 * byte in `mayBeCreased` if its normals disagree.
 */
export function addFaces(
  faces: usize,
  groups: usize,
  count: i32,
  sums: usize,
  mayBeCreased: usize,
  leastSquaredCosine: f64,
): void {
  for (const end = faces + FACE_BYTES * count; faces < end; faces += FACE_BYTES, groups += 12) {
    const first = load<u32>(groups);
    const second = load<u32>(groups, 4);
    const third = load<u32>(groups, 8);
    const x = load<f64>(faces);
    if (isNaN(x)) {
      store<u8>(mayBeCreased + first, 1);
      store<u8>(mayBeCreased + second, 1);
      store<u8>(mayBeCreased + third, 1);
      continue;
    }
    const y = load<f64>(faces, 8);
    const z = load<f64>(faces, 16);
    const atA = load<f64>(faces, 24);
    const atB = load<f64>(faces, 32);
    if (addAndCompare(sums + 24 * first, atA, x, y, z, leastSquaredCosine))
      store<u8>(mayBeCreased + first, 1);
    if (addAndCompare(sums + 24 * second, atB, x, y, z, leastSquaredCosine))
      store<u8>(mayBeCreased + second, 1);
    if (addAndCompare(sums + 24 * third, Math.PI - atA - atB, x, y, z, leastSquaredCosine))
      store<u8>(mayBeCreased + third, 1);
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
