import { GivenNumbers } from '../../properties/number-collections.js';
import { MeshGeometry3D } from '../../scene/index.js';
import type { Face } from './faces.js';
import { after, before, type Box, type Polygon, type Ring } from '../../mesh/planar/rings.js';

/** Vertex and index arrays that meshes fill one after another. Each mesh keeps a view of its own range. */
class MeshBuffers {
  readonly positions: Float64Array;
  readonly normals: Float64Array;
  readonly textureCoordinates: Float64Array;
  readonly indices: Float64Array;
  vertices = 0;
  corners = 0;

  constructor(readonly capacity: Capacity) {
    this.positions = new Float64Array(3 * capacity.vertices);
    this.normals = new Float64Array(3 * capacity.vertices);
    this.textureCoordinates = new Float64Array(2 * capacity.vertices);
    this.indices = new Float64Array(capacity.corners);
  }
}

interface Capacity {
  readonly vertices: number;
  readonly corners: number;
}

/** A map has thousands of small solids, and allocating arrays for each would take longer than building the solid. */
const SHARED_CAPACITY: Capacity = { vertices: 16_384, corners: 38_000 };
const MAX_SHARED_POINTS = 400;
let shared = new MeshBuffers({ vertices: 0, corners: 0 });

/** Returns an upper bound on the number of creased corners, each of which needs a second pair of vertices. */
function sharpCorners(ring: Ring, leastCosine: number): number {
  let count = 0;
  for (let at = 0; at < ring.length; at += 2) {
    const ax = ring[at] - ring[before(ring, at)];
    const ay = ring[at + 1] - ring[before(ring, at) + 1];
    const bx = ring[after(ring, at)] - ring[at];
    const by = ring[after(ring, at) + 1] - ring[at + 1];
    if (!((ax * bx + ay * by) / Math.sqrt((ax * ax + ay * ay) * (bx * bx + by * by)) > leastCosine + 1e-9))
      count++;
  }
  return count;
}

/** Returns buffers with space for the top, the bottom, and `bands` bands of wall. */
function buffersFor(polygons: readonly Polygon[], bands: number, leastCosine: number): MeshBuffers {
  let points = 0;
  let rings = 0;
  for (const polygon of polygons) {
    rings += polygon.length;
    for (const ring of polygon) points += ring.length / 2;
  }
  const isSmall = points <= MAX_SHARED_POINTS;
  const sharp = isSmall
    ? points
    : polygons.flat().reduce((sum, ring) => sum + sharpCorners(ring, leastCosine), 0);
  const vertices = 2 * points + 2 * bands * (points + sharp);
  const corners = 6 * (points + 2 * rings) + 6 * bands * points;
  if (!isSmall) return new MeshBuffers({ vertices, corners });
  const isFull =
    shared.vertices + vertices > shared.capacity.vertices ||
    shared.corners + corners > shared.capacity.corners;
  return isFull ? (shared = new MeshBuffers(SHARED_CAPACITY)) : shared;
}

/** Writes faces and walls with x east, y north and a height into a mesh in which Y is up and north is -Z. */
export class SolidWriter {
  private readonly buffers: MeshBuffers;
  private readonly firstVertex: number;
  private readonly firstCorner: number;

  constructor(
    polygons: readonly Polygon[],
    /** How many bands of quads go round each ring: 1 for the wall, or 2 with a bevel. */
    bands: number,
    private readonly textureBox: Box,
    /** Walls are smooth where the cosine of their turn is at least this. */
    private readonly leastCosine: number,
  ) {
    this.buffers = buffersFor(polygons, bands, leastCosine);
    this.firstVertex = this.buffers.vertices;
    this.firstCorner = this.buffers.corners;
  }

  /** The number of triangles that have been added. */
  get triangles(): number {
    return (this.buffers.corners - this.firstCorner) / 3;
  }

  /** Adds a level face that looks up (1) or down (-1). */
  addFace({ points, triangles }: Face, height: number, facing: 1 | -1): void {
    const { positions, normals } = this.buffers;
    const first = this.vertices;
    for (let at = 0, to = 3 * (this.firstVertex + first); at < points.length; at += 2, to += 3) {
      positions[to] = points[at];
      positions[to + 1] = height;
      positions[to + 2] = 0 - points[at + 1];
      normals[to + 1] = facing;
    }
    this.buffers.vertices += points.length / 2;
    for (let i = 1; i < triangles.length; i += 3)
      this.addTriangle(first + triangles[i - facing], first + triangles[i], first + triangles[i + facing]);
  }

  /** Adds a band of quads between two rings that match corner for corner. `normalY` is the Y of its normals. */
  addWall(lowRing: Ring, low: number, highRing: Ring, high: number, normalY: number): void {
    const { buffers } = this;
    const { positions, normals } = buffers;
    const outward = Math.sqrt(1 - normalY * normalY);
    const first = this.vertices;
    // The X and Z of the normals of the edges before and after a corner.
    let ax = 0;
    let az = 0;
    for (let at = -2; at < lowRing.length; at += 2) {
      const from = at < 0 ? lowRing.length - 2 : at;
      const next = after(lowRing, from);
      const east = lowRing[next] - lowRing[from];
      const north = lowRing[next + 1] - lowRing[from + 1];
      const length = Math.sqrt(east * east + north * north);
      const bx = north / length;
      const bz = east / length;
      if (at > 0) this.addQuad(this.vertices - 2, this.vertices);
      const cosine = ax * bx + az * bz;
      const isSmooth = cosine >= this.leastCosine;
      const scale = isSmooth ? outward / Math.sqrt(2 + 2 * cosine) : outward;
      for (let side = isSmooth ? 1 : 0; side < 2 && at >= 0; side++) {
        const to = 3 * buffers.vertices;
        buffers.vertices += 2;
        positions[to] = lowRing[at];
        positions[to + 1] = low;
        positions[to + 2] = 0 - lowRing[at + 1];
        positions[to + 3] = highRing[at];
        positions[to + 4] = high;
        positions[to + 5] = 0 - highRing[at + 1];
        normals[to] = normals[to + 3] = scale * (isSmooth ? ax + bx : side ? bx : ax);
        normals[to + 1] = normals[to + 4] = normalY;
        normals[to + 2] = normals[to + 5] = scale * (isSmooth ? az + bz : side ? bz : az);
      }
      ax = bx;
      az = bz;
    }
    this.addQuad(this.vertices - 2, first);
  }

  toMesh(): MeshGeometry3D {
    this.addTextureCoordinates();
    const { buffers, firstVertex } = this;
    const part = (numbers: Float64Array, width: number) =>
      new GivenNumbers(numbers.subarray(width * firstVertex, width * buffers.vertices));
    const mesh = new MeshGeometry3D();
    const { positions, normals, textureCoordinates, triangleIndices } = MeshGeometry3D.properties;
    mesh.setValue(positions, part(buffers.positions, 3));
    mesh.setValue(normals, part(buffers.normals, 3));
    mesh.setValue(textureCoordinates, part(buffers.textureCoordinates, 2));
    mesh.setValue(
      triangleIndices,
      new GivenNumbers(buffers.indices.subarray(this.firstCorner, buffers.corners)),
    );
    return mesh;
  }

  private get vertices(): number {
    return this.buffers.vertices - this.firstVertex;
  }

  /** Projects the texture onto the solid from above. */
  private addTextureCoordinates(): void {
    const { positions, textureCoordinates, vertices } = this.buffers;
    const box = this.textureBox;
    for (let i = this.firstVertex; i < vertices; i++) {
      textureCoordinates[2 * i] = (positions[3 * i] - box[0]) / (box[2] - box[0]);
      textureCoordinates[2 * i + 1] = (box[3] + positions[3 * i + 2]) / (box[3] - box[1]);
    }
  }

  /** `left` and `right` are the lower vertices. Each is followed in the buffer by the vertex above it. */
  private addQuad(left: number, right: number): void {
    this.addTriangle(left, right, right + 1);
    this.addTriangle(left, right + 1, left + 1);
  }

  private addTriangle(a: number, b: number, c: number): void {
    const { buffers } = this;
    buffers.indices[buffers.corners++] = a;
    buffers.indices[buffers.corners++] = b;
    buffers.indices[buffers.corners++] = c;
  }
}
