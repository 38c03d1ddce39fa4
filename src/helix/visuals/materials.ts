import type { BrushLike } from '../../paint/brushes/index.js';
import { Color } from '../../math/index.js';
import { clamp } from '../../math/scalars.js';
import { DiffuseMaterial, MaterialGroup, SpecularMaterial } from '../../scene/index.js';

/** A grey, from black at 0 to white at 1. */
export function gray(brightness: number): Color {
  const level = Math.floor(255 * clamp(brightness, 0, 1));
  return Color.fromRgb(level, level, level);
}

const HIGHLIGHT = new SpecularMaterial('White', 100).freeze();

/** The material that a shape's Fill stands for: the brush as a diffuse layer, and a white highlight. */
export function fillMaterial(brush: BrushLike): MaterialGroup {
  return new MaterialGroup([new DiffuseMaterial(brush), HIGHLIGHT]);
}
