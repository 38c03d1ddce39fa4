// The place and orientation of four fragments, in view space.
import { VIEW_EYE } from '../../../physical/layout';
import { DRAW_PHYSICAL_VIEW } from '../../records';
import { dot, floats, mad, splatAt } from '../simd';
import * as fragments from './fragments';
import { mapIn, mappedChange, readCoordinates, sampled, slotOf } from './maps';
import { div, greater, inverseLength, mul, sub, timesSign } from './math';
import { determinant, factor, hasMap, hasTangents, sideSign, windingSign } from './surface';
import { VERTEX_NORMAL, VERTEX_POSITION, VERTEX_TANGENT } from './vertices';

export let positionX = f32x4(0, 0, 0, 0);
export let positionY = f32x4(0, 0, 0, 0);
export let positionZ = f32x4(0, 0, 0, 0);
// The unit vector towards the camera.
export let viewX = f32x4(0, 0, 0, 0);
export let viewY = f32x4(0, 0, 0, 0);
export let viewZ = f32x4(0, 0, 0, 0);
// The mesh's own unit normal, on the side that is being drawn.
export let meshNormalX = f32x4(0, 0, 0, 0);
export let meshNormalY = f32x4(0, 0, 0, 0);
export let meshNormalZ = f32x4(0, 0, 0, 0);
// The unit normal of the layer that is being lit, and the cosine of its angle to the camera.
export let normalX = f32x4(0, 0, 0, 0);
export let normalY = f32x4(0, 0, 0, 0);
export let normalZ = f32x4(0, 0, 0, 0);
export let viewCosine = f32x4(0, 0, 0, 0);

/** Coordinate number `axis` of a vector from a position towards the camera. */
// @inline
export function towardsEye(position: v128, axis: i32): v128 {
  const eye = DRAW_PHYSICAL_VIEW + 4 * VIEW_EYE;
  return sub(splatAt(eye, axis), mul(position, splatAt(eye, 3)));
}

/** Finds the fragments' positions, their view vectors and the mesh's normals. */
// @inline
export function findGeometry(): void {
  fragments.interpolateTriple(VERTEX_NORMAL);
  const nx = fragments.foundX;
  const ny = fragments.foundY;
  const nz = fragments.foundZ;
  fragments.interpolateTriple(VERTEX_POSITION);
  const toNormal = timesSign(inverseLength(nx, ny, nz), floats(sideSign));
  meshNormalX = mul(nx, toNormal);
  meshNormalY = mul(ny, toNormal);
  meshNormalZ = mul(nz, toNormal);
  const x = towardsEye((positionX = fragments.foundX), 0);
  const y = towardsEye((positionY = fragments.foundY), 1);
  const z = towardsEye((positionZ = fragments.foundZ), 2);
  const toUnit = inverseLength(x, y, z);
  viewX = mul(x, toUnit);
  viewY = mul(y, toUnit);
  viewZ = mul(z, toUnit);
}

/**
 * Finds, as `interpolate` does, the direction in each triangle along which only a map's u grows. Returns a number
 * whose sign is that of a glTF tangent's fourth component.
 */
// @inline
function deriveTangents(map: usize): v128 {
  readCoordinates(map);
  const uToB = mappedChange(map, 0, fragments.firstToB, fragments.secondToB);
  const vToB = mappedChange(map, 1, fragments.firstToB, fragments.secondToB);
  const uToC = mappedChange(map, 0, fragments.firstToC, fragments.secondToC);
  const vToC = mappedChange(map, 1, fragments.firstToC, fragments.secondToC);
  const area = sub(mul(uToB, vToC), mul(uToC, vToB));
  // Dividing by the area keeps the tangent long enough to normalise, however small the triangle is.
  const scale = timesSign(div(floats(1), greater(f32x4.abs(area), floats(1e-20))), area);
  fragments.combineEdges(VERTEX_POSITION, mul(vToC, scale), f32x4.neg(mul(vToB, scale)));
  // The image's v runs downwards, and a normal map's green points upwards.
  return mul(area, floats(-windingSign));
}

function applyNormalMap(role: i32, scale: v128): void {
  let handedness: v128;
  if (hasTangents) {
    fragments.interpolate(VERTEX_TANGENT);
    handedness = fragments.foundW;
  } else handedness = deriveTangents(mapIn(slotOf(role)));
  const nx = meshNormalX;
  const ny = meshNormalY;
  const nz = meshNormalZ;
  const alongNormal = dot(fragments.foundX, fragments.foundY, fragments.foundZ, nx, ny, nz);
  const tx = sub(fragments.foundX, mul(nx, alongNormal));
  const ty = sub(fragments.foundY, mul(ny, alongNormal));
  const tz = sub(fragments.foundZ, mul(nz, alongNormal));

  // The bitangent is the cross product of the normal and the tangent. On a back side, all three are reversed.
  const slope = mul(scale, inverseLength(tx, ty, tz));
  const two = floats(2);
  const minusOne = floats(-1);
  const right = mul(mul(mad(sampled(role, 0), two, minusOne), slope), floats(sideSign));
  const up = timesSign(
    timesSign(mul(mad(sampled(role, 1), two, minusOne), slope), handedness),
    floats(determinant),
  );
  const out = mad(sampled(role, 2), two, minusOne);
  const x = dot(tx, sub(mul(ny, tz), mul(nz, ty)), nx, right, up, out);
  const y = dot(ty, sub(mul(nz, tx), mul(nx, tz)), ny, right, up, out);
  const z = dot(tz, sub(mul(nx, ty), mul(ny, tx)), nz, right, up, out);
  const toUnit = inverseLength(x, y, z);
  normalX = mul(x, toUnit);
  normalY = mul(y, toUnit);
  normalZ = mul(z, toUnit);
}

/** Finds a layer's normals, from the normal map with this role if the surface has one. */
// @inline
export function findNormals(role: i32, scaleWord: i32): void {
  if (hasMap(role)) applyNormalMap(role, factor(scaleWord));
  else {
    normalX = meshNormalX;
    normalY = meshNormalY;
    normalZ = meshNormalZ;
  }
  viewCosine = dot(normalX, normalY, normalZ, viewX, viewY, viewZ);
}
