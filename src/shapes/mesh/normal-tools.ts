import { clamp, toRadians } from '../../math/scalars.js';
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

function renumber(indices: Uint32Array, numbers: Uint32Array): Uint32Array {
  const renumbered = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) renumbered[i] = numbers[indices[i]];
  return renumbered;
}

/** How a mesh's triangles meet, by position rather than by index. */
class Creases {
  readonly indices: Uint32Array;
  /** The corners' vertices, with equal positions made one. */
  readonly places: Uint32Array;
  readonly neighbours: Int32Array;
  readonly faceNormals: Float32Array;
  private readonly leastCosine: number;

  constructor(mesh: MeshGeometry3D, creaseAngle: number, isWelded = false) {
    this.indices = drawnIndices(mesh);
    this.places = isWelded ? this.indices : renumber(this.indices, firstAlike(mesh.positions.numbers));
    this.neighbours = edgeNeighbours(this.places, mesh.positions.count);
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
    const a = edge - (edge % 3);
    const b = other - (other % 3);
    return other >= 0 && n[a] * n[b] + n[a + 1] * n[b + 1] + n[a + 2] * n[b + 2] >= this.leastCosine;
  }

  /** For each corner, the number that it shares with all those joined to it round its vertex by smooth edges. */
  fans(): { fans: Uint32Array; count: number } {
    const { places, neighbours } = this;
    const leaders = new Uint32Array(places.length);
    for (let corner = 0; corner < leaders.length; corner++) leaders[corner] = corner;
    const leaderOf = (corner: number): number => {
      while (leaders[corner] !== corner) corner = leaders[corner] = leaders[leaders[corner]];
      return corner;
    };
    const join = (a: number, b: number): void => {
      const first = leaderOf(a);
      const second = leaderOf(b);
      leaders[Math.max(first, second)] = Math.min(first, second);
    };
    for (let edge = 0; edge < places.length; edge++) {
      const other = neighbours[edge];
      if (other < edge || !this.isSmooth(edge)) continue;
      const sameWay = places[edge] === places[other];
      join(sameWay ? other : nextCorner(other), edge);
      join(sameWay ? nextCorner(other) : other, nextCorner(edge));
    }
    // A leader comes before those that it leads, so it has its number by then.
    let count = 0;
    for (let corner = 0; corner < leaders.length; corner++)
      leaders[corner] = leaders[corner] === corner ? count++ : leaders[leaders[corner]];
    return { fans: leaders, count };
  }
}

function squaredDistance(positions: Float64Array, from: number, to: number): number {
  const x = positions[3 * to] - positions[3 * from];
  const y = positions[3 * to + 1] - positions[3 * from + 1];
  const z = positions[3 * to + 2] - positions[3 * from + 2];
  return x * x + y * y + z * z;
}

/** Each fan's unit normal, in which a triangle counts by its angle at the vertex. */
function fanNormals(
  { indices, faceNormals: faces }: Creases,
  positions: Float64Array,
  fans: Uint32Array,
  count: number,
): Float32Array {
  const sums = new Float32Array(3 * count);
  const add = (face: number, fan: number, angle: number): void => {
    sums[3 * fan] += angle * faces[face];
    sums[3 * fan + 1] += angle * faces[face + 1];
    sums[3 * fan + 2] += angle * faces[face + 2];
  };
  for (let face = 0; face < indices.length; face += 3) {
    const ab = squaredDistance(positions, indices[face], indices[face + 1]);
    const bc = squaredDistance(positions, indices[face + 1], indices[face + 2]);
    const ca = squaredDistance(positions, indices[face + 2], indices[face]);
    const atA = Math.acos(clamp((ab + ca - bc) / (2 * Math.sqrt(ab * ca)), -1, 1)) || 0;
    const atB = Math.acos(clamp((ab + bc - ca) / (2 * Math.sqrt(ab * bc)), -1, 1)) || 0;
    add(face, fans[face], atA);
    add(face, fans[face + 1], atB);
    add(face, fans[face + 2], Math.PI - atA - atB);
  }
  normalizeAll(sums);
  return sums;
}

/**
 * A copy that is smooth across edges where the surface turns by no more than `creaseAngle` degrees, and
 * sharp across the rest. Triangles count by their angle at the vertex, so how a face is cut up does not show.
 */
export function withCreaseNormals(mesh: MeshGeometry3D, creaseAngle = DEFAULT_CREASE_ANGLE): MeshGeometry3D {
  return shadeAlong(new Creases(mesh, creaseAngle), mesh);
}

/** `withCreaseNormals`, after `orient` if any neighbours are wound against each other. `isWelded` vouches that no two positions are equal. */
export function withOrientedCreaseNormals(mesh: MeshGeometry3D, isWelded = false): MeshGeometry3D {
  const creases = new Creases(mesh, DEFAULT_CREASE_ANGLE, isWelded);
  return creases.isWoundOneWay ? shadeAlong(creases, mesh) : withCreaseNormals(orient(mesh));
}

function shadeAlong(creases: Creases, mesh: MeshGeometry3D): MeshGeometry3D {
  const { indices } = creases;
  const { fans, count } = creases.fans();
  const ofFans = fanNormals(creases, mesh.positions.numbers, fans, count);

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
  const creases = new Creases(mesh, creaseAngle ?? 0);
  const { indices, neighbours } = creases;
  const ends: number[] = [];
  for (let edge = 0; edge < indices.length; edge++) {
    if (neighbours[edge] < edge && (creaseAngle === undefined || !creases.isSmooth(edge)))
      ends.push(indices[edge], indices[nextCorner(edge)]);
  }
  return Uint32Array.from(ends);
}
