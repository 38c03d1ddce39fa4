import { SHADE_UNLIT } from '../frame/layout.js';

/**
 * A line or point shows on a surface through it, if the surface recedes by at most this many pixels for each pixel
 * across.
 */
const STEEPEST_SURFACE = 3;

// Each line or point is clipped to the near and far planes, and becomes a rectangle of six vertices.
// `depthPerPixel` is how much z grows when a position comes nearer by the distance that one pixel spans there.
export const STROKE_SHADER = /* wgsl */ `
fn depthPerPixel(position: vec4f) -> f32 {
  let columns = transpose(view.projection);
  let place = clamp(position.xy / position.w, vec2f(-1), vec2f(1));
  let alongX = length(columns[0].xyz - place.x * columns[3].xyz) * view.size.x;
  let alongY = length(columns[1].xyz - place.y * columns[3].xyz) * view.size.y;
  return 2 * length(columns[2].xyz * position.w - position.z * columns[3].xyz) / min(alongX, alongY);
}

fn beyondPlanes(position: vec4f) -> vec2f { return vec2f(position.z - position.w, -position.z); }

@vertex fn strokes(@builtin(vertex_index) index: u32, @builtin(instance_index) order: u32) -> Varyings {
  let first = mesh.indices + index / 6 * mesh.corners;
  let start = shadeVertex(mesh.words[first], order);
  let end = shadeVertex(mesh.words[first + mesh.corners - 1], order);
  let side = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1))[index % 6];
  var corner = start;
  var other = end;
  if (side.x > 0) { corner = end; other = start; }

  let paint = paints[passes[order].paint];
  let width = paint.width;
  let beyond = beyondPlanes(corner.position);
  let otherBeyond = beyondPlanes(other.position);
  if (!(width > 0) || any(min(beyond, otherBeyond) > vec2f())) {
    corner.position = vec4f(0, 0, -1, 1);
    return corner;
  }
  let shares = select(vec2f(), beyond / (beyond - otherBeyond), beyond > vec2f());
  let share = max(shares.x, shares.y);
  corner = mixVaryings(corner, other, share);
  let at = corner.position;

  var offset = side;
  if (mesh.corners == 2) {
    let along = (end.position.xy * start.position.w - start.position.xy * end.position.w) * view.size;
    offset = side.y * unit(vec3f(-along.y, along.x, 0) / max(abs(along.x) + abs(along.y), 1e-37)).xy;
  }
  let radius = clamp(width, select(1, 0.5, view.samples > 1), 16384) / 2;
  // An unlit paint's power is its PAINT_BIAS_REDUCTION.
  let bias = select(1.0, 1 - paint.power, paint.shading == ${SHADE_UNLIT});
  let z = clamp(at.z + ${STEEPEST_SURFACE} * radius * bias * depthPerPixel(at), 0, at.w);
  corner.position = vec4f(at.xy + offset * radius * 2 / view.size * at.w, z, at.w);
  return corner;
}
`;
