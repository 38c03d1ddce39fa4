// Draws a workload with three.js.
import * as THREE from 'three';
import { ANISOTROPY, BACKGROUND, SIZE } from '../../scenes/workloads.js';
import { timeFrames } from '../../support/timing.js';
import { drawingFor, isInstanced, matrixWriter } from '../drawing.js';
import { shaders } from '../shaders.js';

const WRAPS = {
  clamp: THREE.ClampToEdgeWrapping,
  repeat: THREE.RepeatWrapping,
  mirror: THREE.MirroredRepeatWrapping,
};

function createGeometry(geometry, { positions, normals, uvs, indices }) {
  return geometry
    .setIndex(new THREE.BufferAttribute(indices, 1))
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setAttribute('uv', new THREE.BufferAttribute(uvs, 2));
}

function createTexture({ data, width, height, wrapU, wrapV, mipmapped }) {
  return Object.assign(new THREE.DataTexture(data, width, height), {
    generateMipmaps: mipmapped,
    magFilter: THREE.LinearFilter,
    minFilter: mipmapped ? THREE.LinearMipmapLinearFilter : THREE.LinearFilter,
    anisotropy: mipmapped ? ANISOTROPY : 1,
    wrapS: WRAPS[wrapU],
    wrapT: WRAPS[wrapV],
    needsUpdate: true,
  });
}

function createMesh(look, geometry, uniforms) {
  const material = new THREE.RawShaderMaterial({ ...look, uniforms: { ...look.uniforms, ...uniforms } });
  return Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false });
}

/** What a part's materials share. None is `transparent`, which would move it to the end of the order. */
const lookOf = (drawing, part, textures) => ({
  ...shaders(drawing, part),
  glslVersion: THREE.GLSL3,
  blending: part.blended ? THREE.CustomBlending : THREE.NoBlending,
  blendSrc: THREE.OneFactor,
  depthWrite: part.writesDepth,
  uniforms: { image: { value: textures[part.texture] } },
});

function instancedMeshes({ mesh, colours }, look, matrices) {
  const geometry = createGeometry(new THREE.InstancedBufferGeometry(), mesh)
    .setAttribute('colour', new THREE.InstancedBufferAttribute(colours, 4))
    .setAttribute('model', new THREE.InstancedBufferAttribute(matrices, 16).setUsage(THREE.DynamicDrawUsage));
  geometry.instanceCount = colours.length / 4;
  const all = createMesh(look, geometry, {});
  all.onAfterRender = () => (geometry.attributes.model.needsUpdate = true);
  return [all];
}

function separateMeshes({ mesh, colours }, look, matrices) {
  const geometry = createGeometry(new THREE.BufferGeometry(), mesh);
  return Array.from({ length: colours.length / 4 }, (_, i) =>
    createMesh(look, geometry, {
      colour: { value: colours.subarray(4 * i, 4 * (i + 1)) },
      model: { value: matrices.subarray(16 * i, 16 * (i + 1)) },
    }),
  );
}

export function prepare(job) {
  const renderer = new THREE.WebGLRenderer({ antialias: !job.aliased });
  renderer.setSize(SIZE.width, SIZE.height);
  renderer.setClearColor(`rgb(${BACKGROUND})`);
  renderer.sortObjects = false;

  const drawing = drawingFor(job);
  const matrices = new Float32Array(16 * drawing.objects.length);
  const writeMatrices = matrixWriter(drawing);
  const textures = drawing.textures.map(createTexture);
  const meshesOf = isInstanced(drawing) ? instancedMeshes : separateMeshes;
  const root = new THREE.Scene().add(
    ...drawing.parts.flatMap((part) => meshesOf(part, lookOf(drawing, part, textures), matrices)),
  );
  // The shaders hold the view and the projection.
  const camera = new THREE.Camera();
  const draw = (frame) => {
    writeMatrices(frame, matrices);
    renderer.render(root, camera);
  };
  return { renderer, draw };
}

/** The mean milliseconds from moving the objects to having the pixels in memory, and the last frame. */
export async function time(job) {
  const { renderer, draw } = prepare(job);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * SIZE.width * SIZE.height);
  const drawAndRead = (frame) => {
    draw(frame);
    gl.readPixels(0, 0, SIZE.width, SIZE.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  };
  return { time: await timeFrames(drawAndRead, job.frames), png: renderer.domElement.toDataURL() };
}

export function snapshot(job) {
  const { renderer, draw } = prepare(job);
  draw(0);
  return renderer.domElement.toDataURL();
}
