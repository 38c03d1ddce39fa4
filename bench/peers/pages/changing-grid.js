// Replaces and draws a mesh in every frame with three.js.
import * as THREE from 'three';
import { forEachGridItem, PICTURE, SIDE } from '../../scenes/changing-grid.js';
import { timeFrames } from '../../support/timing.js';

export async function time(frames) {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(PICTURE.width, PICTURE.height);
  const camera = new THREE.OrthographicCamera(0, SIDE, SIDE, 0, -20, 20);
  const light = new THREE.DirectionalLight();
  light.position.set(1, 1, 1);
  const mesh = new THREE.Mesh(new THREE.BufferGeometry(), new THREE.MeshLambertMaterial({ color: 'blue' }));
  mesh.frustumCulled = false;
  const scene = new THREE.Scene().add(light, mesh);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * PICTURE.width * PICTURE.height);
  const time = await timeFrames((frame) => {
    const [positions, indices] = [[], []];
    forEachGridItem(
      frame,
      (x, y, z) => positions.push(x, y, z),
      (index) => indices.push(index),
    );
    mesh.geometry.dispose();
    mesh.geometry = new THREE.BufferGeometry()
      .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
      .setIndex(indices);
    mesh.geometry.computeVertexNormals();
    renderer.render(scene, camera);
    gl.readPixels(0, 0, PICTURE.width, PICTURE.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }, frames);
  return { time, triangles: renderer.info.render.triangles };
}
