// Finds the solids among placed meshes. One mesh may hold many solids, and one solid may be split into many meshes.
import { group } from 'd3-array';
import { Point3D, type Matrix3D } from '../../math/index.js';
import type { MeshGeometry3D } from '../mesh-geometry.js';
import { firstAlike } from '../topology.js';
import { type Moments, type Shell, shellsOf, WATERTIGHT } from './shells.js';

/** A mesh, and the matrix that places it among the others. */
export interface PlacedMesh {
  readonly mesh: MeshGeometry3D;
  readonly matrix: Matrix3D;
}

/** A closed surface. */
export interface Solid {
  /** Negative if the surface faces inwards. */
  readonly volume: number;
  /** The index of the first placed mesh that has a part of the surface. */
  readonly part: number;
  /** Instances of one solid have the same shell. */
  readonly shell: Shell;
  /** The solid in which this surface is a cavity, once a plane has shown that. */
  container?: Solid;
}

/** A solid may lack a few triangles, as scans and exports often do. See `Moments.isClosed`. */
const NEARLY_CLOSED = 0.05;

interface PlacedShell {
  readonly part: number;
  readonly shell: Shell;
  readonly matrix: Matrix3D;
  readonly moments: Moments;
  solid?: Solid;
}

/**
 * For each placed mesh and each of its shells, the solid that the shell belongs to, or undefined for an open surface.
 * Shells whose rims meet within `tolerance` are joined only if they are not closed without each other, so that solids
 * which touch stay apart.
 */
export function findSolids(parts: readonly PlacedMesh[], tolerance: number): (Solid | undefined)[][] {
  const byPart = parts.map(({ mesh, matrix }, part) =>
    shellsOf(mesh).shells.map((shell): PlacedShell => ({
      part,
      shell,
      matrix,
      moments: shell.moments.transform(matrix),
    })),
  );
  const all = byPart.flat();
  const open = (shells: PlacedShell[]) => shells.filter(({ solid }) => !solid);
  for (const shell of all) close([shell], WATERTIGHT);
  for (const shells of byPart.map(open))
    if (shells.length > 1) for (const joined of joinAtRims(shells, tolerance)) close(joined, WATERTIGHT);
  for (const joined of joinAtRims(open(all), tolerance)) close(joined, NEARLY_CLOSED);
  return byPart.map((shells) => shells.map(({ solid }) => solid));
}

/** Makes one solid of the shells, if together they are closed. */
function close(shells: readonly PlacedShell[], share: number): void {
  const moments = shells.map((member) => member.moments).reduce((sum, next) => sum.add(next));
  if (!moments.isClosed(share)) return;
  const solid = { volume: moments.volume, part: shells[0].part, shell: shells[0].shell };
  for (const member of shells) member.solid = solid;
}

/** Groups the shells whose rims share a vertex, by union-find. */
function joinAtRims(shells: readonly PlacedShell[], tolerance: number): Iterable<PlacedShell[]> {
  const [points, owners]: number[][] = [[], []];
  shells.forEach(({ shell: { rim }, matrix }, owner) => {
    for (let at = 0; at < rim.length; at += 3) {
      const { x, y, z } = matrix.transform(new Point3D(rim[at], rim[at + 1], rim[at + 2]));
      points.push(x, y, z);
      owners.push(owner);
    }
  });
  const parents = shells.map((_, index) => index);
  const rootOf = (index: number): number => {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  };
  firstAlike(new Float64Array(points), tolerance).forEach((first, point) => {
    parents[rootOf(owners[point])] = rootOf(owners[first]);
  });
  return group(shells, (_, index) => rootOf(index)).values();
}
