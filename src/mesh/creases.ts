import { toRadians } from '../math/scalars.js';
import type { Floats } from '../properties/number-collections.js';
import { connectivityKernel, inRanges } from './connectivity/kernel.js';
import { faceNormals } from './face-normals.js';
import { edgeNeighbours } from './topology.js';

/** Which neighbouring triangles are shaded as one surface. */
export interface Smoothing {
  /** The largest angle, in degrees, between two triangles that are shaded as one surface. */
  readonly creaseAngle: number;
  /** Whether a file's smoothing groups let the triangles with these numbers be shaded as one surface. */
  readonly joins?: (first: number, second: number) => boolean;
}

/** The smallest dot product of two unit normals that are within an angle, allowing for their rounding to 32 bits. */
export function leastCosine(degrees: number): number {
  return Math.cos(toRadians(degrees)) - 3e-7;
}

/**
 * Finds which of a mesh's edges are smooth and which are creases. Triangles meet wherever their positions are
 * equal.
 */
export class Creases {
  readonly neighbours: Int32Array;
  /** 1 for each edge that has a neighbour, if the two triangles are shaded as one surface. */
  readonly smooth: Uint8Array;

  constructor(
    positions: Floats,
    readonly welded: Uint32Array,
    { creaseAngle, joins }: Smoothing,
  ) {
    const count = welded.length;
    const neighbours = (this.neighbours = edgeNeighbours(welded, count && positions.length / 3));
    const normals = faceNormals(positions, welded);
    const smooth = (this.smooth = connectivityKernel.run((kernel, memory) => {
      const [edges, faces] = [memory.copy(Int32Array, neighbours), memory.copy(Float32Array, normals)];
      const [least, found] = [leastCosine(creaseAngle), memory.zeros(count)];
      inRanges(count, (start, end) => kernel.findSmoothEdges(start, end, edges, faces, least, found));
      return memory.view(Uint8Array, found, count).slice();
    }));
    for (let edge = 0; joins && edge < count; edge++)
      if (smooth[edge] && !joins(Math.floor(edge / 3), Math.floor(neighbours[edge] / 3))) smooth[edge] = 0;
  }

  /** Whether every two neighbouring triangles are wound the same way. */
  get isWoundOneWay(): boolean {
    return connectivityKernel.run((kernel, memory) => {
      const [corners, edges] = [
        memory.copy(Uint32Array, this.welded),
        memory.copy(Int32Array, this.neighbours),
      ];
      let agrees = true;
      inRanges(this.welded.length, (start, end) => {
        agrees &&= kernel.isWoundOneWay(start, end, corners, edges) !== 0;
      });
      return agrees;
    });
  }

  /** Whether an edge has a neighbour, and the two triangles are shaded as one surface. */
  isSmooth(edge: number): boolean {
    return this.smooth[edge] === 1;
  }
}
