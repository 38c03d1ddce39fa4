// The control points are those of Martin Newell's Utah teapot, as three.js gives them (MIT; see docs/reference/helix.md).
import { bezierAt } from '../../paint/drawing/outline.js';
import { declareClass, property } from '../../properties/index.js';
import type { MeshGeometry3D } from '../../scene/index.js';
import { MeshBuilder } from '../mesh-builder.js';
import { MeshElement3D } from './mesh-element.js';
import { placed, type Shape } from './shape.js';
import { point, REBUILDS, vector } from './value-types.js';

/** Chains of cubic curves, as a distance from the axis and a height, from the bottom up: the pot, then the lid. */
// prettier-ignore
const PROFILES = [
  [[0, 0], [1.425, 0], [1.5, 0.075], [1.5, 0.15], [1.5, 0.225], [2, 0.45], [2, 0.9], [2, 1.35], [1.75, 1.875], [1.5, 2.4],
    [1.4375, 2.53125], [1.3375, 2.53125], [1.4, 2.4]],
  [[1.4, 2.4], [1.3, 2.55], [0.4, 2.55], [0.2, 2.7], [0, 2.85], [0.8, 3.15], [0, 3.15]],
];

/** The handle and the spout. Each row is x and z of one side, x and z of the other, and how far it bulges between. */
// prettier-ignore
const LIMBS = [
  [[-1.6, 2.025, -1.5, 2.25, 0.3], [-2.3, 2.025, -2.5, 2.25, 0.3], [-2.7, 2.025, -3, 2.25, 0.3], [-2.7, 1.8, -3, 1.8, 0.3],
    [-2.7, 1.575, -3, 1.35, 0.3], [-2.5, 1.125, -2.65, 0.9375, 0.3], [-2, 0.9, -1.9, 0.6, 0.3]],
  [[1.7, 1.425, 1.7, 0.6, 0.66], [2.6, 1.425, 3.1, 0.825, 0.66], [2.3, 2.1, 2.4, 2.025, 0.25], [2.7, 2.4, 3.3, 2.4, 0.25],
    [2.8, 2.475, 3.525, 2.49375, 0.25], [2.9, 2.475, 3.45, 2.5125, 0.15], [2.8, 2.4, 3.2, 2.4, 0.15]],
];

const STEPS = 12;

/** Each whole number of `t` is the end of one curve. */
function along(chain: readonly number[][], t: number): number[] {
  const curve = Math.min(Math.floor(t), (chain.length - 4) / 3);
  const [a, b, c, d] = chain.slice(3 * curve);
  return a.map((_, i) => bezierAt(a[i], b[i], c[i], d[i], t - curve));
}

function teapotMesh(): MeshGeometry3D {
  const builder = new MeshBuilder();
  for (const chain of PROFILES) {
    const profile = Array.from({ length: (STEPS * (chain.length - 1)) / 3 + 1 }, (_, i) =>
      along(chain, i / STEPS),
    );
    builder.addLathe({ profile, slices: 4 * STEPS, creaseAngle: 180 });
  }
  for (const chain of LIMBS) {
    const at = (u: number, v: number): number[] => {
      const [x0, z0, x1, z1, bulge] = along(chain, v);
      const [near, far] = [
        [x0, 0, z0],
        [x1, 0, z1],
      ];
      return along(
        [near, [x0, -bulge, z0], [x1, -bulge, z1], far, [x1, bulge, z1], [x0, bulge, z0], near],
        u,
      );
    };
    builder.addSurface({ at, u: [0, 2], v: [0, 2], columns: 2 * STEPS, rows: 2 * STEPS });
  }
  return builder.toMesh().freeze();
}

let mesh: MeshGeometry3D | undefined;

/** The Utah teapot, about 3.2 long. */
export class Teapot extends declareClass(
  'Teapot',
  MeshElement3D,
  {
    position: property(point, [0, 0, 1]),
    spoutDirection: property(vector, [1, 0, 0]),
    upDirection: property(vector, [0, 0, 1]),
  },
  REBUILDS,
) {
  protected plan(): Shape {
    const placing = { origin: this.position, axis: this.upDirection, xAxis: this.spoutDirection };
    const placement = placed(placing, [0.5, 0.5, 0.5]).translatePrepend([0, 0, -1.74]);
    return { key: 'teapot', triangles: 72 * STEPS ** 2, placement, build: () => (mesh ??= teapotMesh()) };
  }
}
