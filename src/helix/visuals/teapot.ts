// The control points are those of Martin Newell's Utah teapot, as three.js gives them (MIT; see docs/reference/helix.md).
import { Matrix3D, Vector3D } from '../../math/index.js';
import { Basis } from '../../mesh/axes.js';
import { bezierAt } from '../../paint/drawing/outline.js';
import type { Init } from '../../properties/declare-class.js';
import { declareClass, type Property, property } from '../../properties/index.js';
import { MatrixTransform3D, type MeshGeometry3D } from '../../scene/index.js';
import { MeshBuilder } from '../builder/mesh-builder.js';
import { type Instancing, MeshElement3D } from './mesh-element.js';
import { point, vector } from './value-types.js';

/** A chain of cubic curves, as a distance from the axis and a height, from the bottom of the pot to its rim. */
// prettier-ignore
const PROFILE = [[0, 0], [1.425, 0], [1.5, 0.075], [1.5, 0.15], [1.5, 0.225], [2, 0.45], [2, 0.9], [2, 1.35], [1.75, 1.875],
  [1.5, 2.4], [1.4375, 2.53125], [1.3375, 2.53125], [1.4, 2.4]];

/** The four cubic curves with which the teapot approximates a circle. */
// prettier-ignore
const CIRCLE = [[1, 0], [1, 0.56], [0.56, 1], [0, 1], [-0.56, 1], [-1, 0.56], [-1, 0], [-1, -0.56], [-0.56, -1], [0, -1],
  [0.56, -1], [1, -0.56], [1, 0]];

/** The handle and the spout. Each row is x and z of one side, x and z of the other, and how far it bulges between. */
// prettier-ignore
const LIMBS = [
  [[-1.6, 2.025, -1.5, 2.25, 0.3], [-2.3, 2.025, -2.5, 2.25, 0.3], [-2.7, 2.025, -3, 2.25, 0.3], [-2.7, 1.8, -3, 1.8, 0.3],
    [-2.7, 1.575, -3, 1.35, 0.3], [-2.5, 1.125, -2.65, 0.9375, 0.3], [-2, 0.9, -1.9, 0.6, 0.3]],
  [[1.7, 1.425, 1.7, 0.6, 0.66], [2.6, 1.425, 3.1, 0.825, 0.66], [2.3, 2.1, 2.4, 2.025, 0.25], [2.7, 2.4, 3.3, 2.4, 0.25],
    [2.8, 2.475, 3.525, 2.49375, 0.25], [2.9, 2.475, 3.45, 2.5125, 0.15], [2.8, 2.4, 3.2, 2.4, 0.15]],
];

/** The quads along each curve. */
const STEPS = 6;

/** A point of a chain of curves. Each whole number of `t` is the end of one curve. */
function along(chain: readonly number[][], t: number): number[] {
  const curve = Math.min(Math.floor(t), (chain.length - 4) / 3);
  const [a, b, c, d] = chain.slice(3 * curve);
  return a.map((_, i) => bezierAt(a[i], b[i], c[i], d[i], t - curve));
}

function potAt(u: number, v: number): number[] {
  const [[cos, sin], [radius, height]] = [along(CIRCLE, u), along(PROFILE, v)];
  return [radius * cos, radius * sin, height];
}

function limbAt(chain: readonly number[][], u: number, v: number): number[] {
  const [x0, z0, x1, z1, bulge] = along(chain, v);
  // prettier-ignore
  return along([[x0, 0, z0], [x0, -bulge, z0], [x1, -bulge, z1], [x1, 0, z1], [x1, bulge, z1], [x0, bulge, z0], [x0, 0, z0]], u);
}

/** Helix's teapot is half the size of Newell's, with Y up and its origin inside the pot. */
function toHelixSpace([x, y, z]: readonly number[]): number[] {
  return [x / 2 - 0.021127, z / 2 - 0.869322, -y / 2];
}

const placing = {
  position: property(point, [0, 0, 1]),
  spoutDirection: property(vector, [1, 0, 0]),
  upDirection: property(vector, [0, 0, 1]),
};

/** The Utah teapot without its lid, about 3.2 long. As in Helix, its own properties work by setting `transform`. */
export class Teapot extends declareClass('Teapot', MeshElement3D, placing, { affects: 'nothing' }) {
  constructor(init: Init<typeof MeshElement3D.properties & typeof placing> = {}) {
    super(init);
    if (!this.readLocalValue('transform')) this.updateTransform();
  }

  /** @internal */
  override commitValue(changed: Property, value: unknown): void {
    super.commitValue(changed, value);
    if (changed.name in placing) this.updateTransform();
  }

  protected tessellate(): MeshGeometry3D | null {
    const builder = new MeshBuilder(true, false);
    const addPatches = (at: (u: number, v: number) => number[], count: number) =>
      builder.addSurface({
        at: (u, v) => toHelixSpace(at(u, v)),
        u: [0, count],
        v: [0, count],
        columns: count * STEPS,
        rows: count * STEPS,
      });
    addPatches(potAt, 4);
    for (const chain of LIMBS) addPatches((u, v) => limbAt(chain, u, v), 2);
    return builder.toMesh();
  }

  /** @internal */
  protected override instancing(): Instancing {
    return { type: Teapot, properties: {}, placement: Matrix3D.identity };
  }

  private updateTransform(): void {
    const { position, spoutDirection, upDirection } = this;
    const basis = new Basis(
      position,
      spoutDirection,
      upDirection,
      Vector3D.crossProduct(upDirection, spoutDirection),
    );
    this.transform = new MatrixTransform3D(basis.toMatrix());
  }
}
