// The least that shows a lit cube with three.js.
import {
  BoxGeometry,
  DirectionalLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';

const renderer = new WebGLRenderer();
document.body.append(renderer.domElement);
const camera = new PerspectiveCamera();
camera.position.set(0, 1, 3);
renderer.render(
  new Scene().add(new Mesh(new BoxGeometry(), new MeshLambertMaterial()), new DirectionalLight()),
  camera,
);
