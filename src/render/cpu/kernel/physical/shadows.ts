// Looks up how much of a light reaches a point, in the maps that render/lighting/shadows/ draws.
//
// The filter is percentage-closer, over 8 by 8 texels. So wide a filter would make a tilted surface shadow itself, so
// each texel is compared with the surface's own plane: a texel on or behind the plane lets light through. A texel in
// front of the plane blocks the light only if it also lies within a cone from the point towards the light. Other
// texels, such as those of a wall beside a floor, do not count. The bias is therefore under a texel, and shadows stay
// attached to their casters.
//
// The filter is centred a little nearer the camera, along the surface. Otherwise it would reach under a thin wall, and
// bring a line of light from the wall's hidden side. On a triangle that faces away from the light, the filter is
// also lifted off the surface. Smooth normals light a part of such a triangle, and its neighbours' shadow would
// otherwise show the mesh's facets.
import { LIGHT_FIRST_SHADOW, LIGHT_SHADOW_COUNT } from '../../../frame/layout';
import {
  BIAS,
  CONE_SLOPE,
  FADE_TEXELS,
  FILTER_RADIUS,
  LIFT_TEXELS,
  SHADOW_EYE,
  SHADOW_HEIGHT,
  SHADOW_MATRIX,
  SHADOW_SIZE,
  SHADOW_SLOPE_X,
  SHADOW_SLOPE_Y,
  SHADOW_START,
  SHADOW_STEP,
  SHADOW_STEP_PER_DEPTH,
  SHADOW_TEXEL,
  SHADOW_WIDTH,
  SLIDE_TEXELS,
  STEEPEST_SLOPE,
} from '../../../lighting/shadows/layout';
import { DRAW_SHADOWS } from '../../records';
import { floatAt } from '../pass';
import { dot, floats, lane0, lane1, lane2, lane3, mad, saturate, splatAt } from '../simd';
import * as fragments from './fragments';
import { towardsEye } from './geometry';
import { inverseLength, timesSign } from './math';
import { VERTEX_POSITION } from './vertices';

// The unit normals of the current fragments' triangles, on the camera's side.
let faceX = f32x4(0, 0, 0, 0);
let faceY = f32x4(0, 0, 0, 0);
let faceZ = f32x4(0, 0, 0, 0);
// The unit vectors towards the camera, projected onto those triangles.
let slideX = f32x4(0, 0, 0, 0);
let slideY = f32x4(0, 0, 0, 0);
let slideZ = f32x4(0, 0, 0, 0);

/** Call once for the located fragments, before `shadowAt`. */
export function findFaces(): void {
  if (!load<usize>(DRAW_SHADOWS)) return;
  fragments.combineEdges(VERTEX_POSITION, floats(1), floats(0));
  const x = fragments.foundX;
  const y = fragments.foundY;
  const z = fragments.foundZ;
  fragments.combineEdges(VERTEX_POSITION, floats(0), floats(1));
  const crossX = f32x4.sub(f32x4.mul(y, fragments.foundZ), f32x4.mul(z, fragments.foundY));
  const crossY = f32x4.sub(f32x4.mul(z, fragments.foundX), f32x4.mul(x, fragments.foundZ));
  const crossZ = f32x4.sub(f32x4.mul(x, fragments.foundY), f32x4.mul(y, fragments.foundX));

  fragments.interpolate(VERTEX_POSITION);
  const viewX = towardsEye(fragments.foundX, 0);
  const viewY = towardsEye(fragments.foundY, 1);
  const viewZ = towardsEye(fragments.foundZ, 2);
  const toUnit = inverseLength(viewX, viewY, viewZ);
  // Dividing by the sum of the parts first keeps the length of a tiny triangle's normal from underflowing.
  const sum = f32x4.add(f32x4.add(f32x4.abs(crossX), f32x4.abs(crossY)), f32x4.abs(crossZ));
  const scale = timesSign(
    f32x4.div(floats(1), f32x4.pmax(floats(1e-37), sum)),
    dot(viewX, viewY, viewZ, crossX, crossY, crossZ),
  );
  const nx = f32x4.mul(crossX, scale);
  const ny = f32x4.mul(crossY, scale);
  const nz = f32x4.mul(crossZ, scale);
  const toUnitFace = inverseLength(nx, ny, nz);
  faceX = f32x4.mul(nx, toUnitFace);
  faceY = f32x4.mul(ny, toUnitFace);
  faceZ = f32x4.mul(nz, toUnitFace);
  const off = f32x4.neg(dot(viewX, viewY, viewZ, faceX, faceY, faceZ));
  slideX = f32x4.mul(mad(off, faceX, viewX), toUnit);
  slideY = f32x4.mul(mad(off, faceY, viewY), toUnit);
  slideZ = f32x4.mul(mad(off, faceZ, viewZ), toUnit);
}

// @inline
function dotWith(map: usize, word: i32, x: v128, y: v128, z: v128): v128 {
  return dot(x, y, z, splatAt(map, word), splatAt(map, word + 1), splatAt(map, word + 2));
}

// @inline
function projected(map: usize, axis: i32, x: v128, y: v128, z: v128): v128 {
  const column = map + 4 * (SHADOW_MATRIX + axis);
  return f32x4.add(
    dot(x, y, z, splatAt(column, 0), splatAt(column, 4), splatAt(column, 8)),
    splatAt(column, 12),
  );
}

// @inline
function sumOfFour(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

// @inline
function tent(offsets: v128): v128 {
  return f32x4.sub(floats(<f32>FILTER_RADIUS), f32x4.abs(offsets));
}

/**
 * Filters a map around one point, whose values are in every lane. `depth` includes the bias, and `cone` is the depth
 * that the cone gains with each texel from its axis.
 */
function filter(map: usize, x: v128, y: v128, depth: v128, slopeX: v128, slopeY: v128, cone: v128): f32 {
  const firstX = f32x4.floor(f32x4.sub(x, floats(<f32>FILTER_RADIUS - 0.5)));
  const firstY = f32x4.floor(f32x4.sub(y, floats(<f32>FILTER_RADIUS - 0.5)));
  const width = <i32>floatAt(map, SHADOW_WIDTH);
  const first = <i32>f32x4.extract_lane(firstY, 0) * width + <i32>f32x4.extract_lane(firstX, 0);
  let row = load<usize>(DRAW_SHADOWS) + 4 * (<i32>floatAt(map, SHADOW_START) + first);
  // The offsets from the point to the centres of the left and the right four columns.
  const left = f32x4.add(f32x4.sub(firstX, x), f32x4(0.5, 1.5, 2.5, 3.5));
  const right = f32x4.add(left, floats(4));
  const leftPlane = mad(left, slopeX, depth);
  const rightPlane = mad(right, slopeX, depth);
  const leftCone = mad(f32x4.abs(left), cone, depth);
  const rightCone = mad(f32x4.abs(right), cone, depth);
  let down = f32x4.add(f32x4.sub(firstY, y), floats(0.5));
  let leftLit = floats(0);
  let rightLit = floats(0);
  let leftBlocked = floats(0);
  let rightBlocked = floats(0);
  for (let count = 2 * FILTER_RADIUS; count > 0; count--, row += 4 * width) {
    const weight = tent(down);
    const rise = f32x4.mul(down, slopeY);
    const rowCone = mad(f32x4.abs(down), cone, depth);
    const leftDepths = v128.load(row);
    const rightDepths = v128.load(row, 16);
    const isLeftLit = f32x4.le(leftDepths, f32x4.add(leftPlane, rise));
    const isRightLit = f32x4.le(rightDepths, f32x4.add(rightPlane, rise));
    leftLit = f32x4.add(leftLit, v128.and(weight, isLeftLit));
    rightLit = f32x4.add(rightLit, v128.and(weight, isRightLit));
    const isLeftInCone = f32x4.gt(leftDepths, f32x4.pmax(leftCone, rowCone));
    const isRightInCone = f32x4.gt(rightDepths, f32x4.pmax(rightCone, rowCone));
    leftBlocked = f32x4.add(leftBlocked, v128.and(weight, v128.andnot(isLeftInCone, isLeftLit)));
    rightBlocked = f32x4.add(rightBlocked, v128.and(weight, v128.andnot(isRightInCone, isRightLit)));
    down = f32x4.add(down, floats(1));
  }
  const lit = sumOfFour(mad(leftLit, tent(left), f32x4.mul(rightLit, tent(right))));
  const blocked = sumOfFour(mad(leftBlocked, tent(left), f32x4.mul(rightBlocked, tent(right))));
  return blocked > 0 ? lit / (lit + blocked) : 1;
}

/** The share of a light that reaches the located fragments, which are at these points of view space. */
export function shadowAt(light: usize, pointX: v128, pointY: v128, pointZ: v128): v128 {
  if (!load<usize>(DRAW_SHADOWS)) return floats(1);
  let map = load<usize>(DRAW_SHADOWS) + 4 * SHADOW_SIZE * <i32>floatAt(light, LIGHT_FIRST_SHADOW);
  let visibility = floats(0);
  // The weight that the maps so far have left to later ones.
  let remaining = floats(1);
  for (let count = <i32>floatAt(light, LIGHT_SHADOW_COUNT); count > 0; count--, map += 4 * SHADOW_SIZE) {
    const texel = f32x4.mul(projected(map, 3, pointX, pointY, pointZ), splatAt(map, SHADOW_TEXEL));
    const towardsPoint = f32x4.mul(
      dot(faceX, faceY, faceZ, pointX, pointY, pointZ),
      splatAt(map, SHADOW_EYE + 3),
    );
    const facing = f32x4.sub(dotWith(map, SHADOW_EYE, faceX, faceY, faceZ), towardsPoint);
    const slide = f32x4.mul(texel, floats(<f32>SLIDE_TEXELS));
    const lift = v128.and(f32x4.mul(texel, floats(<f32>LIFT_TEXELS)), f32x4.lt(facing, floats(0)));
    const x = mad(lift, faceX, mad(slide, slideX, pointX));
    const y = mad(lift, faceY, mad(slide, slideY, pointY));
    const z = mad(lift, faceZ, mad(slide, slideZ, pointZ));
    const inverseW = f32x4.div(floats(1), projected(map, 3, x, y, z));
    const u = f32x4.mul(projected(map, 0, x, y, z), inverseW);
    const v = f32x4.mul(projected(map, 1, x, y, z), inverseW);
    const toSides = f32x4.min(u, f32x4.sub(splatAt(map, SHADOW_WIDTH), u));
    const toEnds = f32x4.min(v, f32x4.sub(splatAt(map, SHADOW_HEIGHT), v));
    const inside = f32x4.sub(f32x4.min(toSides, toEnds), floats(<f32>FILTER_RADIUS));
    const fade = saturate(f32x4.mul(inside, floats(1 / <f32>FADE_TEXELS)));
    const weight = v128.and(f32x4.mul(remaining, fade), f32x4.gt(inverseW, floats(0)));
    const lanes = i32x4.bitmask(f32x4.gt(weight, floats(0)));
    if (!lanes) continue;

    const own = f32x4.mul(projected(map, 2, x, y, z), inverseW);
    const step = mad(own, splatAt(map, SHADOW_STEP_PER_DEPTH), splatAt(map, SHADOW_STEP));
    const steepest = f32x4.mul(step, floats(<f32>STEEPEST_SLOPE));
    const slopeX = limited(f32x4.div(dotWith(map, SHADOW_SLOPE_X, faceX, faceY, faceZ), facing), steepest);
    const slopeY = limited(f32x4.div(dotWith(map, SHADOW_SLOPE_Y, faceX, faceY, faceZ), facing), steepest);
    const tilt = f32x4.add(f32x4.abs(slopeX), f32x4.abs(slopeY));
    const depth = mad(mad(tilt, floats(0.25), step), floats(<f32>BIAS), own);
    const cone = f32x4.mul(step, floats(<f32>CONE_SLOPE));
    let lit = floats(
      lanes & 1
        ? filter(map, lane0(u), lane0(v), lane0(depth), lane0(slopeX), lane0(slopeY), lane0(cone))
        : 0.5,
    );
    // Away from a shadow's edge, one filter serves four points that lie within a texel of each other.
    const apart = f32x4.pmax(spread(u), spread(v));
    const isNear = v128.and(f32x4.le(apart, floats(0.75)), f32x4.le(spread(own), f32x4.add(tilt, step)));
    const isClear = v128.or(f32x4.eq(lit, floats(0)), f32x4.eq(lit, floats(1)));
    if (!i32x4.all_true(v128.and(isNear, isClear))) {
      if (lanes & 2)
        lit = f32x4.replace_lane(
          lit,
          1,
          filter(map, lane1(u), lane1(v), lane1(depth), lane1(slopeX), lane1(slopeY), lane1(cone)),
        );
      if (lanes & 4)
        lit = f32x4.replace_lane(
          lit,
          2,
          filter(map, lane2(u), lane2(v), lane2(depth), lane2(slopeX), lane2(slopeY), lane2(cone)),
        );
      if (lanes & 8)
        lit = f32x4.replace_lane(
          lit,
          3,
          filter(map, lane3(u), lane3(v), lane3(depth), lane3(slopeX), lane3(slopeY), lane3(cone)),
        );
    }
    visibility = mad(weight, lit, visibility);
    remaining = f32x4.sub(remaining, weight);
    if (!v128.any_true(f32x4.gt(remaining, floats(0)))) break;
  }
  return f32x4.add(visibility, remaining);
}

/** Clamps to within `most` of zero. NaN becomes `-most`. */
// @inline
function limited(value: v128, most: v128): v128 {
  return f32x4.pmin(most, f32x4.pmax(f32x4.neg(most), value));
}

/** How far each lane is from the first. */
// @inline
function spread(values: v128): v128 {
  return f32x4.abs(f32x4.sub(values, lane0(values)));
}
