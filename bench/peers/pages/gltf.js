// Draws a glTF file with three.js's own loader and physically based materials, under an environment.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { timeFrames } from '../../support/timing.js';

// three.js lightens occlusion on bright colours. The glTF specification and other renderers do not.
THREE.ShaderChunk.aomap_fragment = THREE.ShaderChunk.aomap_fragment.replace(
  /computeMultiBounceOcclusion\( (\w+), [\w.]+ \)/g,
  '$1',
);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.toneMapping = THREE.NeutralToneMapping;
renderer.setClearColor('white');
const environments = new Map();

async function prefiltered(url) {
  const texture = await new HDRLoader().loadAsync(url);
  return new THREE.PMREMGenerator(renderer).fromEquirectangular(texture).texture;
}

async function open({ model, environment, width, height, time = 0, camera }) {
  if (!environments.has(environment)) environments.set(environment, prefiltered(environment));
  const gltf = await new GLTFLoader().loadAsync(model);
  const scene = new THREE.Scene().add(gltf.scene);
  scene.environment = await environments.get(environment);
  // A skinned mesh can leave its bounds.
  scene.traverse((node) => (node.frustumCulled = false));
  const [clip] = gltf.animations;
  if (clip) {
    const mixer = new THREE.AnimationMixer(gltf.scene);
    mixer.clipAction(clip).setLoop(THREE.LoopOnce).play().clampWhenFinished = true;
    mixer.update(Math.min(time, clip.duration));
  }
  scene.updateMatrixWorld();
  // The camera is copied, so that it stays where it is when the model turns.
  const view = gltf.cameras[camera].clone(false);
  gltf.cameras[camera].matrixWorld.decompose(view.position, view.quaternion, new THREE.Vector3());
  view.aspect = width / height;
  view.updateProjectionMatrix();
  renderer.setSize(width, height, false);
  return (degrees) => {
    gltf.scene.rotation.y = THREE.MathUtils.degToRad(degrees);
    renderer.render(scene, view);
  };
}

export async function snapshot(job) {
  (await open(job))(0);
  return renderer.domElement.toDataURL();
}

/** The mean milliseconds from turning the model by a degree to having the pixels in memory, and the last frame. */
export async function time(job) {
  const draw = await open(job);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * job.width * job.height);
  const drawAndRead = (frame) => {
    draw(frame);
    gl.readPixels(0, 0, job.width, job.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  };
  return { time: await timeFrames(drawAndRead, job.frames), png: renderer.domElement.toDataURL() };
}

export function driver() {
  const gl = renderer.getContext();
  return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
}
