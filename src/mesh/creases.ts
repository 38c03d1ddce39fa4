import { toRadians } from '../math/scalars.js';
import type { Floats } from '../properties/number-collections.js';
import { faceNormals } from './normals.js';
import { edgeNeighbours, nextCorner } from './topology.js';

/** Which neighbouring triangles are shaded as one surface. */
export interface Smoothing {
  /** The most degrees by which the surface may turn. */
  readonly creaseAngle: number;
  /** By the triangles' numbers: whether a file's smoothing groups allow it. */
  readonly joins?: (first: number, second: number) => boolean;
}

/** Allows for the rounding of normals to 32 bits. */
export function leastCosine(degrees: number): number {
  return Math.cos(toRadians(degrees)) - 3e-7;
}

/** How a mesh's triangles meet, by position rather than by index. */
export class Creases {
  readonly neighbours: Int32Array;
  private readonly faceNormals: Float32Array;
  private readonly leastCosine: number;
  private readonly joins: Smoothing['joins'];

  /** `places` are the corners' vertices, with equal positions made one. */
  constructor(
    positions: Floats,
    readonly places: Uint32Array,
    { creaseAngle, joins }: Smoothing,
  ) {
    this.neighbours = edgeNeighbours(places, places.length && positions.length / 3);
    this.faceNormals = faceNormals(positions, places);
    this.leastCosine = leastCosine(creaseAngle);
    this.joins = joins;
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
    if (other < 0) return false;
    const a = edge - (edge % 3);
    const b = other - (other % 3);
    const cosine = n[a] * n[b] + n[a + 1] * n[b + 1] + n[a + 2] * n[b + 2];
    return cosine >= this.leastCosine && (this.joins?.(a / 3, b / 3) ?? true);
  }

  /** Gives a corner's mark to the unmarked corners that smooth edges join to it round its vertex. */
  spread(marks: Uint32Array, start: number): void {
    const { places, neighbours } = this;
    // First over the edge that leaves the corner, and then over the one that arrives.
    for (let way = 0; way < 2; way++) {
      for (let corner = start, leaves = way === 0; ; marks[corner] = marks[start]) {
        const edge = leaves ? corner : corner % 3 === 0 ? corner + 2 : corner - 1;
        if (!this.isSmooth(edge)) break;
        const other = neighbours[edge];
        leaves = leaves !== (places[edge] === places[other]);
        corner = leaves ? nextCorner(other) : other;
        if (marks[corner] !== 0) break;
      }
    }
  }
}
