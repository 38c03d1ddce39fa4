import { extentKernel } from './kernel.js';
import { Matrix3D, Point3D, Rect3D, Vector3D } from '../math/index.js';
import { cached } from '../properties/changeable.js';
import type { StoredNumbers } from '../properties/number-collections.js';
import { drawnIndices, type Geometry3D, MeshGeometry3D } from '../mesh/mesh-geometry.js';
import { forEachPlacedModel, type Node3D } from './placed-models.js';
import { PointCloud } from './point-cloud.js';

const BLOCK = 3 * 2048;

/** Returns a byte for each position, which is 1 if the position is drawn and finite. */
function markDrawn(geometry: Geometry3D): Uint8Array {
  const { count, stored } = geometry.positions;
  return extentKernel.run((kernel, memory) => {
    const marks = memory.zeros(count);
    if (geometry instanceof MeshGeometry3D)
      memory.inBlocks(Uint32Array, drawnIndices(geometry), BLOCK, (indices, length) =>
        kernel.markVertices(indices, length, marks),
      );
    else memory.view(Uint8Array, marks, count).fill(1);
    memory.inBlocks(Float64Array, stored, BLOCK, (points, length, start) =>
      kernel.unmarkInfinite(points, length / 3, marks + start / 3),
    );
    return memory.view(Uint8Array, marks, count).slice();
  });
}

/** The finite positions that are drawn, as x, y, z triples. */
export const drawnPositions = cached((geometry: Geometry3D): StoredNumbers => {
  const positions = geometry.positions.stored;
  const used = markDrawn(geometry);
  if (!used.includes(0)) return positions;
  const drawn = new Float64Array(positions.length);
  let at = 0;
  for (let i = 0; i < used.length; i++)
    for (let axis = 0; used[i] && axis < 3; axis++) drawn[at++] = positions[3 * i + axis];
  return drawn.slice(0, at);
});

const cloudOf = cached((geometry: Geometry3D) => new PointCloud(drawnPositions(geometry)));

/**
 * Measures some nodes exactly, from their transformed vertices. WPF's bounds transform boxes instead, and so are
 * looser.
 */
export class Extent {
  private readonly parts: { cloud: PointCloud; matrix: Matrix3D }[] = [];

  /** `toTarget` transforms from the nodes' space to the space in which to measure. */
  constructor(nodes: Iterable<Node3D>, toTarget?: Matrix3D) {
    const add = (_: unknown, geometry: Geometry3D, matrix: Matrix3D): void => {
      const cloud = cloudOf(geometry);
      const { points } = cloud;
      if (points.length === 0 || !matrix.elements.every(Number.isFinite)) return;
      if (matrix.isAffine) this.parts.push({ cloud, matrix });
      else {
        const projected = new Float64Array(points.length);
        for (let at = 0; at < points.length; at += 3)
          projected.set(pointAt(points, at, matrix).toArray(), at);
        this.parts.push({
          cloud: new PointCloud(projected.map((part) => (Number.isFinite(part) ? part : 0))),
          matrix: Matrix3D.identity,
        });
      }
    };
    forEachPlacedModel(nodes, add, toTarget);
  }

  /** Adds points that are already in the space in which to measure. */
  include(points: readonly Point3D[]): void {
    if (points.length === 0) return;
    const cloud = new PointCloud(Float64Array.from(points.flatMap((point) => point.toArray())));
    this.parts.push({ cloud, matrix: Matrix3D.identity });
  }

  get isEmpty(): boolean {
    return this.parts.length === 0;
  }

  get bounds(): Rect3D {
    if (this.isEmpty) return Rect3D.empty;
    const directions = [-1, 1].flatMap((way) => [
      new Vector3D(way, 0, 0),
      new Vector3D(0, way, 0),
      new Vector3D(0, 0, way),
    ]);
    return Rect3D.around(directions.flatMap((direction) => this.farthest(direction).toArray()));
  }

  /** The vertex that goes farthest along a direction. */
  farthest({ x, y, z }: Vector3D): Point3D {
    let [best, bestAt, reach] = [this.parts[0], 0, -Infinity];
    for (const part of this.parts) {
      const { points } = part.cloud;
      const m = part.matrix.elements;
      const ownX = m[0] * x + m[1] * y + m[2] * z;
      const ownY = m[4] * x + m[5] * y + m[6] * z;
      const ownZ = m[8] * x + m[9] * y + m[10] * z;
      const at = part.cloud.farthest(ownX, ownY, ownZ);
      const distance =
        points[at] * ownX + points[at + 1] * ownY + points[at + 2] * ownZ + m[12] * x + m[13] * y + m[14] * z;
      if (distance > reach) [best, bestAt, reach] = [part, at, distance];
    }
    return pointAt(best.cloud.points, bestAt, best.matrix);
  }
}

function pointAt(points: StoredNumbers, at: number, matrix: Matrix3D): Point3D {
  return matrix.transform(new Point3D(points[at], points[at + 1], points[at + 2]));
}
