// Lights WPF's materials at each pixel, as ../cpu/kernel/physical/pixel-lighting.ts does, which explains the method.
import { SHADE_SPECULAR } from '../frame/layout.js';
import { PHYSICAL_BINDINGS } from './physical-shader.js';
import { passShader } from './shader.js';
import { SHADOW_SHADER } from './shadow-shader.js';

const PIXEL_LIGHT = /* wgsl */ `
fn pixelLight(corner: Varyings) -> vec3f {
  findFace(corner.place);
  let paint = paints[corner.paint];
  let normal = unit(corner.normal);
  let specular = paint.shading == ${SHADE_SPECULAR};
  let ambient = select(view.ambient * paint.ambient, vec3f(), specular);
  var sum = ambient;
  var unshadowed = ambient;
  for (var index = 0; index < i32(view.lightCount); index++) {
    let light = lights[index];
    let grazing = select(0, 0.002, KEEPS_VERTEX_LIGHT);
    let amount = paint.color.rgb * lightAt(light, corner.place, normal, specular && !KEEPS_VERTEX_LIGHT, paint.power, grazing);
    if (greatest(amount) > 0) {
      unshadowed += amount;
      sum += amount * shadowAt(light, corner.place);
    }
  }
  if (!KEEPS_VERTEX_LIGHT) { return saturate(sum); }
  let darkest = saturate(ambient);
  return saturate(mix(darkest, corner.light, (saturate(sum) - darkest + 1e-7) / (saturate(unshadowed) - darkest + 1e-7)));
}
`;

/**
 * The shader for WPF's passes that are lit at each pixel. The caller adds DEFAULT_HOOKS or a replacement, HAS_SHADOWS
 * and KEEPS_VERTEX_LIGHT.
 */
export function pixelLightingShader(mapCount: number): string {
  const additions = {
    varyings: /* wgsl */ `
      @location(5) @interpolate(flat) paint: u32,
      @location(6) place: vec3f,
      @location(7) normal: vec3f,
      @location(8) light: vec3f,`,
    vertex: /* wgsl */ `
      corner.paint = drawn.paint;
      corner.place = position.xyz / position.w;
      corner.normal = normal;
      corner.light = saturate(color.rgb);
      color = vec4f(1, 1, 1, color.a);`,
    fragment: /* wgsl */ `color *= vec4f(pixelLight(corner), 1);`,
  };
  return passShader(mapCount, additions) + PHYSICAL_BINDINGS + SHADOW_SHADER + PIXEL_LIGHT;
}
