import { Rect } from '../math/index.js';
import { toDegrees } from '../math/scalars.js';
import { fullViewCamera } from '../scene/fit.js';
import {
  AmbientLight,
  DirectionalLight,
  MatrixTransform3D,
  MeshGeometry3D,
  type Model3D,
  Model3DGroup,
  ModelVisual3D,
} from '../scene/index.js';
import { Viewport3DVisual } from '../ui/core/viewport-3d.js';
import type { Box } from './deformation.js';

/** How far away the eye is, in the control's longer sides. */
const EYE_DISTANCE = 2.5;

export function eyeDistance({ width, height }: Pick<Box, 'width' | 'height'>): number {
  return EYE_DISTANCE * Math.max(width, height);
}

/** Lights that give a surface facing the viewer exactly its own colours, and dim it as it turns away. */
export function frontLights(): Model3D[] {
  return [new AmbientLight('#606060'), new DirectionalLight('#A0A0A0', [0, 0, -1])];
}

/** Lays models that are given in a control's own coordinates exactly over it, through a full-view camera. */
export class EffectView extends Viewport3DVisual {
  constructor(size: Pick<Box, 'width' | 'height'>, models: readonly Model3D[]) {
    const { width, height } = size;
    const unit = 1 / height;
    const transform = new MatrixTransform3D([
      unit,
      0,
      0,
      0,
      0,
      -unit,
      0,
      0,
      0,
      0,
      unit,
      0,
      (-width / 2) * unit,
      0.5,
      0,
      1,
    ]);
    super({
      camera: fullViewCamera(width / height, 2 * toDegrees(Math.atan(width / 2 / eyeDistance(size)))),
      viewport: new Rect(0, 0, width, height),
      children: [new ModelVisual3D({ content: new Model3DGroup(models), transform })],
    });
  }
}

/**
 * A flat grid over a box, row by row from its top left, with the whole texture on it. It faces +Z.
 * `us` and `vs` are where its lines are, from 0 to 1.
 */
export function gridMesh(box: Box, us: Float64Array, vs: Float64Array): MeshGeometry3D {
  const count = us.length * vs.length;
  const [positions, textureCoordinates] = [new Float64Array(3 * count), new Float64Array(2 * count)];
  const triangleIndices: number[] = [];
  for (let row = 0, i = 0; row < vs.length; row++) {
    for (let column = 0; column < us.length; column++, i++) {
      const [u, v, below] = [us[column], vs[row], i + us.length];
      positions.set([box.x + u * box.width, box.y + v * box.height], 3 * i);
      textureCoordinates.set([u, v], 2 * i);
      if (below < count && column + 1 < us.length)
        triangleIndices.push(i, i + 1, below + 1, i, below + 1, below);
    }
  }
  return new MeshGeometry3D({ positions, textureCoordinates, triangleIndices });
}
