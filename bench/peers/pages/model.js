// Draws a model file with three.js's own loaders and materials, fitted to the view.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

const FIELD_OF_VIEW = 30;

async function loadModel(url) {
  if (url.endsWith('.glb')) return (await new GLTFLoader().loadAsync(url)).scene;
  return new THREE.Mesh(
    await new STLLoader().loadAsync(url),
    new THREE.MeshLambertMaterial({ color: 'silver' }),
  );
}

function fittedCamera(model, aspect) {
  const box = new THREE.Box3().setFromObject(model);
  const centre = box.getCenter(new THREE.Vector3());
  const radius = 0.55 * Math.max(...box.getSize(new THREE.Vector3()));
  const distance = radius / Math.sin(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2));
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, aspect, distance / 10, distance * 10);
  camera.position.set(1, 0.7, 1).setLength(distance).add(centre);
  camera.lookAt(centre);
  return camera;
}

export async function snapshot({ url, width, height }) {
  const loading = loadModel(url);
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  renderer.setClearColor('white');
  const model = await loading;
  const sun = new THREE.DirectionalLight('white', 2);
  sun.position.set(0.4, 1, 1);
  const scene = new THREE.Scene().add(model, sun, new THREE.AmbientLight('white', 0.8));
  renderer.render(scene, fittedCamera(model, width / height));
  return renderer.domElement.toDataURL();
}
