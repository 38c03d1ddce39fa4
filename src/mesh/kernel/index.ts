// Face normals, in AssemblyScript. ../kernel.ts types these exports.
// `measureFaces` works on two triangles at a time, one in each lane.
import { FACE_BYTES } from './layout';

// @inline
function splat(value: f64): v128 {
  return f64x2.splat(value);
}

/** Math.atan2 for y > 0, to a thousandth, which is ample for a weight. It is exact at each multiple of 45 degrees. */
// @inline
function angleOf(y: v128, x: v128): v128 {
  const t = f64x2.div(f64x2.sub(f64x2.abs(x), y), f64x2.add(f64x2.abs(x), y));
  const square = f64x2.mul(t, t);
  const bend = f64x2.mul(
    f64x2.sub(splat(1), square),
    f64x2.sub(splat(0.2095), f64x2.mul(splat(0.0775), square)),
  );
  const offSquare = f64x2.add(splat(Math.PI / 4), f64x2.mul(t, f64x2.add(splat(Math.PI / 4), bend)));
  return f64x2.sub(splat(Math.PI / 2), v128.bitselect(x, offSquare, splat(-0.0)));
}

// @inline
function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.mul(ax, bx), f64x2.mul(ay, by)), f64x2.mul(az, bz));
}

/** One component of a cross product: a * b - c * d. */
// @inline
function crossComponent(a: v128, b: v128, c: v128, d: v128): v128 {
  return f64x2.sub(f64x2.mul(a, b), f64x2.mul(c, d));
}

// @inline
function lowLanes(a: v128, b: v128): v128 {
  return i64x2.shuffle(a, b, 0, 2);
}

// @inline
function highLanes(a: v128, b: v128): v128 {
  return i64x2.shuffle(a, b, 1, 3);
}

/** The vector from one vertex to another: its x and y at offset 0, or its z at offset 16. */
// @inline
function difference(from: usize, to: usize, offset: usize): v128 {
  return f64x2.sub(v128.load(to + offset), v128.load(from + offset));
}

/**
 * Writes a face record for each triangle, and may write a spare record after them. A triangle with no area gets a
 * NaN normal.
 */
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
    const u = difference(a, b, 0);
    const v = difference(a, c, 0);
    const nextU = difference(nextA, nextB, 0);
    const nextV = difference(nextA, nextC, 0);
    const ux = lowLanes(u, nextU);
    const uy = highLanes(u, nextU);
    const uz = lowLanes(difference(a, b, 16), difference(nextA, nextB, 16));
    const vx = lowLanes(v, nextV);
    const vy = highLanes(v, nextV);
    const vz = lowLanes(difference(a, c, 16), difference(nextA, nextC, 16));
    let x = crossComponent(uy, vz, uz, vy);
    let y = crossComponent(uz, vx, ux, vz);
    let z = crossComponent(ux, vy, uy, vx);
    const area = f64x2.sqrt(dot(x, y, z, x, y, z));
    // Dividing the area by itself gives 1, or NaN if the area is 0 or infinite.
    const inverse = f64x2.div(splat(1), area);
    const scale = v128.or(inverse, v128.not(f64x2.lt(f64x2.mul(inverse, area), splat(2))));
    x = f64x2.mul(x, scale);
    y = f64x2.mul(y, scale);
    z = f64x2.mul(z, scale);
    const along = dot(ux, uy, uz, vx, vy, vz);
    const atA = angleOf(area, along);
    const atB = angleOf(area, f64x2.sub(dot(ux, uy, uz, ux, uy, uz), along));
    v128.store(faces, lowLanes(x, y));
    v128.store(faces, lowLanes(z, atA), 16);
    v128.store(faces, i64x2.shuffle(atB, x, 0, 3), 32);
    v128.store(faces, highLanes(y, z), 48);
    v128.store(faces, highLanes(atA, atB), 64);
  }
}

/** Writes the faces' normals as 32-bit floats, with zeros for a triangle that has no area. */
export function copyFaceNormals(faces: usize, count: i32, normals: usize): void {
  for (const end = faces + FACE_BYTES * count; faces < end; faces += FACE_BYTES, normals += 12) {
    const hasArea = !isNaN(load<f64>(faces));
    for (let axis = 0; axis < 3; axis++)
      store<f32>(normals + 4 * axis, hasArea ? <f32>load<f64>(faces + 8 * axis) : 0);
  }
}
