import { drawnIndices, type MeshGeometry3D } from './mesh-geometry.js';
import { firstAlike, placesOf } from './topology.js';
import { TripleSet } from './triple-set.js';
import { gather, gatherVertices, inOrder, meshOver, verticesOf } from './vertex-arrays.js';
import { reverseTriangles, windingSigns } from './winding.js';

/** Gives every triangle three vertices of its own. */
export function unshare(mesh: MeshGeometry3D): MeshGeometry3D {
  const indices = drawnIndices(mesh);
  return meshOver(gatherVertices(verticesOf(mesh), indices), inOrder(indices.length));
}

/**
 * Makes one vertex of those that have the same texture coordinate and are no more than `tolerance` apart
 * on any axis. Normals are dropped, and so are triangles that collapse.
 */
export function weld(mesh: MeshGeometry3D, tolerance = 0): MeshGeometry3D {
  const { positions, textureCoordinates: uvs, colors } = verticesOf(mesh);
  const places = firstAlike(positions, tolerance);
  const given = drawnIndices(mesh);
  const indices = new Uint32Array(given.length);
  /** A place, and a texture coordinate. */
  const distinct = new TripleSet(places.length / 4);
  const sources: number[] = [];
  let count = 0;
  for (let face = 0; face < given.length; face += 3) {
    const a = places[given[face]];
    const b = places[given[face + 1]];
    const c = places[given[face + 2]];
    if (a === b || b === c || c === a) continue;
    for (let corner = face; corner < face + 3; corner++) {
      const vertex = given[corner];
      const hasUv = 2 * vertex < uvs.length;
      indices[count++] = distinct.add(
        places[vertex],
        hasUv ? uvs[2 * vertex] : 0,
        hasUv ? uvs[2 * vertex + 1] : 0,
      );
      if (distinct.count > sources.length) sources.push(vertex);
    }
  }
  const welded = {
    positions: gather(
      positions,
      3,
      sources.map((vertex) => places[vertex]),
    ),
    textureCoordinates: gather(uvs, 2, sources),
    colors: gather(colors, 4, sources, 1),
  };
  return meshOver(welded, indices.subarray(0, count));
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
 * Winds each connected piece one way: outwards if it is closed, and else as most of it is wound already.
 * Normals are dropped.
 */
export function orient(mesh: MeshGeometry3D): MeshGeometry3D {
  const { positions, places } = placesOf(mesh.positions.numbers, drawnIndices(mesh));
  const oriented = withWinding(mesh, windingSigns(positions, places));
  oriented.normals.clear();
  return oriented;
}
