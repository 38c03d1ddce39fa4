import * as layout from '../lighting/shadows/layout.js';

/** Looks shadows up as ../cpu/kernel/physical/shadows.ts does, which explains the filter. It needs HAS_SHADOWS. */
export const SHADOW_SHADER = /* wgsl */ `
@group(0) @binding(10) var<storage> shadows: array<f32>;
// The normal of the fragment's triangle on the camera's side, and the unit vector towards the camera, projected onto that triangle.
var<private> face: vec3f;
var<private> slide: vec3f;

// Takes derivatives, so every fragment must call it.
fn findFace(place: vec3f) {
  face = unit(cross(unit(dpdx(place)), unit(dpdy(place))));
  let toEye = unit(physical.eye.xyz - place * physical.eye.w);
  face *= sign(dot(face, toEye));
  slide = toEye - face * dot(face, toEye);
}

fn shadowVector(at: u32) -> vec4f { return vec4f(shadows[at], shadows[at + 1], shadows[at + 2], shadows[at + 3]); }

fn filterShadow(map: u32, place: vec2f, depth: f32, slope: vec2f, cone: f32) -> f32 {
  let first = floor(place - ${layout.FILTER_RADIUS - 0.5});
  let width = u32(shadows[map + ${layout.SHADOW_WIDTH}]);
  let start = u32(shadows[map + ${layout.SHADOW_START}]) + u32(first.y) * width + u32(first.x);
  var lit = 0.0;
  var blocked = 0.0;
  for (var row = 0u; row < ${2 * layout.FILTER_RADIUS}; row++) {
    for (var column = 0u; column < ${2 * layout.FILTER_RADIUS}; column++) {
      let offset = first - place + vec2f(vec2u(column, row)) + 0.5;
      let tent = ${layout.FILTER_RADIUS} - abs(offset);
      let nearer = shadows[start + row * width + column] - depth;
      if (nearer <= dot(offset, slope)) { lit += tent.x * tent.y; }
      else if (nearer > cone * max(abs(offset.x), abs(offset.y))) { blocked += tent.x * tent.y; }
    }
  }
  return select(1, lit / (lit + blocked), blocked > 0);
}

fn shadowAt(light: Light, point: vec3f) -> f32 {
  if (!HAS_SHADOWS) { return 1; }
  var visibility = 0.0;
  var remaining = 1.0;
  for (var index = 0u; index < u32(light.shadowCount) && remaining > 0; index++) {
    let map = ${layout.SHADOW_SIZE} * (u32(light.firstShadow) + index);
    let rows = map + ${layout.SHADOW_MATRIX};
    let matrix = mat4x4f(shadowVector(rows), shadowVector(rows + 4), shadowVector(rows + 8), shadowVector(rows + 12));
    let texel = (matrix * vec4f(point, 1)).w * shadows[map + ${layout.SHADOW_TEXEL}];
    let eye = shadowVector(map + ${layout.SHADOW_EYE});
    let facing = dot(face, eye.xyz - point * eye.w);
    let lift = select(0.0, ${layout.LIFT_TEXELS}, facing < 0);
    let projected = matrix * vec4f(point + texel * (${layout.SLIDE_TEXELS} * slide + lift * face), 1);
    let own = projected.xyz / projected.w;
    let toEdges = min(own.xy, vec2f(shadows[map + ${layout.SHADOW_WIDTH}], shadows[map + ${layout.SHADOW_HEIGHT}]) - own.xy);
    let weight = remaining * saturate((min(toEdges.x, toEdges.y) - ${layout.FILTER_RADIUS}) / ${layout.FADE_TEXELS});
    if (!(projected.w > 0 && weight > 0)) { continue; }

    let step = shadows[map + ${layout.SHADOW_STEP}] + own.z * shadows[map + ${layout.SHADOW_STEP_PER_DEPTH}];
    let rise = vec2f(dot(face, shadowVector(map + ${layout.SHADOW_SLOPE_X}).xyz), dot(face, shadowVector(map + ${layout.SHADOW_SLOPE_Y}).xyz));
    let steepest = vec2f(${layout.STEEPEST_SLOPE} * step);
    let slope = clamp(rise / facing, -steepest, steepest);
    let depth = own.z + ${layout.BIAS} * (step + (abs(slope.x) + abs(slope.y)) / 4);
    visibility += weight * filterShadow(map, own.xy, depth, slope, ${layout.CONE_SLOPE} * step);
    remaining -= weight;
  }
  return visibility + remaining;
}
`;
