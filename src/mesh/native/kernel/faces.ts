// Each vector here holds one number of two triangles.
import { FACE_BYTES } from '../layout';

// @inline
function both(value: f64): v128 {
  return f64x2.splat(value);
}

/** Math.atan2 for y > 0, to a thousandth, which is ample for a weight. It is exact at each multiple of 45 degrees. */
// @inline
function angleOf(y: v128, x: v128): v128 {
  const t = f64x2.div(f64x2.sub(f64x2.abs(x), y), f64x2.add(f64x2.abs(x), y));
  const square = f64x2.mul(t, t);
  const bend = f64x2.mul(
    f64x2.sub(both(1), square),
    f64x2.sub(both(0.2095), f64x2.mul(both(0.0775), square)),
  );
  const offSquare = f64x2.add(both(Math.PI / 4), f64x2.mul(t, f64x2.add(both(Math.PI / 4), bend)));
  return f64x2.sub(both(Math.PI / 2), v128.bitselect(x, offSquare, both(-0.0)));
}

// @inline
function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(ax, bx), f64x2.mul(ay, by)), f64x2.mul(az, bz));
}

/** One part of a cross product. */
// @inline
function across(a: v128, b: v128, c: v128, d: v128): v128 {
  return f64x2.sub(f64x2.mul(a, b), f64x2.mul(c, d));
}

// @inline
function firsts(a: v128, b: v128): v128 {
  return i64x2.shuffle(a, b, 0, 2);
}

// @inline
function seconds(a: v128, b: v128): v128 {
  return i64x2.shuffle(a, b, 1, 3);
}

/** From one vertex to another: x and y, or 16 bytes on, z. */
// @inline
function step(from: usize, to: usize, offset: usize): v128 {
  return f64x2.sub(v128.load(to + offset), v128.load(from + offset));
}

/** Writes a face for each triangle, and may write one more. One with no area gets NaN in its normal. */
export function measureFaces(positions: usize, corners: usize, count: i32, faces: usize): void {
  const last = corners + 12 * (count - 1);
  for (const end = faces + FACE_BYTES * count; faces < end; faces += 2 * FACE_BYTES, corners += 24) {
    const next = min(corners + 12, last);
    const a = positions + 24 * load<u32>(corners);
    const b = positions + 24 * load<u32>(corners, 4);
    const c = positions + 24 * load<u32>(corners, 8);
    const nextA = positions + 24 * load<u32>(next);
    const nextB = positions + 24 * load<u32>(next, 4);
    const nextC = positions + 24 * load<u32>(next, 8);
    const u = step(a, b, 0);
    const v = step(a, c, 0);
    const nextU = step(nextA, nextB, 0);
    const nextV = step(nextA, nextC, 0);
    const ux = firsts(u, nextU);
    const uy = seconds(u, nextU);
    const uz = firsts(step(a, b, 16), step(nextA, nextB, 16));
    const vx = firsts(v, nextV);
    const vy = seconds(v, nextV);
    const vz = firsts(step(a, c, 16), step(nextA, nextC, 16));
    let x = across(uy, vz, uz, vy);
    let y = across(uz, vx, ux, vz);
    let z = across(ux, vy, uy, vx);
    const area = f64x2.sqrt(dot(x, y, z, x, y, z));
    // The area over itself is 1, unless it is 0 or infinite.
    const inverse = f64x2.div(both(1), area);
    const scale = v128.or(inverse, v128.not(f64x2.lt(f64x2.mul(inverse, area), both(2))));
    x = f64x2.mul(x, scale);
    y = f64x2.mul(y, scale);
    z = f64x2.mul(z, scale);
    const along = dot(ux, uy, uz, vx, vy, vz);
    const atA = angleOf(area, along);
    const atB = angleOf(area, f64x2.sub(dot(ux, uy, uz, ux, uy, uz), along));
    v128.store(faces, firsts(x, y));
    v128.store(faces, firsts(z, atA), 16);
    v128.store(faces, i64x2.shuffle(atB, x, 0, 3), 32);
    v128.store(faces, seconds(y, z), 48);
    v128.store(faces, seconds(atA, atB), 64);
  }
}
