import { type Point3DLike, Vector3D } from '../math/index.js';
import { enumeration } from '../properties/index.js';
import { Axes, type Placing } from './axes.js';
import type { MeshData } from './mesh-data.js';
import { cosSin, hasSize } from './parameters.js';

/** A box. */
export interface BoxOptions extends Omit<Placing, 'origin'> {
  readonly center?: Point3DLike;
  /** The size along X, Y and Z. Default 1 each. */
  readonly size?: number | readonly [number, number, number];
  /** Faces to leave open. */
  readonly without?: readonly BoxFace[];
}

/** Each face's normal, and the direction to the right as the face is seen from outside with Z up. */
// prettier-ignore
const BOX_FACES = {
  '+x': [[1, 0, 0], [0, 1, 0]], '-x': [[-1, 0, 0], [0, -1, 0]],
  '+y': [[0, 1, 0], [-1, 0, 0]], '-y': [[0, -1, 0], [1, 0, 0]],
  '+z': [[0, 0, 1], [1, 0, 0]], '-z': [[0, 0, -1], [1, 0, 0]],
};
export type BoxFace = keyof typeof BOX_FACES;

const FACE_AXES = Object.entries(BOX_FACES).map(([face, [normal, right]]) => ({
  face: face as BoxFace,
  normal,
  right,
  up: Vector3D.crossProduct(normal, right).toArray(),
}));

/** Adds a box. */
export function addBox(data: MeshData, { center, axis, xAxis, size = 1, without = [] }: BoxOptions): void {
  const sides = typeof size === 'number' ? [size, size, size] : size;
  for (const side of sides) hasSize({ size: side });
  const axes = new Axes({ origin: center, axis, xAxis });
  for (const { face, normal, right, up } of FACE_AXES) {
    if (without.includes(face)) continue;
    const facing = axes.vector(normal[0], normal[1], normal[2]);
    data.addGrid(1, 1, (column, row) => {
      const along = (i: number): number =>
        sides[i] * (normal[i] / 2 + (column - 0.5) * right[i] + (row - 0.5) * up[i]);
      data.addVertex(axes.point(along(0), along(1), along(2)), facing, column, 1 - row);
    });
  }
}

const PHI = (1 + Math.sqrt(5)) / 2;

/** The distinct vectors that the seeds give with every choice of signs, in each of the three cyclic orders. */
function variantsOf(...seeds: number[][]): Vector3D[] {
  const all = seeds.flatMap((seed) =>
    Array.from({ length: 24 }, (_, n) =>
      Vector3D.from(seed.map((_, i) => seed[(i + (n >> 3)) % 3] * ((n >> i) & 1 ? -1 : 1))),
    ),
  );
  return all.filter((vector, i) => all.findIndex((other) => other.equals(vector)) === i);
}

const evenCorners = (): Vector3D[] => variantsOf([1, 1, 1]).filter(({ x, y, z }) => x * y * z > 0);

/** Each solid's corners, and its faces' normals, which are the corners of its dual. */
const SOLIDS = {
  tetrahedron: () => [evenCorners(), evenCorners().map((corner) => corner.negate())],
  cube: () => [variantsOf([1, 1, 1]), variantsOf([1, 0, 0])],
  octahedron: () => [variantsOf([1, 0, 0]), variantsOf([1, 1, 1])],
  dodecahedron: () => [variantsOf([1, 1, 1], [0, 1 / PHI, PHI]), variantsOf([0, PHI, 1])],
  icosahedron: () => [variantsOf([0, PHI, 1]), variantsOf([1, 1, 1], [0, 1 / PHI, PHI])],
};
export type PolyhedronKind = keyof typeof SOLIDS;
export const polyhedronKind = enumeration('regular polyhedron', Object.keys(SOLIDS) as PolyhedronKind[]);

/** A regular polyhedron. */
export interface PolyhedronOptions {
  readonly kind: PolyhedronKind;
  readonly center?: Point3DLike;
  /** From the centre to a corner. Default 1. */
  readonly radius?: number;
  /**
   * Whether normals point away from the centre, so that the solid is lit like a ball. Default false, for flat
   * faces.
   */
  readonly smooth?: boolean;
}

/** Adds a regular polyhedron. */
export function addPolyhedron(
  data: MeshData,
  { kind, center, radius = 1, smooth = false }: PolyhedronOptions,
): void {
  const [corners, normals] = SOLIDS[polyhedronKind.from(kind)]();
  if (!hasSize({ radius })) return;
  const axes = new Axes({ origin: center });
  for (const normal of normals) {
    const heights = corners.map((corner) => Vector3D.dotProduct(corner, normal));
    const face = corners.filter((_, i) => heights[i] > Math.max(...heights) - 1e-9);
    const { x, y } = new Axes({ axis: normal, xAxis: face[0] });
    const bearing = (corner: Vector3D): number =>
      Math.atan2(Vector3D.dotProduct(corner, y), Vector3D.dotProduct(corner, x));
    const indices = face
      .sort((a, b) => bearing(a) - bearing(b))
      .map((corner, i) => {
        const [cos, sin] = cosSin(90 + (360 * (i + 0.5 * ((face.length + 1) % 2))) / face.length);
        const position = axes.point(...corner.multiply(radius / corner.length).toArray());
        return data.addVertex(position, (smooth ? corner : normal).toArray(), (1 + cos) / 2, (1 - sin) / 2);
      });
    for (let i = 2; i < indices.length; i++) data.addTriangle(indices[0], indices[i - 1], indices[i]);
  }
}
