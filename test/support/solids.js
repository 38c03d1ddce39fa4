import { Vector3D } from 'viewport3d';

/** Each triangle as three Vector3Ds, with its corners' indices. */
export function trianglesOf(mesh) {
  const indices = mesh.triangleIndices.count
    ? [...mesh.triangleIndices]
    : Array.from(mesh.positions, (_, i) => i);
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    const corners = indices.slice(3 * i, 3 * i + 3);
    return Object.assign(
      corners.map((index) => mesh.positions.get(index).toVector3D()),
      { indices: corners },
    );
  });
}

/** Positive if the mesh is right side out. */
export function volumeOf(mesh) {
  return (
    trianglesOf(mesh).reduce(
      (sum, [a, b, c]) => sum + Vector3D.dotProduct(a, Vector3D.crossProduct(b, c)),
      0,
    ) / 6
  );
}

/** The edges, between exactly equal positions, that are not run as often one way as the other. */
export function openEdges(mesh) {
  const balance = new Map();
  for (const triangle of trianglesOf(mesh)) {
    triangle.forEach((corner, i) => {
      const ends = [String(corner), String(triangle[(i + 1) % 3])];
      const key = ends.toSorted().join(' to ');
      balance.set(key, (balance.get(key) ?? 0) + (ends[0] < ends[1] ? 1 : -1));
    });
  }
  return [...balance].filter(([, runs]) => runs !== 0).map(([edge]) => edge);
}
