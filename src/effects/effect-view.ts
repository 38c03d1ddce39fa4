import { Matrix3D, Rect } from '../math/index.js';
import { toDegrees } from '../math/scalars.js';
import { fullViewCamera } from '../scene/fit.js';
import {
  AmbientLight,
  DirectionalLight,
  MatrixTransform3D,
  type Model3D,
  Model3DGroup,
  ModelVisual3D,
} from '../scene/index.js';
import { Viewport3DVisual } from '../ui/core/viewport-3d.js';
import type { BoxSize } from './deformation.js';

/** The camera's distance, as a multiple of the control's longer side. */
const EYE_DISTANCE = 2.5;

export function eyeDistance({ width, height }: BoxSize): number {
  return EYE_DISTANCE * Math.max(width, height);
}

/** Lights that give a surface facing the viewer exactly its own colours, and dim it as it turns away. */
export function frontLights(): Model3D[] {
  return [new AmbientLight('#606060'), new DirectionalLight('#A0A0A0', [0, 0, -1])];
}

/** A viewport that covers a control exactly. Its models are given in the control's own coordinates. */
export class EffectView extends Viewport3DVisual {
  constructor(size: BoxSize, models: readonly Model3D[]) {
    const { width, height } = size;
    const unit = 1 / height;
    const transform = new MatrixTransform3D(
      Matrix3D.identity.scale([unit, -unit, unit]).translate([(-width / 2) * unit, 0.5, 0]),
    );
    super({
      camera: fullViewCamera(width / height, 2 * toDegrees(Math.atan(width / 2 / eyeDistance(size)))),
      viewport: new Rect(0, 0, width, height),
      children: [new ModelVisual3D({ content: new Model3DGroup(models), transform })],
    });
  }
}
