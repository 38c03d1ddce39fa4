import { drawnIndices, type MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import { simplify } from '../../mesh/simplify.js';
import { meshOver } from '../../mesh/vertex-arrays.js';
import { MeshGeometryHelper } from './mesh-geometry-helper.js';

/** The sum of squared distances that Helix takes for no loss. */
const LOSSLESS_ERROR = 0.001;

/** Reduces a mesh whose triangles share their vertices. The results have only positions and indices. */
export class MeshSimplification {
  private readonly positions: Float64Array;
  private indices: Uint32Array;

  constructor(mesh: MeshGeometry3D) {
    this.positions = mesh.positions.numbers.slice();
    this.indices = drawnIndices(mesh);
  }

  /**
   * Removes triangles until about `targetCount` are left. With `lossless`, or with no count, it removes only those that
   * hardly change the shape. Helix's `aggressive` and `verbose` have no effect.
   */
  simplify(
    ...args:
      [verbose?: boolean] | [targetCount: number, aggressive?: number, verbose?: boolean, lossless?: boolean]
  ): MeshGeometry3D {
    const [targetCount, , , lossless] = args;
    const [count, maxError] =
      typeof targetCount === 'number' && !lossless ? [targetCount, Infinity] : [0, LOSSLESS_ERROR];
    this.indices = simplify(this.positions, this.indices, count, maxError);
    return this.getMesh();
  }

  /** The mesh as it is after the last simplification. */
  getMesh(): MeshGeometry3D {
    return MeshGeometryHelper.removeIsolatedVertices(meshOver({ positions: this.positions }, this.indices));
  }
}
