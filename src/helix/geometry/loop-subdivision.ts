import type { Point3D, Point3DLike } from '../../math/index.js';
import { drawnIndices, MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import { subdivideLoop } from '../../mesh/subdivision.js';
import { meshOver } from '../../mesh/vertex-arrays.js';
import { Mesh3D } from './mesh-3d.js';

/** Whose weights a subdivision gives to a vertex's neighbours. */
export type SubdivisionScheme = 'Loop' | 'Warren';

/** The weight of each of a vertex's neighbours, by their number. */
const WEIGHTS: Record<SubdivisionScheme, (count: number) => number> = {
  // Helix loses the cosine term of Loop's formula to an integer division, and so shrinks a mesh a little more.
  Loop: (count) => (5 / 8 - (3 / 8) ** 2) / count,
  Warren: (count) => (count > 3 ? 3 / 8 / count : 3 / 16),
};

/** Smooths a mesh whose triangles share their vertices, by splitting each triangle in four. */
export class LoopSubdivision {
  scheme: SubdivisionScheme = 'Loop';
  private mesh: MeshGeometry3D;

  constructor(
    ...args: [mesh: MeshGeometry3D] | [vertices: Iterable<Point3DLike>, triangleIndices: Iterable<number>]
  ) {
    const [positions, triangleIndices] =
      args.length === 1 ? [args[0].positions, args[0].triangleIndices] : args;
    this.mesh = new MeshGeometry3D({ positions, triangleIndices }).clone();
  }

  get positions(): Point3D[] {
    return [...this.mesh.positions];
  }

  subdivide(times = 1): void {
    for (let i = 0; i < times; i++) {
      const { positions, indices } = subdivideLoop(
        this.mesh.positions.numbers,
        drawnIndices(this.mesh),
        WEIGHTS[this.scheme],
      );
      this.mesh = meshOver({ positions }, indices);
    }
  }

  toMeshGeometry3D(): MeshGeometry3D {
    return this.mesh.clone();
  }

  toMesh3D(): Mesh3D {
    return new Mesh3D(this.mesh.positions, this.mesh.triangleIndices);
  }
}
