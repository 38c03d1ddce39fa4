import { Point, Point3D } from '../math/index.js';
import { drawnIndices, type Geometry3D, MeshGeometry3D } from '../mesh/mesh-geometry.js';

interface Corner {
  readonly position: Point3D;
  readonly texture: Point;
}

export function* trianglesOf(geometry: Geometry3D | null): Generator<Corner[]> {
  if (!(geometry instanceof MeshGeometry3D)) return;
  const indices = drawnIndices(geometry);
  const [positions, coordinates] = [geometry.positions.numbers, geometry.textureCoordinates.numbers];
  for (let at = 0; at < indices.length; at += 3) {
    yield Array.from(indices.subarray(at, at + 3), (i) => ({
      position: new Point3D(...positions.subarray(3 * i, 3 * i + 3)),
      texture: new Point(...coordinates.subarray(2 * i, 2 * i + 2)),
    }));
  }
}

/** A tolerance in barycentric coordinates, so that a point on an edge counts as inside. */
const TOLERANCE = 1e-6;

/**
 * The positions on a mesh that have the given texture coordinates, in any order. A coordinate that no triangle covers
 * is left out.
 */
export function positionsAt(geometry: Geometry3D | null, coordinates: readonly Point[]): Point3D[] {
  const waiting = new Set(coordinates);
  const positions: Point3D[] = [];
  for (const [a, b, c] of trianglesOf(geometry)) {
    if (waiting.size === 0) break;
    const [first, second] = [b.texture.subtract(a.texture), c.texture.subtract(a.texture)];
    const area = first.x * second.y - first.y * second.x;
    for (const coordinate of waiting) {
      const { x, y } = coordinate.subtract(a.texture);
      const [u, v] = [(x * second.y - y * second.x) / area, (first.x * y - first.y * x) / area];
      if (!(u >= -TOLERANCE && v >= -TOLERANCE && u + v <= 1 + TOLERANCE)) continue;
      waiting.delete(coordinate);
      const offset = b.position.subtract(a.position).multiply(u);
      positions.push(a.position.add(offset).add(c.position.subtract(a.position).multiply(v)));
    }
  }
  return positions;
}
