import { MeshGeometry3D } from '../../scene/index.js';
import { triangulate } from '../../shapes/mesh/triangulate.js';
import { after, before } from './contacts.js';
import type { Box, Polygon, Ring } from './rings.js';

/** A polygon cut into triangles. */
export interface Face {
  readonly points: readonly number[];
  readonly triangles: readonly number[];
}

export function faceOf(polygon: Polygon): Face {
  if (polygon.length === 1) return { points: polygon[0], triangles: triangulate(polygon[0], []) };
  let start = 0;
  const holeStarts = polygon.slice(0, -1).map((ring) => (start += ring.length / 2));
  const points = polygon.flat();
  return { points, triangles: triangulate(points, holeStarts) };
}

class Buffers {
  readonly positions: Float64Array;
  readonly normals: Float64Array;
  readonly textureCoordinates: Float64Array;
  readonly indices: Uint32Array;

  constructor(readonly vertices: number) {
    this.positions = new Float64Array(3 * vertices);
    this.normals = new Float64Array(3 * vertices);
    this.textureCoordinates = new Float64Array(2 * vertices);
    this.indices = new Uint32Array(6 * vertices);
  }
}

/** A mesh copies its numbers, so one set of buffers serves all small solids, which come by the thousand. */
const SHARED_VERTICES = 16_384;
let shared: Buffers | undefined;

/** Writes faces and walls with x east, y north and a height into a mesh in which Y is up and north is -Z. */
export class SolidWriter {
  private readonly buffers: Buffers;
  private vertices = 0;
  private corners = 0;

  constructor(
    mostVertices: number,
    private readonly textureBox: Box,
    /** Walls are smooth where the cosine of their turn is at least this. */
    private readonly leastCosine: number,
  ) {
    this.buffers =
      mostVertices > SHARED_VERTICES ? new Buffers(mostVertices) : (shared ??= new Buffers(SHARED_VERTICES));
  }

  addFace({ points, triangles }: Face, height: number, facing: 1 | -1): void {
    const first = this.vertices;
    for (let at = 0; at < points.length; at += 2)
      this.addVertex(points[at], points[at + 1], height, 0, 0, facing);
    for (let i = 1; i < triangles.length; i += 3)
      this.addTriangle(first + triangles[i - facing], first + triangles[i], first + triangles[i + facing]);
  }

  /** Between two rings that match corner for corner. `lean` is how far its normals point up, from 0 to 1. */
  addWall(foot: Ring, low: number, head: Ring, high: number, lean: number): void {
    const outward = Math.sqrt(1 - lean * lean);
    const first = this.vertices;
    const last = before(foot, 0);
    let length = Math.sqrt((foot[0] - foot[last]) ** 2 + (foot[1] - foot[last + 1]) ** 2);
    let ax = (foot[1] - foot[last + 1]) / length;
    let ay = (foot[last] - foot[0]) / length;
    for (let at = 0; at < foot.length; at += 2) {
      const next = after(foot, at);
      length = Math.sqrt((foot[next] - foot[at]) ** 2 + (foot[next + 1] - foot[at + 1]) ** 2);
      const bx = (foot[next + 1] - foot[at + 1]) / length;
      const by = (foot[at] - foot[next]) / length;
      if (at > 0) this.addQuad(this.vertices - 2, this.vertices);
      const cosine = ax * bx + ay * by;
      const isSmooth = cosine >= this.leastCosine;
      const scale = isSmooth ? outward / Math.sqrt(2 + 2 * cosine) : outward;
      for (let side = isSmooth ? 1 : 0; side < 2; side++) {
        const x = scale * (isSmooth ? ax + bx : side ? bx : ax);
        const y = scale * (isSmooth ? ay + by : side ? by : ay);
        this.addVertex(foot[at], foot[at + 1], low, x, y, lean);
        this.addVertex(head[at], head[at + 1], high, x, y, lean);
      }
      ax = bx;
      ay = by;
    }
    this.addQuad(this.vertices - 2, first);
  }

  toMesh(): MeshGeometry3D {
    const { buffers, vertices } = this;
    return new MeshGeometry3D({
      positions: buffers.positions.subarray(0, 3 * vertices),
      normals: buffers.normals.subarray(0, 3 * vertices),
      textureCoordinates: buffers.textureCoordinates.subarray(0, 2 * vertices),
      triangleIndices: buffers.indices.subarray(0, this.corners),
    });
  }

  private addVertex(x: number, y: number, height: number, east: number, north: number, up: number): void {
    const { positions, normals, textureCoordinates } = this.buffers;
    const box = this.textureBox;
    const at = this.vertices++;
    positions[3 * at] = x;
    positions[3 * at + 1] = height;
    positions[3 * at + 2] = 0 - y;
    normals[3 * at] = east;
    normals[3 * at + 1] = up;
    normals[3 * at + 2] = 0 - north;
    textureCoordinates[2 * at] = (x - box[0]) / (box[2] - box[0]);
    textureCoordinates[2 * at + 1] = (box[3] - y) / (box[3] - box[1]);
  }

  /** Each side is a vertex at the foot, and the next one above it. */
  private addQuad(left: number, right: number): void {
    this.addTriangle(left, right, right + 1);
    this.addTriangle(left, right + 1, left + 1);
  }

  private addTriangle(a: number, b: number, c: number): void {
    const { indices } = this.buffers;
    indices[this.corners++] = a;
    indices[this.corners++] = b;
    indices[this.corners++] = c;
  }
}
