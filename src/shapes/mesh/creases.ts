import { clamp, toRadians } from '../../math/scalars.js';
import { faceNormals, normalizeAll } from '../../scene/normals.js';
import { edgeNeighbours, nextCorner } from './topology.js';

type Positions = Float32Array | Float64Array;

/** The corners that smooth edges join round a vertex are a fan. Fans are numbered by their first corners. */
export interface Fans {
  readonly ofCorners: Uint32Array;
  /** Unit vectors, in which a triangle counts by its angle at the vertex. */
  readonly normals: Float32Array;
}

const NO_FAN = 0xffffffff;

/** How a mesh's triangles meet, by position rather than by index. */
export class Creases {
  readonly neighbours: Int32Array;
  private readonly faceNormals: Float32Array;
  private readonly leastCosine: number;

  /** `places` are the corners' vertices, with equal positions made one. */
  constructor(
    private readonly positions: Positions,
    private readonly places: Uint32Array,
    creaseAngle: number,
  ) {
    this.neighbours = edgeNeighbours(places, positions.length / 3);
    this.faceNormals = faceNormals(positions, places);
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

  fans(): Fans {
    const ofCorners = new Uint32Array(this.places.length).fill(NO_FAN);
    let count = 0;
    for (let corner = 0; corner < ofCorners.length; corner++) {
      if (ofCorners[corner] !== NO_FAN) continue;
      ofCorners[corner] = count++;
      this.spread(ofCorners, corner, true);
      this.spread(ofCorners, corner, false);
    }
    return {
      ofCorners,
      normals: fanNormals(this.positions, this.places, this.faceNormals, ofCorners, count),
    };
  }

  /** Walks round a corner's vertex, first over the edge that leaves it or the one that arrives. */
  private spread(fans: Uint32Array, start: number, leaves: boolean): void {
    const { places, neighbours } = this;
    for (let corner = start; ;) {
      const edge = leaves ? corner : corner % 3 === 0 ? corner + 2 : corner - 1;
      if (!this.isSmooth(edge)) return;
      const other = neighbours[edge];
      leaves = leaves !== (places[edge] === places[other]);
      corner = leaves ? nextCorner(other) : other;
      if (fans[corner] !== NO_FAN) return;
      fans[corner] = fans[start];
    }
  }
}

function squaredDistance(positions: Positions, from: number, to: number): number {
  const x = positions[3 * to] - positions[3 * from];
  const y = positions[3 * to + 1] - positions[3 * from + 1];
  const z = positions[3 * to + 2] - positions[3 * from + 2];
  return x * x + y * y + z * z;
}

/** The angle between two sides of a triangle, from the squares of all three. */
function angleBetween(first: number, second: number, opposite: number): number {
  return Math.acos(clamp((first + second - opposite) / (2 * Math.sqrt(first * second)), -1, 1)) || 0;
}

function fanNormals(
  positions: Positions,
  indices: Uint32Array,
  faces: Float32Array,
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
    const atA = angleBetween(ab, ca, bc);
    const atB = angleBetween(ab, bc, ca);
    add(face, fans[face], atA);
    add(face, fans[face + 1], atB);
    add(face, fans[face + 2], Math.PI - atA - atB);
  }
  normalizeAll(sums);
  return sums;
}
