// Draws a workload with three.js.
import * as THREE from 'three';
import { ANISOTROPY, BACKGROUND, SIZE, WORKLOADS, writeMatrices } from '../../scenes/workloads.js';
import { timeFrames } from '../../support/timing.js';
import { isInstanced, objectColours, shaders } from '../shaders.js';

function createGeometry(geometry, { positions, normals, uvs, indices }) {
  return geometry
    .setIndex(new THREE.BufferAttribute(indices, 1))
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
    .setAttribute('uv', new THREE.BufferAttribute(uvs, 2));
}

function createTexture({ data, width, height }) {
  return Object.assign(new THREE.DataTexture(data, width, height), {
    generateMipmaps: true,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    anisotropy: ANISOTROPY,
    needsUpdate: true,
  });
}

function createMesh(scene, geometry, uniforms) {
  const material = new THREE.RawShaderMaterial({
    ...shaders(scene),
    glslVersion: THREE.GLSL3,
    transparent: scene.opacity < 1,
    premultipliedAlpha: true,
    uniforms: { ...uniforms, image: { value: scene.texture && createTexture(scene.texture) } },
  });
  return Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false });
}

function instancedMeshes(scene, matrices) {
  const geometry = createGeometry(new THREE.InstancedBufferGeometry(), scene.mesh)
    .setAttribute('colour', new THREE.InstancedBufferAttribute(objectColours(scene), 4))
    .setAttribute('model', new THREE.InstancedBufferAttribute(matrices, 16).setUsage(THREE.DynamicDrawUsage));
  geometry.instanceCount = scene.objects.length;
  const mesh = createMesh(scene, geometry, {});
  mesh.onAfterRender = () => (geometry.attributes.model.needsUpdate = true);
  return [mesh];
}

function separateMeshes(scene, matrices) {
  const geometry = createGeometry(new THREE.BufferGeometry(), scene.mesh);
  const colours = objectColours(scene);
  return scene.objects.map((_, i) =>
    createMesh(scene, geometry, {
      colour: { value: colours.subarray(4 * i, 4 * (i + 1)) },
      model: { value: matrices.subarray(16 * i, 16 * (i + 1)) },
    }),
  );
}

export function prepare({ name, aliased }) {
  const renderer = new THREE.WebGLRenderer({ antialias: !aliased });
  renderer.setSize(SIZE.width, SIZE.height);
  renderer.setClearColor(`rgb(${BACKGROUND})`);
  renderer.sortObjects = false;

  const scene = WORKLOADS[name].build();
  const matrices = new Float32Array(16 * scene.objects.length);
  const root = new THREE.Scene().add(
    ...(isInstanced(scene) ? instancedMeshes : separateMeshes)(scene, matrices),
  );
  // The shaders hold the view and the projection.
  const camera = new THREE.Camera();
  const draw = (frame) => {
    writeMatrices(scene, frame, matrices);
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
