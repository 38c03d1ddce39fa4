import { drawnIndices, MeshGeometry3D, setDrawnIndices } from '../../scene/mesh.js';
import { drawnNormals } from '../../scene/normals.js';
import { Creases } from './creases.js';
import { orient, regather } from './mesh-tools.js';
import { DEFAULT_CREASE_ANGLE } from './profile.js';
import { firstAlike, nextCorner } from './topology.js';

/** A copy with WPF's own normals written out: averaged over the triangles that share a vertex's index. */
export function withDefaultNormals(mesh: MeshGeometry3D): MeshGeometry3D {
  const copy = mesh.clone();
  copy.normals.clear();
  copy.normals = drawnNormals(copy);
  return copy;
}

/** A copy in which every triangle is lit evenly. */
export function withFlatNormals(mesh: MeshGeometry3D): MeshGeometry3D {
  return withCreaseNormals(mesh, 0);
}

/** A copy that is smooth across every edge, whether or not its triangles share vertices. */
export function withSmoothNormals(mesh: MeshGeometry3D): MeshGeometry3D {
  return withCreaseNormals(mesh, 180);
}

function renumber(indices: Uint32Array, numbers: Uint32Array): Uint32Array {
  const renumbered = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) renumbered[i] = numbers[indices[i]];
  return renumbered;
}

function creasesOf(mesh: MeshGeometry3D, creaseAngle: number): Creases {
  const positions = mesh.positions.numbers;
  return new Creases(positions, renumber(drawnIndices(mesh), firstAlike(positions)), creaseAngle);
}

/**
 * A copy that is smooth across edges where the surface turns by no more than `creaseAngle` degrees, and
 * sharp across the rest. Triangles count by their angle at the vertex, so how a face is cut up does not show.
 */
export function withCreaseNormals(mesh: MeshGeometry3D, creaseAngle = DEFAULT_CREASE_ANGLE): MeshGeometry3D {
  return shadeAlong(creasesOf(mesh, creaseAngle), mesh);
}

/** `withCreaseNormals`, after `orient` if any neighbours are wound against each other. */
export function withOrientedCreaseNormals(mesh: MeshGeometry3D): MeshGeometry3D {
  const creases = creasesOf(mesh, DEFAULT_CREASE_ANGLE);
  return creases.isWoundOneWay ? shadeAlong(creases, mesh) : withCreaseNormals(orient(mesh));
}

/** `withOrientedCreaseNormals` of bare triangles in which no two positions are equal, without making their mesh first. */
export function meshOfWelded(positions: Float32Array, indices: Uint32Array): MeshGeometry3D {
  const creases = new Creases(positions, indices, DEFAULT_CREASE_ANGLE);
  if (!creases.isWoundOneWay)
    return withCreaseNormals(orient(new MeshGeometry3D({ positions, triangleIndices: indices })));
  const { ofCorners, normals } = creases.fans();
  const ofFans = new Float32Array(normals.length);
  for (let corner = 0, made = 0; corner < indices.length; corner++) {
    if (3 * ofCorners[corner] < made) continue;
    for (let axis = 0; axis < 3; axis++) ofFans[made++] = positions[3 * indices[corner] + axis];
  }
  const mesh = new MeshGeometry3D({ positions: ofFans, normals });
  setDrawnIndices(mesh, ofCorners);
  return mesh;
}

function shadeAlong(creases: Creases, mesh: MeshGeometry3D): MeshGeometry3D {
  const indices = drawnIndices(mesh);
  const { ofCorners: fans, normals: ofFans } = creases.fans();
  const count = ofFans.length / 3;

  // A fan becomes one vertex for each run of its corners with one texture coordinate and colour.
  const [uvs, colors] = [mesh.textureCoordinates.numbers, mesh.colors.numbers];
  const differ = (numbers: Float64Array, width: number, a: number, b: number): boolean => {
    for (let part = 0; numbers.length > 0 && part < width; part++)
      if (numbers[width * a + part] !== numbers[width * b + part]) return true;
    return false;
  };
  const most = uvs.length + colors.length > 0 ? indices.length : count;
  const sources = new Uint32Array(most);
  const normals = new Float32Array(3 * most);
  const latest = new Int32Array(count).fill(-1);
  const renumbered = new Uint32Array(indices.length);
  let made = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const fan = fans[corner];
    const vertex = indices[corner];
    const known = latest[fan] < 0 ? -1 : sources[latest[fan]];
    if (
      known !== vertex &&
      (known < 0 || differ(uvs, 2, known, vertex) || differ(colors, 4, known, vertex))
    ) {
      for (let axis = 0; axis < 3; axis++) normals[3 * made + axis] = ofFans[3 * fan + axis];
      sources[made] = vertex;
      latest[fan] = made++;
    }
    renumbered[corner] = latest[fan];
  }
  const result = regather(mesh, sources.subarray(0, made), renumbered);
  result.normals = normals.subarray(0, 3 * made);
  return result;
}

/**
 * Pairs of vertex indices, each edge once: the open ones and those where the surface turns by more than
 * `creaseAngle` degrees, or with no angle all of them, for a wireframe.
 */
export function findEdges(mesh: MeshGeometry3D, creaseAngle?: number): Uint32Array {
  const creases = creasesOf(mesh, creaseAngle ?? 0);
  const indices = drawnIndices(mesh);
  const { neighbours } = creases;
  const ends: number[] = [];
  for (let edge = 0; edge < indices.length; edge++) {
    if (neighbours[edge] < edge && (creaseAngle === undefined || !creases.isSmooth(edge)))
      ends.push(indices[edge], indices[nextCorner(edge)]);
  }
  return Uint32Array.from(ends);
}

/** Exporters write zeros or NaN for normals that they do not have, and a few of those on slivers. */
export function areUsable(normals: ArrayLike<number>): boolean {
  let useless = 0;
  for (let i = 0; i < normals.length; i += 3)
    if (!(Math.abs(normals[i]) + Math.abs(normals[i + 1]) + Math.abs(normals[i + 2]) > 0)) useless += 3;
  return useless < normals.length / 100;
}
