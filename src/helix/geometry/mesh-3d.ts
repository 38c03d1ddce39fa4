import { Point, Point3D, type Point3DLike, type PointLike, Rect3D, Vector3D } from '../../math/index.js';
import { MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import { centroidOf } from './extensions.js';

/** Each corner of a face with the next. */
export function edgesOfFace(face: readonly number[]): [from: number, to: number][] {
  return face.map((vertex, i) => [vertex, face[(i + 1) % face.length]]);
}

/** A mesh whose faces may have any number of corners. `MeshVisual3D` shows one. */
export class Mesh3D {
  static readonly typeName = 'Mesh3D';

  readonly vertices: Point3D[];
  /** Null if the mesh was made without any. */
  readonly textureCoordinates: Point[] | null;
  /** Each face is a list of indices into `vertices`. */
  faces: number[][] = [];
  /** For each vertex, the other end of each face's edge there. `updateEdges` brings this up to date. */
  edges: number[][] = [];

  constructor(positions?: Iterable<Point3DLike>, triangleIndices?: Iterable<number>);
  constructor(
    positions: Iterable<Point3DLike>,
    textureCoordinates: Iterable<PointLike> | null,
    triangleIndices: Iterable<number>,
  );
  constructor(positions: Iterable<Point3DLike> = [], ...rest: unknown[]) {
    const triangleIndices = (rest.pop() ?? []) as Iterable<number>;
    const textureCoordinates = rest[0] as Iterable<PointLike> | undefined;
    this.vertices = Array.from(positions, (position) => Point3D.from(position));
    const coordinates = Array.from(textureCoordinates ?? [], (coordinate) => Point.from(coordinate));
    this.textureCoordinates = coordinates.length ? coordinates : null;
    const indices = [...triangleIndices];
    for (let end = 3; end <= indices.length; end += 3) this.faces.push(indices.slice(end - 3, end));
    this.updateEdges();
  }

  /** Takes the indices one by one, or as one array. */
  addFace(...vertexIndices: number[] | [readonly number[]]): void {
    this.faces.push(vertexIndices.flat());
  }

  clone(): Mesh3D {
    const { faces, edges } = this;
    return Object.assign(
      new Mesh3D(this.vertices, this.textureCoordinates, []),
      structuredClone({ faces, edges }),
    );
  }

  findCentroid(faceIndex: number): Point3D {
    return centroidOf(this.faces[faceIndex].map((vertex) => this.vertices[vertex]));
  }

  /** The index of the face that runs from the first vertex to the second, or -1. */
  findFaceFromEdge(v0: number, v1: number): number {
    return this.faces.findIndex((face) => edgesOfFace(face).some(([from, to]) => from === v0 && to === v1));
  }

  getBounds(): Rect3D {
    return Rect3D.around(this.vertices.flatMap((vertex) => vertex.toArray()));
  }

  /** The normal is not a unit vector. It is the sum of the cross products of each three corners in a row. */
  getFaceNormal(faceIndex: number): Vector3D {
    const points = this.faces[faceIndex].map((vertex) => this.vertices[vertex]);
    return points
      .slice(2)
      .reduce(
        (sum, last, i) =>
          sum.add(Vector3D.crossProduct(points[i + 1].subtract(points[i]), last.subtract(points[i]))),
        new Vector3D(),
      );
  }

  getNeighbourVertices(vertexIndex: number): number[] {
    return this.edges[vertexIndex];
  }

  isQuadrilateralMesh(): boolean {
    return this.faces.every(({ length }) => length === 4);
  }

  isTriangularMesh(): boolean {
    return this.faces.every(({ length }) => length === 3);
  }

  /** Splits each face that is not a quad into a quad at each corner. */
  quadrangulate(): void {
    this.splitFaces(4, (face) => {
      const center = this.addMean(face);
      const middles = edgesOfFace(face).map((edge) => this.addMean(edge));
      return edgesOfFace(face).map(([, corner], i) => [
        middles[i],
        corner,
        middles[(i + 1) % face.length],
        center,
      ]);
    });
  }

  /** Splits each face that is not a triangle into a fan: around a new centre, or else around its first corner. */
  triangulate(barycentric: boolean): void {
    this.splitFaces(3, (face) => {
      if (!barycentric) return fanOf(face);
      const center = this.addMean(face);
      return edgesOfFace(face).map((edge) => [...edge, center]);
    });
  }

  /**
   * The faces as triangles. `shrinkFactor` moves the corners of each face towards its centre, from 0 to 1.
   * `faceIndices` is given the index of each triangle's face.
   */
  toMeshGeometry3D(
    sharedVertices = true,
    shrinkFactor = 0,
    faceIndices: number[] | null = null,
  ): MeshGeometry3D {
    const { vertices, textureCoordinates } = this;
    const isShared = sharedVertices && shrinkFactor === 0;
    const mesh = new MeshGeometry3D(
      isShared ? { positions: vertices, textureCoordinates: textureCoordinates ?? [] } : {},
    );
    for (const [faceIndex, face] of this.faces.entries()) {
      const center = this.findCentroid(faceIndex);
      const copyOf = (vertex: number): number => {
        mesh.positions.add(vertices[vertex].add(center.subtract(vertices[vertex]).multiply(shrinkFactor)));
        if (textureCoordinates) mesh.textureCoordinates.add(textureCoordinates[vertex]);
        return mesh.positions.count - 1;
      };
      for (const triangle of fanOf(isShared ? face : face.map(copyOf))) {
        mesh.triangleIndices.add(...triangle);
        faceIndices?.push(faceIndex);
      }
    }
    return mesh.triangleIndices.count ? mesh : new MeshGeometry3D();
  }

  updateEdges(): void {
    this.edges = this.vertices.map(() => []);
    for (const [from, to] of this.faces.flatMap(edgesOfFace)) {
      this.edges[from].push(to);
      this.edges[to].push(from);
    }
  }

  /** Replaces each face that has another number of corners by its last part, and appends the other parts. */
  private splitFaces(corners: number, split: (face: number[]) => number[][]): void {
    for (const [i, face] of [...this.faces].entries()) {
      if (face.length === corners) continue;
      const parts = split(face);
      this.faces[i] = parts.pop() ?? face;
      this.faces.push(...parts);
    }
  }

  /** Adds a vertex at the mean of others, and returns its index. */
  private addMean(indices: readonly number[]): number {
    const { vertices, textureCoordinates } = this;
    if (textureCoordinates) {
      const { x, y } = centroidOf(indices.map((index) => [...textureCoordinates[index].toArray(), 0]));
      textureCoordinates.push(new Point(x, y));
    }
    return vertices.push(centroidOf(indices.map((index) => vertices[index]))) - 1;
  }
}

function fanOf(face: readonly number[]): number[][] {
  return face.slice(2).map((last, i) => [face[0], face[i + 1], last]);
}
