import { Point3D, type Point3DLike, Vector3D } from '../math/index.js';
import { Axes, Basis, type Placing } from './axes.js';
import type { MeshData } from './mesh-data.js';
import { hasSize } from './parameters.js';

/** A face of a box, by the axis along which it faces. */
export type BoxFace = '+x' | '-x' | '+y' | '-y' | '+z' | '-z';

/** A box. */
export interface BoxOptions extends Omit<Placing, 'origin'> {
  readonly center?: Point3DLike;
  /** The size along X, Y and Z. Default 1 each. */
  readonly size?: number | readonly [number, number, number];
  /** Faces to leave open. */
  readonly without?: readonly BoxFace[];
}

/** Faces in the order in which they are added, each with the direction that is up in its texture. */
export type BoxLayout = readonly (readonly [face: BoxFace, up: BoxFace])[];

/** The space in which a box is axis-aligned at the origin. */
export const STANDARD_BASIS = new Basis(
  new Point3D(),
  new Vector3D(1, 0, 0),
  new Vector3D(0, 1, 0),
  new Vector3D(0, 0, 1),
);

/**
 * Adds faces of the box that is centred on the origin of a basis, with a size along each of its vectors. Each texture
 * is upright from outside, unless it is mirrored.
 */
export function addBoxFaces(
  data: MeshData,
  basis: Basis,
  sizes: readonly number[],
  layout: BoxLayout,
  isMirrored = false,
): void {
  for (const [face, up] of layout) {
    const { normal, corners } = geometryOf(face, up);
    const facing = basis.vector(normal.x, normal.y, normal.z);
    const first = data.vertexCount;
    for (let i = 0; i < 4; i++) {
      const { x, y, z } = corners[i];
      const isLeft = i === 1 || i === 2;
      data.addVertex(
        basis.point(x * sizes[0], y * sizes[1], z * sizes[2]),
        facing,
        isLeft === isMirrored ? 1 : 0,
        i < 2 ? 1 : 0,
      );
    }
    data.addQuad(first + 2, first + 1, first, first + 3);
  }
}

const faceGeometries = new Map<string, { normal: Vector3D; corners: Vector3D[] }>();

/** A face of the unit cube around the origin. The corners run clockwise from the bottom right, as seen from outside. */
function geometryOf(face: BoxFace, upFace: BoxFace): { normal: Vector3D; corners: Vector3D[] } {
  const known = faceGeometries.get(face + upFace);
  if (known) return known;
  const [normal, up] = [face, upFace].map(([sign, axis]) =>
    Vector3D.from(['x', 'y', 'z'].map((each) => (each === axis ? Number(`${sign}1`) : 0))),
  );
  const basis = new Basis(new Point3D(), Vector3D.crossProduct(up, normal), up, normal);
  // prettier-ignore
  const corners = [[1, -1], [-1, -1], [-1, 1], [1, 1]].map(([x, y]) => Vector3D.from(basis.point(x / 2, y / 2, 1 / 2)));
  faceGeometries.set(face + upFace, { normal, corners });
  return { normal, corners };
}

// prettier-ignore
const UPRIGHT: BoxLayout = [['+x', '+z'], ['-x', '+z'], ['+y', '+z'], ['-y', '+z'], ['+z', '+y'], ['-z', '-y']];

/** Adds a box. */
export function addBox(data: MeshData, { center, axis, xAxis, size = 1, without = [] }: BoxOptions): void {
  const sides = typeof size === 'number' ? [size, size, size] : size;
  for (const side of sides) hasSize({ size: side });
  addBoxFaces(
    data,
    new Axes({ origin: center, axis, xAxis }),
    sides,
    UPRIGHT.filter(([face]) => !without.includes(face)),
  );
}
