// The crowd with three.js, as its users write it: a Mesh for each cube.
import * as THREE from 'three';
import { CANVAS, crowd } from '../../pages/crowd.js';
import { BACKGROUND, CAMERA, LIGHTS, turnAt } from '../../scenes/workloads.js';

// WPF lights colours as they are written.
THREE.ColorManagement.enabled = false;
const renderer = new THREE.WebGLRenderer();
renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
renderer.setSize(CANVAS.width, CANVAS.height);
renderer.setClearColor(`rgb(${BACKGROUND})`);
document.body.append(renderer.domElement);

const { mesh, objects, rotations, colour } = crowd();
const geometry = new THREE.BufferGeometry()
  .setIndex(new THREE.BufferAttribute(mesh.indices, 1))
  .setAttribute('position', new THREE.BufferAttribute(mesh.positions, 3))
  .setAttribute('normal', new THREE.BufferAttribute(mesh.normals, 3));
const materialOf = (bytes) => new THREE.MeshLambertMaterial({ color: `rgb(${bytes})` });
const shared = colour && materialOf(colour);
const sun = new THREE.DirectionalLight('white', (Math.PI * LIGHTS.directional) / 255);
sun.position.set(...LIGHTS.towards);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight('white', (Math.PI * LIGHTS.ambient) / 255));
const cubes = objects.map((object) => {
  const cube = new THREE.Mesh(geometry, shared ?? materialOf(object.colour));
  cube.position.set(...object.offset);
  cube.rotation.order = 'YXZ';
  scene.add(cube);
  return cube;
});
const camera = new THREE.PerspectiveCamera(
  CAMERA.verticalDegrees,
  CANVAS.width / CANVAS.height,
  CAMERA.near,
  CAMERA.far,
);
camera.position.z = CAMERA.distance;

window.drawFrame = async (frame) => {
  await new Promise(requestAnimationFrame);
  objects.forEach((object, i) => {
    const turn = turnAt(object, frame);
    cubes[i].rotation.set(rotations[0].radians(turn), rotations[1].radians(turn), 0);
  });
  renderer.render(scene, camera);
};
