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
 * Adds a rectangle that faces along `normal`, at half of `depth` from the centre. The texture is upright from the
 * front, unless it is mirrored.
 */
export function addBoxFace(
  data: MeshData,
  center: Point3D,
  normal: Vector3D,
  up: Vector3D,
  [depth, width, height]: readonly number[],
  isMirrored = false,
): void {
  const basis = new Basis(center, Vector3D.crossProduct(normal, up), up, normal);
  const facing = normal.toArray();
  const first = data.vertexCount;
  for (let corner = 0; corner < 4; corner++) {
    const left = corner === 1 || corner === 2 ? 1 : 0;
    const top = corner >> 1;
    const position = basis.point((left - 0.5) * width, (top - 0.5) * height, depth / 2);
    data.addVertex(position, facing, isMirrored ? left : 1 - left, 1 - top);
  }
  data.addQuad(first + 2, first + 1, first, first + 3);
}

/** Adds faces of the box that is centred on the origin of a basis, with a size along each of its vectors. */
export function addBoxFaces(
  data: MeshData,
  basis: Basis,
  sizes: readonly number[],
  layout: BoxLayout,
  isMirrored = false,
): void {
  const vectors = [basis.x, basis.y, basis.z];
  const axisOf = (face: BoxFace): number => 'xyz'.indexOf(face[1]);
  const vectorOf = (face: BoxFace): Vector3D =>
    face[0] === '+' ? vectors[axisOf(face)] : vectors[axisOf(face)].negate();
  for (const [face, up] of layout) {
    const faceSizes = [sizes[axisOf(face)], sizes[3 - axisOf(face) - axisOf(up)], sizes[axisOf(up)]];
    addBoxFace(data, basis.origin, vectorOf(face), vectorOf(up), faceSizes, isMirrored);
  }
}

// prettier-ignore
const UPRIGHT: BoxLayout = [['+x', '+z'], ['-x', '+z'], ['+y', '+z'], ['-y', '+z'], ['+z', '+y'], ['-z', '-y']];

/** Adds a box. */
export function addBox(data: MeshData, { center, axis, xAxis, size = 1, without = [] }: BoxOptions): void {
  const sides = typeof size === 'number' ? [size, size, size] : size;
  for (const side of sides) hasSize({ size: side });
  // The box is moved into place afterwards, so that the faces at a corner get exactly the same position.
  const start = data.mark();
  addBoxFaces(
    data,
    STANDARD_BASIS,
    sides,
    UPRIGHT.filter(([face]) => !without.includes(face)),
  );
  data.transformSince(start, new Axes({ origin: center, axis, xAxis }));
}
