// WPF's diffuse lighting in GLSL, for both OpenGL peers: per vertex, in gamma space, premultiplied.
// It is less work than any stock material of three.js.
import { PerspectiveCamera } from 'three';
import { CAMERA, LIGHTS, SIZE } from '../scenes/workloads.js';

/** With more objects than this, the peers draw them all in one instanced call. */
const MOST_SEPARATE_OBJECTS = 100;

export const isInstanced = ({ objects }) => objects.length > MOST_SEPARATE_OBJECTS;

/** Each object's premultiplied colour, four floats apiece. */
export const objectColours = ({ objects, opacity }) =>
  Float32Array.from(
    objects.flatMap(({ colour }) => [...colour.map((level) => (level / 255) * opacity), opacity]),
  );

/** The sources, without a version line. The attributes' locations are those that llvmpipe.c fills. */
export function shaders(scene) {
  const { distance, verticalDegrees, near, far } = CAMERA;
  const { projectionMatrix } = new PerspectiveCamera(verticalDegrees, SIZE.width / SIZE.height, near, far);
  const perObject = (location) => (isInstanced(scene) ? `layout(location = ${location}) in` : 'uniform');
  const ifTextured = (code) => (scene.texture ? code : '');
  return {
    vertexShader: `
      layout(location = 0) in vec3 position;
      layout(location = 1) in vec3 normal;
      ${ifTextured('layout(location = 2) in vec2 uv; out vec2 place;')}
      ${perObject(3)} vec4 colour;
      ${perObject(4)} mat4 model;
      out vec4 lit;
      void main() {
        vec4 inView = model * vec4(position, 1) - vec4(0, 0, ${distance}, 0);
        gl_Position = mat4(${projectionMatrix.elements}) * inView;
        float facing = max(dot(mat3(model) * normal, vec3(${LIGHTS.towards})), 0.0);
        lit = vec4(colour.rgb * (${LIGHTS.ambient / 255} + ${LIGHTS.directional / 255} * facing), colour.a);
        ${ifTextured('place = uv;')}
      }`,
    fragmentShader: `
      precision highp float;
      ${ifTextured('uniform sampler2D image; in vec2 place;')}
      in vec4 lit;
      out vec4 pixel;
      void main() {
        pixel = lit ${ifTextured('* texture(image, place)')};
      }`,
  };
}
