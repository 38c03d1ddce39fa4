import { MeshGeometry3D } from '../../scene/index.js';
import { drawnIndices } from '../../scene/mesh.js';
import { drawnNormals } from '../../scene/normals.js';
import { edgeNeighbours, firstAlike } from './topology.js';

/** A new mesh whose vertex i copies the given one's vertex `sources[i]`. Normals stay left out if they were. */
export function regather(
  mesh: MeshGeometry3D,
  sources: ArrayLike<number>,
  triangleIndices: Uint32Array,
): MeshGeometry3D {
  const pick = (numbers: Float32Array | Float64Array, width: number, absent = 0): Float64Array => {
    const picked = new Float64Array(numbers.length && triangleIndices.length ? width * sources.length : 0);
    for (let i = 0, at = 0; at < picked.length; i++) {
      for (let from = width * sources[i], end = at + width; at < end; at++, from++)
        picked[at] = from < numbers.length ? numbers[from] : absent;
    }
    return picked;
  };
  const hasSomeNormals = mesh.normals.count > 0 && mesh.normals.count < mesh.positions.count;
  return new MeshGeometry3D({
    positions: pick(mesh.positions.numbers, 3),
    normals: pick(hasSomeNormals ? drawnNormals(mesh) : mesh.normals.numbers, 3),
    textureCoordinates: pick(mesh.textureCoordinates.numbers, 2),
    colors: pick(mesh.colors.numbers, 4, 1),
    triangleIndices,
  });
}

/** Gives every triangle three vertices of its own. */
export function unshare(mesh: MeshGeometry3D): MeshGeometry3D {
  const indices = drawnIndices(mesh);
  return regather(
    mesh,
    indices,
    indices.map((_, corner) => corner),
  );
}

/**
 * Makes one vertex of those that have the same texture coordinate and are no more than `tolerance` apart
 * on any axis. Normals are dropped, and so are triangles that collapse.
 */
export function weld(mesh: MeshGeometry3D, tolerance = 0): MeshGeometry3D {
  const places = firstAlike(mesh.positions.numbers, tolerance);
  const uvs = mesh.textureCoordinates.numbers;
  const keys = new Float64Array(3 * places.length);
  places.forEach((place, vertex) =>
    keys.set([place, uvs.at(2 * vertex) ?? 0, uvs.at(2 * vertex + 1) ?? 0], 3 * vertex),
  );
  const firsts = firstAlike(keys);
  const kept = drawnIndices(mesh).filter((_, corner, all) => {
    const start = corner - (corner % 3);
    const [a, b, c] = [places[all[start]], places[all[start + 1]], places[all[start + 2]]];
    return a !== b && b !== c && c !== a;
  });
  const sources: number[] = [];
  const numbers = new Int32Array(places.length).fill(-1);
  const indices = kept.map((vertex) => {
    const first = firsts[vertex];
    if (numbers[first] < 0) numbers[first] = sources.push(first) - 1;
    return numbers[first];
  });
  const welded = regather(mesh, sources, indices);
  welded.positions.edit((positions) => {
    const given = mesh.positions.numbers;
    sources.forEach((vertex, i) =>
      positions.set(given.subarray(3 * places[vertex], 3 * places[vertex] + 3), 3 * i),
    );
  });
  welded.normals.clear();
  return welded;
}

function withWinding(mesh: MeshGeometry3D, reverses: (triangle: number) => boolean): MeshGeometry3D {
  const indices = drawnIndices(mesh).slice();
  for (let i = 0; i < indices.length; i += 3) if (reverses(i / 3)) indices.subarray(i + 1, i + 3).reverse();
  return regather(
    mesh,
    new Uint32Array(mesh.positions.count).map((_, vertex) => vertex),
    indices,
  );
}

/** Turns the mesh inside out: its winding and its normals. */
export function flip(mesh: MeshGeometry3D): MeshGeometry3D {
  const flipped = withWinding(mesh, () => true);
  flipped.normals.edit((normals) => normals.forEach((part, i) => (normals[i] = 0 - part)));
  return flipped;
}

/**
 * Winds each connected piece one way: outwards if it is closed, and else as most of it is wound already.
 * Normals are dropped.
 */
export function orient(mesh: MeshGeometry3D): MeshGeometry3D {
  const positions = mesh.positions.numbers;
  const places = firstAlike(positions);
  const corners = drawnIndices(mesh).map((vertex) => places[vertex]);
  const neighbours = edgeNeighbours(corners, places.length);
  /** 1 to keep a triangle, -1 to reverse it, 0 until it is reached. */
  const signs = new Int8Array(corners.length / 3);
  for (let seed = 0; seed < signs.length; seed++) {
    if (signs[seed] !== 0) continue;
    signs[seed] = 1;
    const piece = [seed];
    let [closed, volume, votes] = [true, 0, 0];
    for (const triangle of piece) {
      volume += signs[triangle] * volumeUnder(positions, corners, triangle, corners[3 * seed]);
      votes += signs[triangle];
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const other = Math.floor(neighbours[edge] / 3);
        if (other < 0) closed = false;
        else if (signs[other] === 0) {
          // Triangles that agree run along their common edge from opposite ends.
          signs[other] = corners[neighbours[edge]] === corners[edge] ? -signs[triangle] : signs[triangle];
          piece.push(other);
        }
      }
    }
    if ((closed ? volume : votes) < 0) for (const triangle of piece) signs[triangle] *= -1;
  }
  const oriented = withWinding(mesh, (triangle) => signs[triangle] < 0);
  oriented.normals.clear();
  return oriented;
}

/** Six times the signed volume between a triangle and a vertex. */
function volumeUnder(positions: Float64Array, corners: Uint32Array, triangle: number, apex: number): number {
  const part = (corner: number, axis: number): number =>
    positions[3 * corners[3 * triangle + corner] + (axis % 3)] - positions[3 * apex + (axis % 3)];
  let volume = 0;
  for (let axis = 0; axis < 3; axis++)
    volume += part(0, axis) * (part(1, axis + 1) * part(2, axis + 2) - part(1, axis + 2) * part(2, axis + 1));
  return volume;
}
