import { counted } from '../../diagnostics/input-error.js';
import type { Point3D, Point3DLike, PointLike, Vector3DLike } from '../../math/index.js';
import { Creases } from '../../mesh/creases.js';
import { cut } from '../../mesh/cut.js';
import { drawnIndices, MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import { unshare } from '../../mesh/mesh-tools.js';
import { vertexNormals } from '../../mesh/normals.js';
import { edgeNeighbours, firstAlike, nextCorner, weldPositions } from '../../mesh/topology.js';
import { gather, gatherVertices, meshOver, verticesOf } from '../../mesh/vertex-arrays.js';
import { Int32Collection, Vector3DCollection } from '../../properties/index.js';
import { combineSegments, getContourSegments, halfSpaceOf } from './contours.js';
import { centroidOf } from './extensions.js';

/** The ends of each edge that passes a test, lower index first. An edge is named by the corner at which it starts. */
function edgesWhere(indices: Uint32Array, isWanted: (edge: number) => boolean): Int32Collection {
  const ends = new Int32Collection();
  for (let edge = 0; edge < indices.length; edge++) {
    if (!isWanted(edge)) continue;
    ends.add(Math.min(indices[edge], indices[nextCorner(edge)]));
    ends.add(Math.max(indices[edge], indices[nextCorner(edge)]));
  }
  return ends;
}

/** The vertices that `indices` use, in their old order, and the indices renumbered to refer to them. */
function usedVertices(
  indices: Uint32Array,
  vertexCount: number,
): { kept: number[]; renumbered: Uint32Array } {
  const numbers = new Uint32Array(vertexCount);
  for (const index of indices) numbers[index] = 1;
  const kept = [...numbers.keys()].filter((vertex) => numbers[vertex]);
  for (const [number, vertex] of kept.entries()) numbers[vertex] = number;
  return { kept, renumbered: indices.map((index) => numbers[index]) };
}

/** Helix's functions on meshes. None changes the mesh that it is given. */
export const MeshGeometryHelper = {
  combineSegments,
  getContourSegments,
  /** A copy in which every triangle has three vertices of its own. */
  noSharedVertices: unshare,

  /** The normals that WPF would use: at each vertex, the mean direction of its triangles. */
  calculateNormals(
    ...args: [mesh: MeshGeometry3D] | [positions: Iterable<Point3DLike>, triangleIndices: Iterable<number>]
  ): Vector3DCollection {
    const mesh =
      args.length === 1 ? args[0] : new MeshGeometry3D({ positions: args[0], triangleIndices: args[1] });
    return new Vector3DCollection(vertexNormals(mesh.positions.numbers, drawnIndices(mesh)));
  },

  /** Pairs of indices: each edge once. Unlike the function `findEdges`, this goes by indices and not by positions. */
  findEdges(mesh: MeshGeometry3D): Int32Collection {
    const indices = drawnIndices(mesh);
    const twins = edgeNeighbours(indices, mesh.positions.count);
    return edgesWhere(indices, (edge) => twins[edge] < 0 || twins[edge] > edge);
  },

  /** Pairs of indices: the edges whose two indices only one triangle uses. */
  findBorderEdges(mesh: MeshGeometry3D): Int32Collection {
    const indices = drawnIndices(mesh);
    const twins = edgeNeighbours(indices, mesh.positions.count);
    return edgesWhere(indices, (edge) => twins[edge] < 0);
  },

  /** Pairs of indices: the edges at which two triangles meet at more than an angle in degrees. */
  findSharpEdges(mesh: MeshGeometry3D, minimumAngle: number): Int32Collection {
    const indices = drawnIndices(mesh);
    const { positions, welded } = weldPositions(mesh.positions.numbers, indices);
    const hasArea = (corner: number): boolean =>
      new Set(welded.subarray(corner - (corner % 3), corner - (corner % 3) + 3)).size === 3;
    const solid = [...indices.keys()].filter(hasArea);
    const creases = new Creases(
      positions,
      Uint32Array.from(solid, (corner) => welded[corner]),
      { creaseAngle: minimumAngle },
    );
    const isSharp = (edge: number): boolean =>
      creases.neighbours[edge] >= 0 && creases.neighbours[edge] < edge && !creases.isSmooth(edge);
    return edgesWhere(
      Uint32Array.from(solid, (corner) => indices[corner]),
      isSharp,
    );
  },

  /** The part of a mesh in front of a plane, with the cut left open. */
  cut(mesh: MeshGeometry3D, position: Point3DLike, normal: Vector3DLike): MeshGeometry3D {
    const part = cut(mesh, halfSpaceOf(position, normal));
    return part === mesh ? mesh.clone() : (part ?? new MeshGeometry3D());
  },

  /** Merges the vertices whose squared distance is about `eps` or less. The result has only positions and indices. */
  simplify(mesh: MeshGeometry3D, eps: number): MeshGeometry3D {
    const firsts = firstAlike(mesh.positions.numbers, Math.sqrt(eps));
    const { kept, renumbered } = usedVertices(firsts, firsts.length);
    return meshOver(
      { positions: gather(mesh.positions.numbers, 3, kept) },
      drawnIndices(mesh).map((index) => renumbered[index]),
    );
  },

  /** A mesh without the vertices that no triangle uses. Its collections are the `out` parameters of C#'s longer form. */
  removeIsolatedVertices(
    ...args:
      | [mesh: MeshGeometry3D]
      | [
          vertices: Iterable<Point3DLike>,
          triangles: Iterable<number>,
          texture: Iterable<PointLike> | null,
          normals: Iterable<Vector3DLike> | null,
        ]
  ): MeshGeometry3D {
    const mesh =
      args.length === 1
        ? args[0]
        : new MeshGeometry3D({
            positions: args[0],
            triangleIndices: args[1],
            textureCoordinates: args[2],
            normals: args[3],
          });
    const { kept, renumbered } = usedVertices(drawnIndices(mesh), mesh.positions.count);
    return meshOver(gatherVertices(verticesOf(mesh), kept), renumbered);
  },

  /** Removes, in place, the triangles that have an index of `vertexCount` or more. */
  removeOutOfRangeTriangles(triangles: number[] | Int32Collection, vertexCount: number): void {
    const all = [...triangles];
    const kept = all.filter((_, i) =>
      all.slice(i - (i % 3), i - (i % 3) + 3).every((index) => index < vertexCount),
    );
    if (Array.isArray(triangles)) triangles.length = 0;
    else triangles.clear();
    for (const index of kept) {
      if (Array.isArray(triangles)) triangles.push(index);
      else triangles.add(index);
    }
  },

  /** A line of text for each fault in a mesh, or null if it has none. */
  validate({ positions, normals, textureCoordinates, triangleIndices }: MeshGeometry3D): string | null {
    const vertices = counted(positions.count, 'position');
    const faults = Object.entries({ normal: normals, 'texture coordinate': textureCoordinates })
      .filter(([, { count }]) => count !== 0 && count !== positions.count)
      .map(([noun, { count }]) => `The mesh has ${vertices} but ${counted(count, noun)}.`);
    if (triangleIndices.count % 3 !== 0) faults.push('The last triangle has fewer than three indices.');
    for (const [i, index] of triangleIndices.numbers.entries()) {
      if (index < 0 || index >= positions.count)
        faults.push(`Triangle ${Math.floor(i / 3)} has the index ${index}, but the mesh has ${vertices}.`);
    }
    return faults.length ? faults.join('\n') : null;
  },

  /** The mean of some points. */
  getCentroid: (vertices: Iterable<Point3DLike>): Point3D => centroidOf([...vertices]),
};
