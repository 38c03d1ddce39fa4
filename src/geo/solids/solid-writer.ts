import { GivenNumbers } from '../../properties/number-collections.js';
import { MeshGeometry3D } from '../../scene/index.js';
import type { Face } from './faces.js';
import { after, before, type Box, type Polygon, type Ring } from './rings.js';

/** Room for the numbers of meshes, which take their parts of it in turn. */
class Slab {
  readonly positions: Float64Array;
  readonly normals: Float64Array;
  readonly textureCoordinates: Float64Array;
  readonly indices: Float64Array;
  vertices = 0;
  corners = 0;

  constructor(readonly room: Room) {
    this.positions = new Float64Array(3 * room.vertices);
    this.normals = new Float64Array(3 * room.vertices);
    this.textureCoordinates = new Float64Array(2 * room.vertices);
    this.indices = new Float64Array(room.corners);
  }
}

interface Room {
  readonly vertices: number;
  readonly corners: number;
}

/** Small solids come by the thousand, and allocating for each would take longer than making it. */
const SHARED_ROOM: Room = { vertices: 16_384, corners: 38_000 };
const MOST_SHARED_POINTS = 400;
let shared = new Slab({ vertices: 0, corners: 0 });

/** At least as many as there are. */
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

/** For two faces, and so many bands of wall. */
function slabFor(polygons: readonly Polygon[], bands: number, leastCosine: number): Slab {
  let points = 0;
  let rings = 0;
  for (const polygon of polygons) {
    rings += polygon.length;
    for (const ring of polygon) points += ring.length / 2;
  }
  const isSmall = points <= MOST_SHARED_POINTS;
  const sharp = isSmall
    ? points
    : polygons.flat().reduce((sum, ring) => sum + sharpCorners(ring, leastCosine), 0);
  const vertices = 2 * points + 2 * bands * (points + sharp);
  const corners = 6 * (points + 2 * rings) + 6 * bands * points;
  if (!isSmall) return new Slab({ vertices, corners });
  const isFull =
    shared.vertices + vertices > shared.room.vertices || shared.corners + corners > shared.room.corners;
  return isFull ? (shared = new Slab(SHARED_ROOM)) : shared;
}

/** Writes faces and walls with x east, y north and a height into a mesh in which Y is up and north is -Z. */
export class SolidWriter {
  private readonly slab: Slab;
  private readonly firstVertex: number;
  private readonly firstCorner: number;

  constructor(
    polygons: readonly Polygon[],
    /** One of wall, and another for a bevel. */
    bands: number,
    private readonly textureBox: Box,
    /** Walls are smooth where the cosine of their turn is at least this. */
    private readonly leastCosine: number,
  ) {
    this.slab = slabFor(polygons, bands, leastCosine);
    this.firstVertex = this.slab.vertices;
    this.firstCorner = this.slab.corners;
  }

  addFace({ points, triangles }: Face, height: number, facing: 1 | -1): void {
    const { positions, normals } = this.slab;
    const first = this.vertices;
    for (let at = 0, to = 3 * (this.firstVertex + first); at < points.length; at += 2, to += 3) {
      positions[to] = points[at];
      positions[to + 1] = height;
      positions[to + 2] = 0 - points[at + 1];
      normals[to + 1] = facing;
    }
    this.slab.vertices += points.length / 2;
    for (let i = 1; i < triangles.length; i += 3)
      this.addTriangle(first + triangles[i - facing], first + triangles[i], first + triangles[i + facing]);
  }

  /** Between two rings that match corner for corner. `lean` is how far its normals point up, from 0 to 1. */
  addWall(foot: Ring, low: number, head: Ring, high: number, lean: number): void {
    const { slab } = this;
    const { positions, normals } = slab;
    const outward = Math.sqrt(1 - lean * lean);
    const first = this.vertices;
    // The X and Z of the normals of the edges before and after a corner.
    let ax = 0;
    let az = 0;
    for (let at = -2; at < foot.length; at += 2) {
      const from = at < 0 ? foot.length - 2 : at;
      const next = after(foot, from);
      const east = foot[next] - foot[from];
      const north = foot[next + 1] - foot[from + 1];
      const length = Math.sqrt(east * east + north * north);
      const bx = north / length;
      const bz = east / length;
      if (at > 0) this.addQuad(this.vertices - 2, this.vertices);
      const cosine = ax * bx + az * bz;
      const isSmooth = cosine >= this.leastCosine;
      const scale = isSmooth ? outward / Math.sqrt(2 + 2 * cosine) : outward;
      for (let side = isSmooth ? 1 : 0; side < 2 && at >= 0; side++) {
        const to = 3 * slab.vertices;
        slab.vertices += 2;
        positions[to] = foot[at];
        positions[to + 1] = low;
        positions[to + 2] = 0 - foot[at + 1];
        positions[to + 3] = head[at];
        positions[to + 4] = high;
        positions[to + 5] = 0 - head[at + 1];
        normals[to] = normals[to + 3] = scale * (isSmooth ? ax + bx : side ? bx : ax);
        normals[to + 1] = normals[to + 4] = lean;
        normals[to + 2] = normals[to + 5] = scale * (isSmooth ? az + bz : side ? bz : az);
      }
      ax = bx;
      az = bz;
    }
    this.addQuad(this.vertices - 2, first);
  }

  toMesh(): MeshGeometry3D {
    this.drape();
    const { slab, firstVertex } = this;
    const part = (numbers: Float64Array, width: number) =>
      new GivenNumbers(numbers.subarray(width * firstVertex, width * slab.vertices));
    const mesh = new MeshGeometry3D();
    const { positions, normals, textureCoordinates, triangleIndices } = MeshGeometry3D.properties;
    mesh.setValue(positions, part(slab.positions, 3));
    mesh.setValue(normals, part(slab.normals, 3));
    mesh.setValue(textureCoordinates, part(slab.textureCoordinates, 2));
    mesh.setValue(triangleIndices, new GivenNumbers(slab.indices.subarray(this.firstCorner, slab.corners)));
    return mesh;
  }

  private get vertices(): number {
    return this.slab.vertices - this.firstVertex;
  }

  private drape(): void {
    const { positions, textureCoordinates, vertices } = this.slab;
    const box = this.textureBox;
    for (let i = this.firstVertex; i < vertices; i++) {
      textureCoordinates[2 * i] = (positions[3 * i] - box[0]) / (box[2] - box[0]);
      textureCoordinates[2 * i + 1] = (box[3] + positions[3 * i + 2]) / (box[3] - box[1]);
    }
  }

  /** Each side is a vertex at the foot, and the next one above it. */
  private addQuad(left: number, right: number): void {
    this.addTriangle(left, right, right + 1);
    this.addTriangle(left, right + 1, left + 1);
  }

  private addTriangle(a: number, b: number, c: number): void {
    const { slab } = this;
    slab.indices[slab.corners++] = a;
    slab.indices[slab.corners++] = b;
    slab.indices[slab.corners++] = c;
  }
}
