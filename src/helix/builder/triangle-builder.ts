import { InputError } from '../../diagnostics/input-error.js';
import {
  Point,
  Point3D,
  type Point3DLike,
  type PointLike,
  Vector3D,
  type Vector3DLike,
} from '../../math/index.js';
import { Basis } from '../../mesh/axes.js';
import { MeshData } from '../../mesh/mesh-data.js';
import { drawnIndices, MeshGeometry3D } from '../../mesh/mesh-geometry.js';
import { checkDivisions } from '../../mesh/parameters.js';
import { flatten, triangulatePolygon } from '../../mesh/polygon.js';
import { subdivideLinear } from '../../mesh/subdivision.js';
import {
  type Int32Collection,
  type Point3DCollection,
  PointCollection,
  Vector3DCollection,
} from '../../properties/index.js';
import { Arguments, integers, listOf, points2D, points3D, vectors3D } from './arguments.js';
import { type BoxFaces, boxFaces } from './box-faces.js';
import { chamferCorner, type Tangents, tangentsOf } from './edits.js';
import {
  addFace,
  addPolygon,
  addRectangularMesh,
  addTriangleStrip,
  addVertices,
  checkAttributeCounts,
  checkGroups,
  itemAt,
  joinRows,
  type Vertices,
} from './primitives.js';

/** Any list of points: an array, a `Point3DCollection` or another iterable. */
export type Points3D = Iterable<Point3DLike>;
/** Any list of 2D points. */
export type Points2D = Iterable<PointLike>;
/** Positions, and optionally a normal and a texture coordinate for each. */
export type VertexLists = [
  positions: Points3D,
  normals?: Iterable<Vector3DLike> | null,
  textureCoordinates?: Points2D | null,
];
/** Whether a builder's indices are taken three or four to a face when tangents are computed. */
export type MeshFaces = 'Default' | 'QuadPatches';

function readVertices(read: Arguments): Vertices {
  return {
    positions: read.next('positions', points3D),
    normals: read.optional('normals', vectors3D),
    textureCoordinates: read.optional('textureCoordinates', points2D),
  };
}

const anyList = /* @__PURE__ */ listOf({ from: (item: unknown) => item });

/** The half of `MeshBuilder` that holds the mesh, adds the caller's own vertices, and edits the whole. */
export abstract class TriangleBuilder {
  /** Null unless the constructor or `computeTangents` made them. A mesh has no use for them. */
  tangents: Vector3DCollection | null;
  biTangents: Vector3DCollection | null;
  /** @internal */
  protected readonly data: MeshData;

  constructor(generateNormals = true, generateTexCoords = true, tangentSpace = false) {
    const read = new Arguments('new MeshBuilder', [generateNormals, generateTexCoords]);
    this.data = new MeshData(read.flag('generateNormals'), read.flag('generateTexCoords'));
    this.tangents = tangentSpace ? new Vector3DCollection() : null;
    this.biTangents = tangentSpace ? new Vector3DCollection() : null;
  }

  /** Computes the tangents of triangles. C#'s two `out` parameters are the result. */
  static computeTangents(
    ...args:
      | [mesh: MeshGeometry3D]
      | [
          positions: Point3DCollection,
          normals: Vector3DCollection,
          textureCoordinates: PointCollection,
          triangleIndices: Int32Collection,
        ]
  ): Tangents {
    if (args.length !== 1) return tangentsOf(...args, 3);
    const [{ positions, normals, textureCoordinates, triangleIndices }] = args;
    return tangentsOf(positions, normals, textureCoordinates, triangleIndices, 3);
  }

  /** Computes the tangents of faces that have four indices each. */
  static computeTangentsQuads(
    positions: Point3DCollection,
    normals: Vector3DCollection,
    textureCoordinates: PointCollection,
    indices: Int32Collection,
  ): Tangents {
    return tangentsOf(positions, normals, textureCoordinates, indices, 4);
  }

  get positions(): Point3DCollection {
    return this.data.positions;
  }

  get triangleIndices(): Int32Collection {
    return this.data.indices;
  }

  /** Null while `createNormals` is false. The type leaves null out, so that ported code needs no assertion. */
  get normals(): Vector3DCollection {
    return this.data.normals as Vector3DCollection;
  }

  set normals(normals: Iterable<Vector3DLike> | null) {
    this.data.normals = normals && Vector3DCollection.from(normals);
  }

  /** Null while `createTextureCoordinates` is false. */
  get textureCoordinates(): PointCollection {
    return this.data.textureCoordinates as PointCollection;
  }

  set textureCoordinates(coordinates: Points2D | null) {
    this.data.textureCoordinates = coordinates && PointCollection.from(coordinates);
  }

  get createNormals(): boolean {
    return this.hasNormals;
  }

  set createNormals(creates: boolean) {
    this.normals = creates ? (this.data.normals ?? []) : null;
  }

  get createTextureCoordinates(): boolean {
    return this.hasTexCoords;
  }

  set createTextureCoordinates(creates: boolean) {
    this.textureCoordinates = creates ? (this.data.textureCoordinates ?? []) : null;
  }

  get hasNormals(): boolean {
    return this.data.normals !== null;
  }

  get hasTexCoords(): boolean {
    return this.data.textureCoordinates !== null;
  }

  get hasTangents(): boolean {
    return this.tangents !== null;
  }

  /** Adds one vertex, for triangles that are given by their indices. */
  addNode(position: Point3DLike, normal: Vector3DLike, textureCoordinate: PointLike): this {
    const [point, vector, uv] = [
      Point3D.from(position),
      Vector3D.from(normal),
      Point.from(textureCoordinate),
    ];
    this.data.positions.add(point);
    this.data.normals?.add(vector);
    this.data.textureCoordinates?.add(uv);
    return this;
  }

  addTriangle(vertexIndices: Iterable<number>): this;
  addTriangle(p0: Point3DLike, p1: Point3DLike, p2: Point3DLike): this;
  addTriangle(
    p0: Point3DLike,
    p1: Point3DLike,
    p2: Point3DLike,
    uv0: PointLike,
    uv1: PointLike,
    uv2: PointLike,
  ): this;
  addTriangle(...args: unknown[]): this {
    return this.addFace('addTriangle', args, 3);
  }

  addQuad(vertexIndices: Iterable<number>): this;
  addQuad(p0: Point3DLike, p1: Point3DLike, p2: Point3DLike, p3: Point3DLike): this;
  addQuad(
    p0: Point3DLike,
    p1: Point3DLike,
    p2: Point3DLike,
    p3: Point3DLike,
    uv0: PointLike,
    uv1: PointLike,
    uv2: PointLike,
    uv3: PointLike,
  ): this;
  addQuad(...args: unknown[]): this {
    return this.addFace('addQuad', args, 4);
  }

  /** Adds a triangle for every three positions. */
  addTriangles(...args: VertexLists): this {
    return this.call('addTriangles', args, (read) => this.addFaces(readVertices(read), 3));
  }

  /** Adds a quad for every four positions. */
  addQuads(...args: VertexLists): this {
    return this.call('addQuads', args, (read) => this.addFaces(readVertices(read), 4));
  }

  addTriangleFan(...args: VertexLists | [vertexIndices: Iterable<number>]): this {
    return this.callWithList('addTriangleFan', args, (read, first) => {
      if (typeof first === 'number') this.data.addFan(read.next('vertexIndices', integers));
      else {
        const vertices = readVertices(read);
        if (vertices.positions.length < 3) return;
        addVertices(this.data, vertices, (start) =>
          this.data.addFan(vertices.positions.map((_, i) => start + i)),
        );
      }
    });
  }

  addTriangleStrip(...args: VertexLists): this {
    return this.call('addTriangleStrip', args, (read) => addTriangleStrip(this.data, readVertices(read)));
  }

  /**
   * Adds a polygon, concave or not, whose front is the side from which the corners run counter-clockwise. Given
   * indices, it adds a fan of vertices that are already in the builder.
   */
  addPolygon(corners: Points3D | Iterable<number>): this;
  /** Adds a 2D polygon in the plane of two axes. */
  addPolygon(points: Points2D, axisX: Vector3DLike, axisY: Vector3DLike, origin: Point3DLike): this;
  addPolygon(...args: unknown[]): this {
    return this.callWithList('addPolygon', args, (read, first) => {
      if (typeof first === 'number') this.data.addFan(read.next('vertexIndices', integers));
      else if (args.length === 1) addPolygon(this.data, read.next('corners', points3D));
      else {
        const [points, x, y] = [read.next('points', points2D), read.vector('axisX'), read.vector('axisY')];
        const basis = new Basis(read.point('origin'), x, y, new Vector3D());
        this.addIndexed(
          { positions: points.map((point) => Point3D.from(basis.point(point.x, point.y, 0))) },
          triangulatePolygon(points),
        );
      }
    });
  }

  /** Triangulates a polygon, concave or not, whose vertices are already in the builder. */
  addPolygonByTriangulation(...args: [vertexIndices: Iterable<number>]): this {
    return this.call('addPolygonByTriangulation', args, (read) => {
      const vertices = read.next('vertexIndices', integers);
      const { points } = flatten(vertices.map((vertex) => this.positions.get(vertex)));
      for (const corner of triangulatePolygon(points)) this.data.indices.addNumbers(vertices[corner]);
    });
  }

  /** The same as `addPolygonByTriangulation`. */
  addPolygonByCuttingEars(...args: [vertexIndices: Iterable<number>]): this {
    return this.addPolygonByTriangulation(...args);
  }

  /** Adds a grid from one list of points, row after row. */
  addRectangularMesh(points: Points3D, columns: number, flipTriangles?: boolean): this;
  /** Adds a grid from rows of points. `closed0` joins the ends of each row, and `closed1` the last row to the first. */
  addRectangularMesh(
    rows: Iterable<Points3D>,
    texCoords?: Iterable<Points2D> | null,
    closed0?: boolean,
    closed1?: boolean,
  ): this;
  /** Adds a flat grid from the origin along X and Y. As in Helix, `plane` has no effect. */
  addRectangularMesh(
    plane: BoxFaces,
    columns: number,
    rows: number,
    width: number,
    height: number,
    flipTriangles?: boolean,
    flipU?: boolean,
    flipV?: boolean,
  ): this;
  addRectangularMesh(...args: unknown[]): this {
    return this.call('addRectangularMesh', args, (read) => {
      if (!(args[0] instanceof Object)) {
        read.next('plane', boxFaces);
        const [columns, rows] = [read.count('columns', 2), read.count('rows', 2)];
        checkDivisions({ columns: [columns, 2], rows: [rows, 2] });
        const [stepX, stepY] = [read.number('width') / (columns - 1), read.number('height') / (rows - 1)];
        const points = Array.from(
          { length: columns * rows },
          (_, i) => new Point3D(stepX * (i % columns), stepY * Math.floor(i / columns), 0),
        );
        const [isFlipped, flipsU, flipsV] = ['flipTriangles', 'flipU', 'flipV'].map((name) =>
          read.flag(name, false),
        );
        addRectangularMesh(this.data, points, columns, { isFlipped, flipsU, flipsV });
      } else if (typeof args[1] === 'number') {
        addRectangularMesh(this.data, read.next('points', points3D), read.count('columns', 1), {
          isFlipped: read.flag('flipTriangles', false),
        });
      } else {
        const rows = read.next('rows', listOf(points3D));
        const texCoords = read.optional('texCoords', listOf(points2D));
        addRectangularMesh(this.data, joinRows(rows), rows.at(0)?.length ?? 0, {
          textureCoordinates: texCoords && joinRows(texCoords),
          wrapsColumns: read.flag('closed0', false),
          wrapsRows: read.flag('closed1', false),
        });
      }
    });
  }

  /** Adds the triangles of a grid whose vertices are already in the builder, from `index0` on. */
  addRectangularMeshTriangleIndices(
    ...args:
      | [index0: number, rows: number, columns: number, isSpherical?: boolean]
      | [index0: number, rows: number, columns: number, rowsClosed: boolean, columnsClosed: boolean]
  ): this {
    return this.call('addRectangularMeshTriangleIndices', args, (read) => {
      const [first, rows, columns] = ['index0', 'rows', 'columns'].map((name) => read.count(name, 0));
      checkDivisions({ rows: [rows, 0], columns: [columns, 0] });
      const topology =
        args.length < 5
          ? { hasPoles: read.flag('isSpherical', false) }
          : { wrapsColumns: read.flag('rowsClosed'), wrapsRows: read.flag('columnsClosed') };
      this.data.connectGrid(first, rows, columns, topology);
    });
  }

  /** Joins each curve to the next. All the curves have the same number of points. */
  addLoftedGeometry(
    ...args: [
      curves: Iterable<Points3D>,
      normals?: Iterable<Iterable<Vector3DLike>> | null,
      textureCoordinates?: Iterable<Points2D> | null,
    ]
  ): this {
    return this.call('addLoftedGeometry', args, (read) => {
      const curves = read.next('curves', listOf(points3D));
      const vertices = {
        positions: joinRows(curves),
        normals: read.optional('normals', listOf(vectors3D))?.flat(),
        textureCoordinates: read.optional('textureCoordinates', listOf(points2D))?.flat(),
      };
      addVertices(this.data, vertices, (first) =>
        this.data.connectGrid(first, curves.length, curves.at(0)?.length ?? 0),
      );
    });
  }

  /** Adds a copy of another mesh. */
  append(mesh: TriangleBuilder | MeshGeometry3D): this;
  append(
    positions: Points3D,
    triangleIndices: Iterable<number>,
    normals?: Iterable<Vector3DLike> | null,
    textureCoordinates?: Points2D | null,
  ): this;
  append(...args: unknown[]): this {
    const [mesh, ...rest] = args;
    if (mesh instanceof TriangleBuilder || mesh instanceof MeshGeometry3D) {
      const indices = mesh instanceof MeshGeometry3D ? drawnIndices(mesh) : mesh.triangleIndices;
      const { normals, textureCoordinates } = mesh instanceof MeshGeometry3D ? mesh : mesh.data;
      const lists = [
        this.hasNormals && normals?.count ? normals : null,
        this.hasTexCoords && textureCoordinates?.count ? textureCoordinates : null,
      ];
      args = [mesh.positions, indices, ...lists, ...rest];
    }
    return this.call('append', args, (read) => {
      const [positions, indices] = [read.next('positions', points3D), read.next('triangleIndices', integers)];
      const normals = read.optional('normals', vectors3D);
      this.addIndexed(
        { positions, normals, textureCoordinates: read.optional('textureCoordinates', points2D) },
        indices,
      );
    });
  }

  /** Multiplies the positions. As in Helix, the normals are multiplied by the same factors. */
  scale(scaleX: number, scaleY: number, scaleZ: number): this {
    const read = new Arguments('scale', [scaleX, scaleY, scaleZ]);
    const [x, y, z] = ['scaleX', 'scaleY', 'scaleZ'].map((name) => read.number(name));
    const { positions, normals } = this.data;
    for (const vectors of [positions, normals])
      vectors?.edit((numbers) => numbers.forEach((part, i) => (numbers[i] = part * [x, y, z][i % 3])));
    for (let i = 0; normals && i < normals.count; i++)
      if (normals.get(i).length > 0) normals.set(i, normals.get(i).normalize());
    return this;
  }

  /** Splits each triangle into four, or with `barycentric` into six around its centre. */
  subdivideLinear(barycentric = false): this {
    subdivideLinear(this.data, new Arguments('subdivideLinear', [barycentric]).flag('barycentric'));
    return this;
  }

  /**
   * Cuts off the corner at `p` to a depth of `d`, and adds the new corners to `chamferPoints`. `eps` is the squared
   * distance within which a vertex counts as that corner. The builder loses its normals and texture coordinates.
   */
  chamferCorner(
    p: Point3DLike,
    d: number,
    eps = 1e-6,
    chamferPoints: Point3D[] | Point3DCollection | null = null,
  ): this {
    const read = new Arguments('chamferCorner', [p, d, eps]);
    for (const point of chamferCorner(this.data, read.point('p'), read.number('d'), read.number('eps'))) {
      if (!chamferPoints || [...chamferPoints].some((known) => known.equals(point))) continue;
      if (Array.isArray(chamferPoints)) chamferPoints.push(point);
      else chamferPoints.add(point);
    }
    return this;
  }

  /** Fills `tangents` and `biTangents`, if the builder has normals and texture coordinates. */
  computeTangents(meshFaces: MeshFaces = 'Default'): this {
    const { positions, normals, textureCoordinates, indices } = this.data;
    if (!normals || !textureCoordinates) return this;
    const { tangents, bitangents } = tangentsOf(
      positions,
      normals,
      textureCoordinates,
      indices,
      meshFaces === 'QuadPatches' ? 4 : 3,
    );
    this.tangents = tangents;
    this.biTangents = bitangents;
    return this;
  }

  /** Gives a builder that has no normals those that WPF would use, and optionally tangents. */
  computeNormalsAndTangents(meshFaces: MeshFaces = 'Default', tangents = false): this {
    if (!this.hasNormals) {
      this.createNormals = true;
      this.data.completeAttributes({ vertices: 0, indices: 0 });
    }
    return tangents ? this.computeTangents(meshFaces) : this;
  }

  /** Has no effect. Helix warns here of meshes that are large for WPF. */
  checkPerformanceLimits(): this {
    return this;
  }

  /** A copy of what has been built. */
  toMesh(freeze = false): MeshGeometry3D {
    const { positions, normals, textureCoordinates, indices } = this.data;
    if (indices.count > 0) checkAttributeCounts(positions.count, normals?.count, textureCoordinates?.count);
    const mesh = this.data.toMesh();
    return freeze ? mesh.freeze() : mesh;
  }

  /** @internal Runs a positional call. A call that fails leaves the builder as it was. */
  protected call(method: string, args: readonly unknown[], build: (read: Arguments) => void): this {
    const start = this.data.mark();
    const read = new Arguments(method, args);
    try {
      build(read);
      read.end();
    } catch (error) {
      this.data.rollBack(start);
      throw error;
    }
    return this;
  }

  /** Like `call`, for overloads that differ in the items of their first argument. `build` is given the first item. */
  private callWithList(
    method: string,
    args: readonly unknown[],
    build: (read: Arguments, first: unknown) => void,
  ): this {
    const list = new Arguments(method, args).next('the list', anyList);
    return this.call(method, [list, ...args.slice(1)], (read) => build(read, list[0]));
  }

  private addFace(method: string, args: readonly unknown[], size: 3 | 4): this {
    // The commonest form cannot fail, and so goes without the bookkeeping of `call`.
    if (args.length === size && args.every((point) => point instanceof Point3D)) {
      addFace(this.data, args);
      return this;
    }
    return this.call(method, args, (read) => {
      if (args.length === 1) {
        const indices = read.next('vertexIndices', integers);
        if (indices.length !== size)
          throw new InputError(`${method} takes ${size} indices, not ${indices.length}`);
        this.data.addFan(indices);
        return;
      }
      const corners = ['p0', 'p1', 'p2', 'p3'].slice(0, size).map((name) => read.next(name, Point3D));
      const texture =
        args.length > size ? corners.flatMap((_, i) => read.next(`uv${i}`, Point).toArray()) : undefined;
      addFace(this.data, corners, texture);
    });
  }

  private addFaces(vertices: Vertices, size: 3 | 4): void {
    const { length } = vertices.positions;
    checkGroups(length, 'position', size, 'face');
    addVertices(this.data, vertices, (first) => {
      for (let at = first; at < first + length; at += size) {
        if (size === 3) this.data.addTriangle(at, at + 1, at + 2);
        else this.data.addQuad(at, at + 1, at + 2, at + 3);
      }
    });
  }

  private addIndexed(vertices: Vertices, indices: readonly number[]): void {
    checkGroups(indices.length, 'corner', 3, 'triangle');
    addVertices(this.data, vertices, (first) => {
      for (const index of indices) {
        itemAt(vertices.positions, index);
        this.data.indices.addNumbers(first + index);
      }
    });
  }
}
