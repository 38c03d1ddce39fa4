// The connected surfaces of one mesh, and the integrals that tell whether a surface encloses a volume.
import { type Matrix3D, Point3D, Vector3D } from '../../math/index.js';
import { cached } from '../../properties/changeable.js';
import { drawnIndices, type MeshGeometry3D } from '../mesh-geometry.js';
import { edgeNeighbours, nextCorner, weldPositions } from '../topology.js';
import { windingSigns } from '../winding.js';

/**
 * Integrals over a surface, with n its normal. By the divergence theorem, a closed surface has ∫n = 0, and
 * ∫(p - origin)n is its volume times the identity matrix. Cracks and T-junctions do not spoil this test, as they would a
 * count of edges. A bowl fails the first condition, and a tube without ends fails the second.
 */
export class Moments {
  constructor(
    readonly origin: Point3D,
    /** ∫n */
    private readonly normal: Vector3D,
    /** ∫xn, ∫yn and ∫zn, with x, y and z measured from the origin. */
    private readonly rows: readonly Vector3D[],
    /** About how far the surface extends from the origin. */
    private readonly reach: number,
  ) {}

  /** Negative for a surface that faces inwards. */
  get volume(): number {
    return (this.rows[0].x + this.rows[1].y + this.rows[2].z) / 3;
  }

  /** Whether the surface has a volume, and its openings spoil the integrals by no more than this share of the volume. */
  isClosed(share: number): boolean {
    const { volume, rows, reach } = this;
    const errors = rows.flatMap((row, i) => row.toArray().map((part, j) => (i === j ? part - volume : part)));
    const error = Math.max(Math.hypot(...errors), (this.normal.length * reach) / 2);
    return Math.abs(volume) > 1e-12 * reach ** 3 && error <= share * Math.abs(volume);
  }

  /** The integrals over both surfaces. */
  add(other: Moments): Moments {
    const offset = other.origin.subtract(this.origin);
    const rows = offset
      .toArray()
      .map((part, i) => this.rows[i].add(other.rows[i]).add(other.normal.multiply(part)));
    const reach = Math.max(this.reach, offset.length + other.reach);
    return new Moments(this.origin, this.normal.add(other.normal), rows, reach);
  }

  /** The integrals over the moved surface. As in WPF, a front stays a front under a mirror. */
  transform(matrix: Matrix3D): Moments {
    if (matrix.isIdentity) return this;
    const m = matrix.elements;
    const axes = [0, 4, 8].map((at) => new Vector3D(m[at], m[at + 1], m[at + 2]));
    const sign = Math.sign(matrix.determinant);
    const cofactors = axes.map((_, i) =>
      Vector3D.crossProduct(axes[(i + 1) % 3], axes[(i + 2) % 3]).multiply(sign),
    );
    const moved = this.rows.map((row) => combination(cofactors, row.toArray()));
    return new Moments(
      matrix.transform(this.origin),
      combination(cofactors, this.normal.toArray()),
      [0, 1, 2].map((axis) => combination(moved, [m[axis], m[axis + 4], m[axis + 8]])),
      this.reach * Math.max(...axes.map(({ length }) => length)),
    );
  }
}

function combination([a, b, c]: readonly Vector3D[], [x, y, z]: readonly number[]): Vector3D {
  return a.multiply(x).add(b.multiply(y)).add(c.multiply(z));
}

/** The share of its volume by which rounding alone can spoil the integrals of a closed surface. */
export const WATERTIGHT = 1e-4;

/** Triangles that are joined by their edges. Triangles meet wherever their positions are equal. */
export interface Shell {
  readonly moments: Moments;
  /** The x, y and z of a vertex of each edge that has only one triangle. */
  readonly rim: readonly number[];
}

/** A mesh's shells. */
export interface Shells {
  readonly shells: readonly Shell[];
  /** For each triangle, its shell's index; or `~index` if the triangle is wound against the rest of its shell. */
  readonly labels: Int32Array;
}

/** Finds a mesh's shells. The result is cached, so moving a plane or the mesh does not find them again. */
export const shellsOf = cached((mesh: MeshGeometry3D): Shells => {
  const { positions, welded } = weldPositions(mesh.positions.numbers, drawnIndices(mesh));
  const neighbours = edgeNeighbours(welded, positions.length / 3);
  const labels = new Int32Array(welded.length / 3);
  const isReached = new Uint8Array(labels.length);
  const queue = new Uint32Array(labels.length);
  const shells: Shell[] = [];
  let signs: Int8Array | undefined;
  for (let seed = 0; seed < labels.length; seed++) {
    if (isReached[seed]) continue;
    const rim: number[] = [];
    let count = 0;
    isReached[(queue[count++] = seed)] = 1;
    for (let next = 0; next < count; next++) {
      labels[queue[next]] = shells.length;
      for (let edge = 3 * queue[next], end = edge + 3; edge < end; edge++) {
        const other = (neighbours[edge] / 3) | 0;
        const at = 3 * welded[edge];
        if (at === 3 * welded[nextCorner(edge)]) continue;
        if (neighbours[edge] < 0) rim.push(positions[at], positions[at + 1], positions[at + 2]);
        else if (!isReached[other]) isReached[(queue[count++] = other)] = 1;
      }
    }
    const triangles = queue.subarray(0, count);
    let moments = momentsOf(positions, welded, triangles, labels);
    // A surface with no rim can fail the test only if some of its triangles are wound the wrong way.
    if (rim.length === 0 && !moments.isClosed(WATERTIGHT)) {
      signs ??= windingSigns(positions, welded);
      for (const triangle of triangles) if (signs[triangle] < 0) labels[triangle] = ~shells.length;
      moments = momentsOf(positions, welded, triangles, labels);
    }
    shells.push({ moments, rim });
  }
  return { shells, labels };
});

function momentsOf(
  p: Float64Array,
  welded: Uint32Array,
  triangles: Uint32Array,
  labels: Int32Array,
): Moments {
  const first = 3 * welded[3 * triangles[0]];
  const sums = new Float64Array(12);
  let squaredReach = 0;
  for (let i = 0; i < triangles.length; i++) {
    const a = 3 * welded[3 * triangles[i]];
    const b = 3 * welded[3 * triangles[i] + 1];
    const c = 3 * welded[3 * triangles[i] + 2];
    const centreX = (p[a] + p[b] + p[c]) / 3 - p[first];
    const centreY = (p[a + 1] + p[b + 1] + p[c + 1]) / 3 - p[first + 1];
    const centreZ = (p[a + 2] + p[b + 2] + p[c + 2]) / 3 - p[first + 2];
    squaredReach = Math.max(squaredReach, centreX * centreX + centreY * centreY + centreZ * centreZ);
    const half = labels[triangles[i]] < 0 ? -0.5 : 0.5;
    for (let x = 0, y = 1, z = 2; x < 3; x++, y = z, z = x - 1) {
      const area =
        half *
        ((p[b + y] - p[a + y]) * (p[c + z] - p[a + z]) - (p[b + z] - p[a + z]) * (p[c + y] - p[a + y]));
      sums[x] += area;
      sums[3 + x] += centreX * area;
      sums[6 + x] += centreY * area;
      sums[9 + x] += centreZ * area;
    }
  }
  const [normal, ...rows] = [0, 3, 6, 9].map((at) => new Vector3D(sums[at], sums[at + 1], sums[at + 2]));
  return new Moments(
    new Point3D(p[first], p[first + 1], p[first + 2]),
    normal,
    rows,
    Math.sqrt(squaredReach),
  );
}
