// Multiplies the colours of listed quads by a triangle's texture.
import { PAINT_CUT } from '../../frame/layout';
import { LEVEL_HEIGHT, LEVEL_WIDTH, TEXTURE_LEVEL_COUNT } from '../records';
import { TRIANGLE_PAINT } from './bins';
import { anisotropic, bilinear } from './filter';
import { CUT, textureOf } from './pass';
import { greenAlpha, join, redBlue, toFactor } from './pixels';
import { quadX, quadY, rampAt } from './quads';
import { cornerValue, rampThrough, style, triangle } from './setup';
import { floats, lane0, mad, spread } from './simd';
import { levelOf } from './texels';
import { COLORS, VERTEX_INVERSE_W, VERTEX_U, VERTEX_V, workspace } from './workspace';

// Ramps of u/w, v/w and 1/w.
let uRamp = f32x4(0, 0, 0, 0);
let vRamp = f32x4(0, 0, 0, 0);
let inverseWRamp = f32x4(0, 0, 0, 0);

// @inline
function rampOverW(field: i32): v128 {
  return rampThrough(
    f32x4.mul(cornerValue(0, field), cornerValue(0, VERTEX_INVERSE_W)),
    f32x4.mul(cornerValue(1, field), cornerValue(1, VERTEX_INVERSE_W)),
    f32x4.mul(cornerValue(2, field), cornerValue(2, VERTEX_INVERSE_W)),
  );
}

export function prepareTexturing(): void {
  uRamp = rampOverW(VERTEX_U);
  vRamp = rampOverW(VERTEX_V);
  inverseWRamp = rampThrough(
    cornerValue(0, VERTEX_INVERSE_W),
    cornerValue(1, VERTEX_INVERSE_W),
    cornerValue(2, VERTEX_INVERSE_W),
  );
}

// @inline
function insideCut(paint: usize, u: v128, v: v128): v128 {
  return v128.and(
    v128.and(f32x4.ge(u, spread(paint, PAINT_CUT)), f32x4.ge(v, spread(paint, PAINT_CUT + 1))),
    v128.and(f32x4.le(u, spread(paint, PAINT_CUT + 2)), f32x4.le(v, spread(paint, PAINT_CUT + 3))),
  );
}

// @inline
function modulate(color: v128, texel: v128): v128 {
  return join(
    i16x8.q15mulr_sat_s(redBlue(texel), toFactor(color)),
    i16x8.q15mulr_sat_s(greenAlpha(texel), toFactor(greenAlpha(color))),
  );
}

export function applyTexture(quads: usize, count: i32): void {
  const paint = load<usize>(triangle, TRIANGLE_PAINT);
  const texture = textureOf(paint);
  const level = levelOf(texture, 0);
  const mipmapped = load<i32>(texture, TEXTURE_LEVEL_COUNT) > 1;
  const width = f32x4.convert_i32x4_s(v128.load32_splat(level, LEVEL_WIDTH));
  const height = f32x4.convert_i32x4_s(v128.load32_splat(level, LEVEL_HEIGHT));
  let colors = workspace + COLORS;
  const end = quads + (count << 2);
  do {
    const x = quadX(load<usize>(quads));
    const y = quadY(load<usize>(quads));
    const w = f32x4.div(floats(1), rampAt(inverseWRamp, x, y));
    const u = f32x4.mul(rampAt(uRamp, x, y), w);
    const v = f32x4.mul(rampAt(vRamp, x, y), w);
    const acrossU = f32x4.mul(f32x4.sub(u, lane0(u)), width);
    const acrossV = f32x4.mul(f32x4.sub(v, lane0(v)), height);
    const squares = mad(acrossU, acrossU, f32x4.mul(acrossV, acrossV));
    const shrinks = mipmapped && v128.any_true(f32x4.gt(squares, f32x4(Infinity, 1, 1, Infinity)));
    let texel = shrinks ? anisotropic(texture, u, v, squares) : bilinear(texture, level, u, v);
    if (style & CUT) texel = v128.and(texel, insideCut(paint, u, v));
    v128.store(colors, modulate(v128.load(colors), texel));
    colors += 16;
  } while ((quads += 4) < end);
}
