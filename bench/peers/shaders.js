// WPF's lighting in GLSL, for both OpenGL peers: per vertex, in gamma space, premultiplied. A shader is written for
// one part of a drawing, with its lights as constants, and does nothing that the part does not need.
import { isInstanced } from './drawing.js';

const float = (value) => Math.max(-1e30, Math.min(value, 1e30)).toExponential();
const vector = (values) => `vec${values.length}(${Array.from(values, float)})`;
const rgb = (colour) => vector(colour.slice(0, 3));

/** Declares the way to light number `i`, how squarely the surface faces it, and what arrives of it. */
function arrival({ colour, direction, position, attenuation, range = Infinity, cosOuter, coneSlope }, i) {
  const facing = `float facing${i} = max(dot(n, to${i}), 0.0);`;
  if (!position) return `vec3 to${i} = -${vector(direction)}, light${i} = ${rgb(colour)}; ${facing}`;
  const inRange = range < Infinity ? ` * step(distance${i}, ${float(range)})` : '';
  const inCone = direction
    ? ` * clamp((-dot(to${i}, ${vector(direction)}) - ${float(cosOuter)}) * ${float(coneSlope)}, 0.0, 1.0)`
    : '';
  return `
    vec3 to${i} = ${vector(position)} - inView.xyz;
    float distance${i} = length(to${i});
    to${i} /= distance${i};
    float divisor${i} = dot(${vector(attenuation)}, vec3(1, distance${i}, distance${i} * distance${i}));
    vec3 light${i} = ${rgb(colour)} * (1.0 / max(1.0, divisor${i})${inRange}${inCone});
    ${facing}`;
}

/** A layer's RGBA at a vertex. */
function vertexColour({ shading, colour, ambient = [0, 0, 0], power, adds }, tint, lights) {
  const highlight = (i) =>
    `(facing${i} > 0.0 ? pow(max(dot(n, normalize(to${i} - normalize(inView.xyz))), 1e-30), ${float(power)}) : 0.0)`;
  const terms = lights.map((_, i) => `light${i} * ${shading === 'specular' ? highlight(i) : `facing${i}`}`);
  const sum = `${rgb(ambient)} + ${rgb(colour)} * (${terms.join(' + ') || '0.0'})`;
  const saturates = ambient.some(
    (level, c) => lights.reduce((most, light) => most + light.colour[c], level) > 1,
  );
  const lit = shading === 'unlit' ? rgb(colour) : saturates ? `min(${sum}, 1.0)` : sum;
  return `${tint} * vec4(${lit}, ${float(adds ? 0 : colour[3])})`;
}

/** The layers as the pixels need them: a plain one that adds to a plain one is summed at the vertices. */
function varyingsOf(layers, lights) {
  const varyings = [];
  layers.forEach((layer, index) => {
    const value = vertexColour(layer, index ? vector(layer.tint) : 'colour', lights);
    const last = varyings.at(-1);
    if (last && !last.textured && !layer.textured && layer.adds) last.value += ` + ${value}`;
    else varyings.push({ ...layer, name: `lit${index}`, value });
  });
  return varyings;
}

function paintLayer({ name, textured, cut, adds }, index) {
  const inside = cut
    ? ` * float(place == clamp(place, ${vector(cut.slice(0, 2))}, ${vector(cut.slice(2))}))`
    : '';
  const beneath = index === 0 ? '' : adds ? ' + pixel' : ' + pixel * (1.0 - layer.a)';
  return `layer = ${name}${textured ? ` * texture(image, place)${inside}` : ''}; pixel = layer${beneath};`;
}

/** The sources, without a version line. The attributes' locations are those that llvmpipe.c fills. */
export function shaders(drawing, part) {
  const { projection, eyeDistance, lights } = drawing;
  const varyings = varyingsOf(part.layers, lights);
  const names = varyings.map(({ name }) => name);
  const perObject = (location) => (isInstanced(drawing) ? `layout(location = ${location}) in` : 'uniform');
  const ifTextured = (code) => (part.texture === undefined ? '' : code);
  return {
    vertexShader: `
      layout(location = 0) in vec3 position;
      layout(location = 1) in vec3 normal;
      ${ifTextured('layout(location = 2) in vec2 uv; out vec2 place;')}
      ${perObject(3)} vec4 colour;
      ${perObject(4)} mat4 model;
      out vec4 ${names};
      void main() {
        vec4 inView = model * vec4(position, 1) - vec4(0, 0, ${eyeDistance}, 0);
        gl_Position = mat4(${projection.map(float)}) * inView;
        vec3 n = mat3(model) * normal;
        ${lights.map(arrival).join('\n')}
        ${varyings.map(({ name, value }) => `${name} = ${value};`).join('\n')}
        ${ifTextured('place = uv;')}
      }`,
    fragmentShader: `
      precision highp float;
      ${ifTextured('uniform sampler2D image; in vec2 place;')}
      in vec4 ${names};
      out vec4 pixel;
      void main() {
        vec4 layer;
        ${varyings.map(paintLayer).join('\n')}
      }`,
  };
}
