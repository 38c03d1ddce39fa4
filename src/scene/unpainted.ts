import type { ColorLike } from '../math/index.js';
import { DiffuseMaterial, type Material, MaterialGroup, SpecularMaterial } from './materials.js';

/** A satin finish: one colour, with a broad, faint highlight that shows the form. */
export function satinMaterial(color: ColorLike): Material {
  return new MaterialGroup([new DiffuseMaterial(color), new SpecularMaterial('#2E2E2E', 24)]);
}

/** The material of a surface that has none in its model file. */
export const unpaintedMaterial = satinMaterial('#A9B8CC').freeze();
