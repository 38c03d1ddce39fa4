import { drawnIndices, type MeshGeometry3D } from './mesh-geometry.js';
import { firstAlike, weldPositions } from './topology.js';
import { TripleSet } from './triple-set.js';
import { gather, gatherVertices, inOrder, meshOver, verticesOf } from './vertex-arrays.js';
import { reverseTriangles, windingSigns } from './winding.js';

/** Gives every triangle three vertices of its own. */
export function unshare(mesh: MeshGeometry3D): MeshGeometry3D {
  const indices = drawnIndices(mesh);
  return meshOver(gatherVertices(verticesOf(mesh), indices), inOrder(indices.length));
}

/**
 * Merges vertices that have the same texture coordinate and are at most `tolerance` apart on every axis. Normals
 * are dropped, and so are triangles that collapse.
 */
export function weld(mesh: MeshGeometry3D, tolerance = 0): MeshGeometry3D {
  const { positions, textureCoordinates: uvs, colors } = verticesOf(mesh);
  const welded = firstAlike(positions, tolerance);
  const given = drawnIndices(mesh);
  const indices = new Uint32Array(given.length);
  /** Each triple is a welded position's index and a texture coordinate. */
  const distinct = new TripleSet(welded.length / 4);
  const sources: number[] = [];
  let count = 0;
  for (let face = 0; face < given.length; face += 3) {
    const a = welded[given[face]];
    const b = welded[given[face + 1]];
    const c = welded[given[face + 2]];
    if (a === b || b === c || c === a) continue;
    for (let corner = face; corner < face + 3; corner++) {
      const vertex = given[corner];
      const hasUv = 2 * vertex < uvs.length;
      indices[count++] = distinct.add(
        welded[vertex],
        hasUv ? uvs[2 * vertex] : 0,
        hasUv ? uvs[2 * vertex + 1] : 0,
      );
      if (distinct.count > sources.length) sources.push(vertex);
    }
  }
  const vertices = {
    positions: gather(
      positions,
      3,
      sources.map((vertex) => welded[vertex]),
    ),
    textureCoordinates: gather(uvs, 2, sources),
    colors: gather(colors, 4, sources, 1),
  };
  return meshOver(vertices, indices.subarray(0, count));
}

function withWinding(mesh: MeshGeometry3D, signs?: Int8Array): MeshGeometry3D {
  const vertices = gatherVertices(verticesOf(mesh), inOrder(mesh.positions.count));
  return meshOver(vertices, reverseTriangles(drawnIndices(mesh).slice(), signs));
}

/** Turns the mesh inside out: its winding and its normals. */
export function flip(mesh: MeshGeometry3D): MeshGeometry3D {
  const flipped = withWinding(mesh);
  flipped.normals.edit((normals) => normals.forEach((part, i) => (normals[i] = 0 - part)));
  return flipped;
}

/**
 * Winds each connected piece consistently. A closed piece faces outwards, and an open piece follows the majority of
 * its triangles. Normals are dropped.
 */
export function orient(mesh: MeshGeometry3D): MeshGeometry3D {
  const { positions, welded } = weldPositions(mesh.positions.numbers, drawnIndices(mesh));
  const oriented = withWinding(mesh, windingSigns(positions, welded));
  oriented.normals.clear();
  return oriented;
}
