import {
  AmbientLight,
  DiffuseMaterial,
  GeometryModel3D,
  MeshBuilder,
  ModelVisual3D,
  OrthographicCamera,
  Viewport3D,
} from 'viewport3d';
import { pixelAt as colorAt } from './pictures.js';

/** A viewport of models and visuals. By default it spans -2 to 2 from left to right, looking down -Z. */
export function viewportOf(items, camera = new OrthographicCamera({ position: [0, 0, 5], width: 4 })) {
  const children = items.map((item) => ('visual3DModel' in item ? item : new ModelVisual3D(item)));
  return new Viewport3D({ camera, children });
}

/** A square of side 2 facing +Z. A colour stands for a diffuse material. */
export function square(material, z = 0) {
  const mesh = new MeshBuilder().addGrid({ center: [0, 0, z], size: [2, 2] }).toMesh();
  return new GeometryModel3D(mesh, typeof material === 'string' ? new DiffuseMaterial(material) : material);
}

export const whiteLight = () => new AmbientLight('White');

/** RGBA at a pixel, by default the middle one. */
export const pixelAt = (picture, x = picture.width >> 1, y = picture.height >> 1) => [
  ...colorAt(picture, x, y),
];
