// Transforms a chunk's positions to the screen, four at a time.
import { ATTRIBUTE_POSITION } from '../../frame/layout';
import { CHUNK_GROUP_COUNT, DRAW_CLIP, DRAW_LEFT, DRAW_PROJECTION, DRAW_TOP } from '../records';
import { attributeOf, vectorAt } from './pass';
import { floats, ints, lane0, lane1, lane2, lane3, mad, roundToInts, splatAt, storeTransposed } from './simd';
import { CLIP_POSITIONS, SCREEN_POSITION_SIZE, SCREEN_POSITIONS, workspace } from './workspace';

/** How many pixels a triangle may reach beyond the clip box before it is clipped. */
export const GUARD_BAND: f32 = 2048;
/**
 * This x marks a vertex that needs clipping. The vertex's y then has a bit for each plane that the vertex is
 * outside.
 */
const OUTSIDE = i32.MIN_VALUE;

/** Whether a vertex needs clipping, given its packed x and y. */
// @inline
export function isOutside(position: i64): bool {
  return <i32>position == OUTSIDE;
}

/** From clip space to 1/256 pixels, measured from the centre of pixel number `origin`. */
// @inline
export function snap(position: v128, inverseW: v128, origin: v128): v128 {
  const subpixels = roundToInts(f32x4.mul(f32x4.mul(position, inverseW), floats(256)));
  return i32x4.sub(subpixels, i32x4.add(i32x4.shl(origin, 8), ints(128)));
}

// @inline
function project(row: v128): v128 {
  const xy = mad(
    lane0(row),
    vectorAt(DRAW_PROJECTION, 0),
    f32x4.mul(lane1(row), vectorAt(DRAW_PROJECTION, 4)),
  );
  return mad(lane3(row), vectorAt(DRAW_PROJECTION, 12), mad(lane2(row), vectorAt(DRAW_PROJECTION, 8), xy));
}

// @inline
function bit(mask: v128, index: i32): v128 {
  return v128.and(mask, ints(1 << index));
}

/** Fills SCREEN_POSITIONS and CLIP_POSITIONS, and returns whether any vertex needs clipping. */
export function transformChunk(chunk: usize, viewFromModel: usize): bool {
  const fromX = project(vectorAt(viewFromModel, 0));
  const fromY = project(vectorAt(viewFromModel, 4));
  const fromZ = project(vectorAt(viewFromModel, 8));
  const offset = project(vectorAt(viewFromModel, 12));
  // A pixel short of the clipper's planes, so that rounding cannot make the two disagree.
  const margin = floats(GUARD_BAND - 1);
  const left = f32x4.sub(splatAt(DRAW_CLIP, 0), margin);
  const top = f32x4.sub(splatAt(DRAW_CLIP, 1), margin);
  const right = f32x4.add(splatAt(DRAW_CLIP, 2), margin);
  const bottom = f32x4.add(splatAt(DRAW_CLIP, 3), margin);
  const originX = splatAt(DRAW_LEFT, 0);
  const originY = splatAt(DRAW_TOP, 0);

  let source = attributeOf(chunk, ATTRIBUTE_POSITION);
  let screenPositions = workspace + SCREEN_POSITIONS;
  let clipped = workspace + CLIP_POSITIONS;
  let groups = load<i32>(chunk, CHUNK_GROUP_COUNT);
  let anyOutside = false;
  do {
    const px = v128.load(source);
    const py = v128.load(source, 16);
    const pz = v128.load(source, 32);
    const x = mad(px, lane0(fromX), mad(py, lane0(fromY), mad(pz, lane0(fromZ), lane0(offset))));
    const y = mad(px, lane1(fromX), mad(py, lane1(fromY), mad(pz, lane1(fromZ), lane1(offset))));
    const z = mad(px, lane2(fromX), mad(py, lane2(fromY), mad(pz, lane2(fromZ), lane2(offset))));
    const w = mad(px, lane3(fromX), mad(py, lane3(fromY), mad(pz, lane3(fromZ), lane3(offset))));
    v128.store(clipped, x);
    v128.store(clipped, y, 16);
    v128.store(clipped, z, 32);
    v128.store(clipped, w, 48);

    const inverseW = f32x4.div(floats(1), w);
    const screenX = f32x4.mul(x, inverseW);
    const screenY = f32x4.mul(y, inverseW);
    const inside = v128.and(
      v128.and(
        v128.and(f32x4.gt(screenX, left), f32x4.lt(screenX, right)),
        v128.and(f32x4.gt(screenY, top), f32x4.lt(screenY, bottom)),
      ),
      v128.and(v128.and(f32x4.ge(z, floats(0)), f32x4.le(z, w)), f32x4.gt(inverseW, floats(0))),
    );
    let snappedX = snap(x, inverseW, originX);
    let snappedY = snap(y, inverseW, originY);
    if (!i32x4.all_true(inside)) {
      const planes = v128.or(
        v128.or(
          v128.or(bit(f32x4.lt(x, f32x4.mul(left, w)), 0), bit(f32x4.gt(x, f32x4.mul(right, w)), 1)),
          v128.or(bit(f32x4.lt(y, f32x4.mul(top, w)), 2), bit(f32x4.gt(y, f32x4.mul(bottom, w)), 3)),
        ),
        v128.or(bit(f32x4.lt(z, floats(0)), 4), bit(f32x4.gt(z, w), 5)),
      );
      anyOutside = true;
      snappedX = v128.bitselect(snappedX, ints(OUTSIDE), inside);
      snappedY = v128.bitselect(snappedY, planes, inside);
    }
    storeTransposed(
      screenPositions,
      SCREEN_POSITION_SIZE,
      snappedX,
      snappedY,
      f32x4.mul(z, inverseW),
      inverseW,
    );
    source += 48;
    clipped += 64;
    screenPositions += 4 * SCREEN_POSITION_SIZE;
  } while (--groups);
  return anyOutside;
}
