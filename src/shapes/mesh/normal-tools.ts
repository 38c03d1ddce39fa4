import { toRadians } from '../../math/scalars.js';
import type { MeshGeometry3D } from '../../scene/index.js';
import { drawnIndices } from '../../scene/mesh.js';
import { drawnNormals, faceNormals, normalizeAll } from '../../scene/normals.js';
import { orient, regather } from './mesh-tools.js';
import { DEFAULT_CREASE_ANGLE } from './profile.js';
import { edgeNeighbours, firstAlike, nextCorner } from './topology.js';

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

/** How a mesh's triangles meet, by position rather than by index. */
class Creases {
  readonly indices: Uint32Array;
  /** The corners' vertices, with equal positions made one. */
  readonly places: Uint32Array;
  readonly neighbours: Int32Array;
  readonly faceNormals: Float32Array;
  private readonly leastCosine: number;

  constructor(mesh: MeshGeometry3D, creaseAngle: number) {
    const firsts = firstAlike(mesh.positions.numbers);
    this.indices = drawnIndices(mesh);
    this.places = this.indices.map((vertex) => firsts[vertex]);
    this.neighbours = edgeNeighbours(this.places, firsts.length);
    this.faceNormals = faceNormals(mesh.positions.numbers, this.indices);
    this.leastCosine = Math.cos(toRadians(creaseAngle)) - 3e-7;
  }

  get isWoundOneWay(): boolean {
    const { places, neighbours } = this;
    for (let edge = 0; edge < places.length; edge++) {
      const other = neighbours[edge];
      // An edge of no length, as at a pole, has no direction.
      if (other > edge && places[edge] === places[other] && places[edge] !== places[nextCorner(edge)])
        return false;
    }
    return true;
  }

  isSmooth(edge: number): boolean {
    const n = this.faceNormals;
    const other = this.neighbours[edge];
    const [a, b] = [edge - (edge % 3), other - (other % 3)];
    return other >= 0 && n[a] * n[b] + n[a + 1] * n[b + 1] + n[a + 2] * n[b + 2] >= this.leastCosine;
  }

  /** For each corner, one that stands for all those joined to it round its vertex by smooth edges. */
  fans(): Uint32Array {
    const { places, neighbours } = this;
    const leaders = places.map((_, corner) => corner);
    const leaderOf = (corner: number): number => {
      while (leaders[corner] !== corner) corner = leaders[corner] = leaders[leaders[corner]];
      return corner;
    };
    for (let edge = 0; edge < places.length; edge++) {
      const other = neighbours[edge];
      if (other < edge || !this.isSmooth(edge)) continue;
      const sameWay = places[edge] === places[other];
      leaders[leaderOf(sameWay ? other : nextCorner(other))] = leaderOf(edge);
      leaders[leaderOf(sameWay ? nextCorner(other) : other)] = leaderOf(nextCorner(edge));
    }
    return leaders.map((_, corner) => leaderOf(corner));
  }
}

function angleAt(positions: Float64Array, indices: Uint32Array, corner: number): number {
  const at = 3 * indices[corner];
  const next = 3 * indices[nextCorner(corner)];
  const last = 3 * indices[nextCorner(nextCorner(corner))];
  let product = 0;
  let nextSquared = 0;
  let lastSquared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const toNext = positions[next + axis] - positions[at + axis];
    const toLast = positions[last + axis] - positions[at + axis];
    product += toNext * toLast;
    nextSquared += toNext * toNext;
    lastSquared += toLast * toLast;
  }
  return Math.acos(product / Math.sqrt(nextSquared * lastSquared)) || 0;
}

/**
 * A copy that is smooth across edges where the surface turns by no more than `creaseAngle` degrees, and
 * sharp across the rest. Triangles count by their angle at the vertex, so how a face is cut up does not show.
 */
export function withCreaseNormals(mesh: MeshGeometry3D, creaseAngle = DEFAULT_CREASE_ANGLE): MeshGeometry3D {
  return shadeAlong(new Creases(mesh, creaseAngle), mesh);
}

/** `withCreaseNormals`, after `orient` if any neighbours are wound against each other. */
export function withOrientedCreaseNormals(mesh: MeshGeometry3D): MeshGeometry3D {
  const creases = new Creases(mesh, DEFAULT_CREASE_ANGLE);
  return creases.isWoundOneWay ? shadeAlong(creases, mesh) : withCreaseNormals(orient(mesh));
}

function shadeAlong(creases: Creases, mesh: MeshGeometry3D): MeshGeometry3D {
  const { indices } = creases;
  const fans = creases.fans();
  const positions = mesh.positions.numbers;
  const uvs = mesh.textureCoordinates.numbers;
  const sums = new Float32Array(3 * indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const weight = angleAt(positions, indices, corner);
    for (let axis = 0; axis < 3; axis++)
      sums[3 * fans[corner] + axis] += weight * creases.faceNormals[corner - (corner % 3) + axis];
  }

  // A fan becomes one vertex for each run of its corners with one texture coordinate and colour.
  const sources: number[] = [];
  const sourceFans: number[] = [];
  const latest = new Int32Array(indices.length).fill(-1);
  const sameUv = (a: number, b: number): boolean =>
    uvs.at(2 * a) === uvs.at(2 * b) && uvs.at(2 * a + 1) === uvs.at(2 * b + 1);
  const colors = mesh.colors.numbers;
  const sameColor = (a: number, b: number): boolean =>
    [0, 1, 2, 3].every((part) => colors.at(4 * a + part) === colors.at(4 * b + part));
  const differ = (a: number, b: number): boolean =>
    a !== b && ((uvs.length > 0 && !sameUv(a, b)) || (colors.length > 0 && !sameColor(a, b)));
  const renumbered = indices.map((vertex, corner) => {
    const fan = fans[corner];
    if (latest[fan] < 0 || differ(sources[latest[fan]], vertex)) {
      latest[fan] = sources.push(vertex) - 1;
      sourceFans.push(fan);
    }
    return latest[fan];
  });
  const normals = new Float32Array(3 * sources.length).map(
    (_, i) => sums[3 * sourceFans[Math.floor(i / 3)] + (i % 3)],
  );
  normalizeAll(normals);
  const result = regather(mesh, sources, renumbered);
  result.normals = normals;
  return result;
}

/**
 * Pairs of vertex indices, each edge once: the open ones and those where the surface turns by more than
 * `creaseAngle` degrees, or with no angle all of them, for a wireframe.
 */
export function findEdges(mesh: MeshGeometry3D, creaseAngle?: number): Uint32Array {
  const creases = new Creases(mesh, creaseAngle ?? 0);
  const { indices, neighbours } = creases;
  const ends: number[] = [];
  for (let edge = 0; edge < indices.length; edge++) {
    if (neighbours[edge] < edge && (creaseAngle === undefined || !creases.isSmooth(edge)))
      ends.push(indices[edge], indices[nextCorner(edge)]);
  }
  return Uint32Array.from(ends);
}
