import { type Point3DLike, Vector3D } from '../math/index.js';
import { enumeration } from '../properties/index.js';
import { Axes } from './axes.js';
import type { MeshData } from './mesh-data.js';
import { cosSin, hasSize } from './parameters.js';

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

/** The corners of a regular solid on the unit sphere, and its faces as counter-clockwise lists of corners. */
export interface RegularSolid {
  readonly corners: readonly Vector3D[];
  readonly faces: readonly { readonly normal: Vector3D; readonly corners: readonly number[] }[];
}

const solids = new Map<PolyhedronKind, RegularSolid>();

export function regularSolid(kind: PolyhedronKind): RegularSolid {
  const known = solids.get(kind);
  if (known) return known;
  const [corners, normals] = SOLIDS[kind]().map((vectors) => vectors.map((vector) => vector.normalize()));
  const faces = normals.map((normal) => {
    const heights = corners.map((corner) => Vector3D.dotProduct(corner, normal));
    const face = [...corners.keys()].filter((i) => heights[i] > Math.max(...heights) - 1e-9);
    const { x, y } = new Axes({ axis: normal, xAxis: corners[face[0]] });
    const bearing = (i: number): number =>
      Math.atan2(Vector3D.dotProduct(corners[i], y), Vector3D.dotProduct(corners[i], x));
    return { normal, corners: face.sort((a, b) => bearing(a) - bearing(b)) };
  });
  solids.set(kind, { corners, faces });
  return { corners, faces };
}

/** Adds a regular polyhedron. */
export function addPolyhedron(
  data: MeshData,
  { kind, center, radius = 1, smooth = false }: PolyhedronOptions,
): void {
  const { corners, faces } = regularSolid(polyhedronKind.from(kind));
  if (!hasSize({ radius })) return;
  const axes = new Axes({ origin: center });
  for (const { normal, corners: face } of faces) {
    const indices = face.map((corner, i) => {
      const [cos, sin] = cosSin(90 + (360 * (i + 0.5 * ((face.length + 1) % 2))) / face.length);
      const position = axes.point(...corners[corner].multiply(radius).toArray());
      return data.addVertex(
        position,
        (smooth ? corners[corner] : normal).toArray(),
        (1 + cos) / 2,
        (1 - sin) / 2,
      );
    });
    data.addFan(indices);
  }
}
