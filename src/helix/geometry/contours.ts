import { Point, Point3D, type Point3DLike, Vector3D, type Vector3DLike } from '../../math/index.js';
import { clipTriangle, type HalfSpace, heightsIn } from '../../mesh/cut.js';
import { drawnIndices, type MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import { firstAlike, groupBy } from '../../mesh/topology.js';
import type { NumberCollection } from '../../properties/index.js';

/**
 * The half-space in front of a plane. Helix normalises the normal but not the plane's distance from the origin, so a
 * normal that is not a unit vector multiplies that distance by its length. Scenes that were tuned in Helix rely on this.
 */
export function halfSpaceOf(position: Point3DLike, normal: Vector3DLike): HalfSpace {
  return [
    ...Vector3D.from(normal)
      .divide(Vector3D.from(normal).length || 1)
      .toArray(),
    -Vector3D.dotProduct(Point3D.from(position).toVector3D(), normal),
  ];
}

/** What is left of a triangle in front of a plane. These are the `out` parameters of C#'s `ContourFacet`. */
export interface ContourFacet {
  /** The vertices that the cut makes. They are numbered on from the mesh's own, through all the calls. */
  readonly newPositions: Point3D[];
  readonly newNormals: Vector3D[];
  readonly newTextureCoordinates: Point[];
  readonly triangleIndices: number[];
}

/** Cuts a mesh with a plane, one triangle at a time. */
export class ContourHelper {
  private readonly heights: Float64Array;
  private vertexCount: number;

  constructor(
    planeOrigin: Point3DLike,
    planeNormal: Vector3DLike,
    private readonly mesh: MeshGeometry3D,
  ) {
    this.heights = heightsIn(halfSpaceOf(planeOrigin, planeNormal), mesh.positions.numbers);
    this.vertexCount = mesh.positions.count;
  }

  contourFacet(index0: number, index1: number, index2: number): ContourFacet {
    const { positions, normals, textureCoordinates } = this.mesh;
    const facet: ContourFacet = {
      newPositions: [],
      newNormals: [],
      newTextureCoordinates: [],
      triangleIndices: [],
    };
    const polygon = clipTriangle([index0, index1, index2], this.heights, (from, to, share) => {
      facet.newPositions.push(Point3D.from(interpolate(positions, from, to, share)));
      if (normals.count) facet.newNormals.push(Vector3D.from(interpolate(normals, from, to, share)));
      if (textureCoordinates.count)
        facet.newTextureCoordinates.push(Point.from(interpolate(textureCoordinates, from, to, share)));
      return this.vertexCount++;
    });
    for (let i = 2; i < polygon.length; i++)
      facet.triangleIndices.push(polygon[0], polygon[i - 1], polygon[i]);
    return facet;
  }
}

function interpolate(
  items: NumberCollection<{ toArray(): number[] }>,
  from: number,
  to: number,
  share: number,
): number[] {
  const end = items.get(to).toArray();
  return items
    .get(from)
    .toArray()
    .map((part, i) => part + share * (end[i] - part));
}

/** The two ends of the line along which a plane crosses each triangle. An edge that lies in the plane counts once. */
export function getContourSegments(
  mesh: MeshGeometry3D,
  position: Point3DLike,
  normal: Vector3DLike,
): Point3D[] {
  // Vertices in the plane are treated as just in front of it, so that a contour through them has no gaps.
  const heights = heightsIn(halfSpaceOf(position, normal), mesh.positions.numbers).map(
    (height) => height || Number.MIN_VALUE,
  );
  const indices = drawnIndices(mesh);
  const segments: Point3D[] = [];
  for (let face = 0; face < indices.length; face += 3) {
    const ends: Point3D[] = [];
    clipTriangle(indices.subarray(face, face + 3), heights, (from, to, share) =>
      ends.push(
        Point3D.from(interpolate(mesh.positions, from, to, heights[from] === Number.MIN_VALUE ? 0 : share)),
      ),
    );
    if (ends.length === 2 && !ends[0].equals(ends[1])) segments.push(...ends);
  }
  return segments;
}

/**
 * Joins segments, given as pairs of points, into curves. Two ends meet if their squared distance is about `eps` or
 * less. A closed curve ends with a repeat of its first point.
 */
export function combineSegments(segments: Iterable<Point3DLike>, eps: number): Point3D[][] {
  const ends = Array.from(segments, (point) => Point3D.from(point));
  ends.length -= ends.length % 2;
  const joints = firstAlike(Float64Array.from(ends.flatMap((end) => end.toArray())), Math.sqrt(eps));
  const { starts, members } = groupBy(joints, ends.length);
  const isUsed = new Uint8Array(ends.length / 2);
  /** The points that follow an end, along unused segments. A segment's two ends differ in the lowest bit. */
  const follow = (start: number): Point3D[] => {
    const points: Point3D[] = [];
    for (let end = start; ;) {
      const next = members
        .subarray(starts[joints[end]], starts[joints[end] + 1])
        .find((other) => !isUsed[other >> 1]);
      if (next === undefined) return points;
      isUsed[next >> 1] = 1;
      points.push(ends[(end = next ^ 1)]);
    }
  };
  const curves: Point3D[][] = [];
  for (let end = 0; end < ends.length; end += 2) {
    if (isUsed[end >> 1]) continue;
    isUsed[end >> 1] = 1;
    const after = follow(end + 1);
    curves.push([...follow(end).reverse(), ends[end], ends[end + 1], ...after]);
  }
  return curves;
}
