import type { Floats } from '../properties/number-collections.js';
import { faceNormals, leastCosine } from './face-normals.js';
import { edgeNeighbours, nextCorner } from './topology.js';

/** Which neighbouring triangles are shaded as one surface. */
export interface Smoothing {
  /** The largest angle, in degrees, between two triangles that are shaded as one surface. */
  readonly creaseAngle: number;
  /** Whether a file's smoothing groups let the triangles with these numbers be shaded as one surface. */
  readonly joins?: (first: number, second: number) => boolean;
}

/**
 * Finds which of a mesh's edges are smooth and which are creases. Triangles meet wherever their positions are
 * equal.
 */
export class Creases {
  readonly neighbours: Int32Array;
  private readonly faceNormals: Float32Array;
  private readonly leastCosine: number;
  private readonly joins: Smoothing['joins'];

  constructor(
    positions: Floats,
    readonly welded: Uint32Array,
    { creaseAngle, joins }: Smoothing,
  ) {
    this.neighbours = edgeNeighbours(welded, welded.length && positions.length / 3);
    this.faceNormals = faceNormals(positions, welded);
    this.leastCosine = leastCosine(creaseAngle);
    this.joins = joins;
  }

  /** Whether every two neighbouring triangles are wound the same way. */
  get isWoundOneWay(): boolean {
    const { welded, neighbours } = this;
    for (let edge = 0; edge < welded.length; edge++) {
      const other = neighbours[edge];
      // An edge of no length, as at a pole, has no direction.
      if (other > edge && welded[edge] === welded[other] && welded[edge] !== welded[nextCorner(edge)])
        return false;
    }
    return true;
  }

  /** Whether an edge has a neighbour, and the two triangles are shaded as one surface. */
  isSmooth(edge: number): boolean {
    const n = this.faceNormals;
    const other = this.neighbours[edge];
    if (other < 0) return false;
    const a = edge - (edge % 3);
    const b = other - (other % 3);
    const cosine = n[a] * n[b] + n[a + 1] * n[b + 1] + n[a + 2] * n[b + 2];
    return cosine >= this.leastCosine && (this.joins?.(a / 3, b / 3) ?? true);
  }

  /**
   * Copies a corner's mark to the rest of its fan: the unmarked corners at the same position that smooth edges
   * connect to it.
   */
  markFan(marks: Uint32Array, start: number): void {
    const { welded, neighbours } = this;
    // The walk goes around the vertex in both directions: first across the edge that leaves the corner, then across
    // the edge that arrives.
    for (let way = 0; way < 2; way++) {
      for (let corner = start, leaves = way === 0; ; marks[corner] = marks[start]) {
        const edge = leaves ? corner : corner % 3 === 0 ? corner + 2 : corner - 1;
        if (!this.isSmooth(edge)) break;
        const other = neighbours[edge];
        leaves = leaves !== (welded[edge] === welded[other]);
        corner = leaves ? nextCorner(other) : other;
        if (marks[corner] !== 0) break;
      }
    }
  }
}
