import {
  Int32Collection,
  Point3DCollection,
  PointCollection,
  Vector3DCollection,
} from '../properties/index.js';
import { lengthOf } from '../math/scalars.js';
import { MeshGeometry3D } from './mesh-geometry.js';
import { vertexNormals } from './normals.js';

/** The size of a mesh under construction at some moment, from which later additions can be found or undone. */
export interface Mark {
  readonly vertices: number;
  readonly indices: number;
}

/** How `connectGrid` joins vertices. */
export interface GridTopology {
  /** Reverses the winding. */
  readonly isFlipped?: boolean;
  /** Joins the last vertex of each row to the first. */
  readonly wrapsColumns?: boolean;
  /** Joins the last row to the first. */
  readonly wrapsRows?: boolean;
  /** Leaves out the triangles that have no area when the first row is one point, and the last row another. */
  readonly hasPoles?: boolean;
}

/** A mesh under construction. Normals and texture coordinates are kept only if their collection is not null. */
export class MeshData {
  readonly positions = new Point3DCollection();
  readonly indices = new Int32Collection();
  normals: Vector3DCollection | null;
  textureCoordinates: PointCollection | null;

  constructor(hasNormals: boolean, hasTextureCoordinates: boolean) {
    this.normals = hasNormals ? new Vector3DCollection() : null;
    this.textureCoordinates = hasTextureCoordinates ? new PointCollection() : null;
  }

  get vertexCount(): number {
    return this.positions.count;
  }

  /** A mesh with copies of the collections. */
  toMesh(): MeshGeometry3D {
    // WPF would take the positions of a mesh with no indices in threes.
    if (this.indices.count === 0) return new MeshGeometry3D();
    return new MeshGeometry3D({
      positions: this.positions.lazyClone(),
      triangleIndices: this.indices.lazyClone(),
      normals: this.normals?.lazyClone(),
      textureCoordinates: this.textureCoordinates?.lazyClone(),
    });
  }

  mark(): Mark {
    return { vertices: this.positions.count, indices: this.indices.count };
  }

  /** Removes all that was added since the mark. */
  rollBack({ vertices, indices }: Mark): void {
    for (const attribute of [this.positions, this.normals, this.textureCoordinates])
      attribute?.truncate(vertices);
    this.indices.truncate(indices);
  }

  /** Adds a vertex and returns its index. The normal need not be a unit vector. */
  addVertex(position: readonly number[], normal: readonly number[], u: number, v: number): number {
    this.positions.addNumbers(position[0], position[1], position[2]);
    if (this.normals) {
      const length = lengthOf(normal[0], normal[1], normal[2]) || 1;
      this.normals.addNumbers(normal[0] / length, normal[1] / length, normal[2] / length);
    }
    this.textureCoordinates?.addNumbers(u, v);
    return this.vertexCount - 1;
  }

  addTriangle(a: number, b: number, c: number): void {
    const at = this.indices.count;
    const indices = this.indices.extend(3);
    indices[at] = a;
    indices[at + 1] = b;
    indices[at + 2] = c;
  }

  /** Adds two triangles, which share the diagonal from `a` to `c`. */
  addQuad(a: number, b: number, c: number, d: number): void {
    this.addTriangle(a, b, c);
    this.addTriangle(c, d, a);
  }

  /** Adds a triangle between the first vertex and each later pair of neighbours. */
  addFan(vertices: ArrayLike<number>): void {
    for (let i = 2; i < vertices.length; i++) this.addTriangle(vertices[0], vertices[i - 1], vertices[i]);
  }

  /**
   * Adds a grid of quads, whose front is the side from which columns run right and rows run up. `addCorner` must
   * add exactly one vertex.
   */
  addGrid(columns: number, rows: number, addCorner: (column: number, row: number) => void): void {
    const first = this.vertexCount;
    for (let row = 0; row <= rows; row++)
      for (let column = 0; column <= columns; column++) addCorner(column, row);
    this.connectGrid(first, rows + 1, columns + 1, { isFlipped: true });
  }

  /**
   * Adds the triangles between rows of vertices that start at `first`. The front is the side from which columns run
   * right and rows run down.
   */
  connectGrid(first: number, rows: number, columns: number, topology: GridTopology = {}): void {
    const { isFlipped, wrapsColumns, wrapsRows, hasPoles } = topology;
    const add = (a: number, b: number, c: number): void =>
      isFlipped ? this.addTriangle(a, c, b) : this.addTriangle(a, b, c);
    for (let row = 0; row < (wrapsRows ? rows : rows - 1); row++) {
      const upper = first + row * columns;
      const lower = first + ((row + 1) % rows) * columns;
      for (let left = 0; left < (wrapsColumns ? columns : columns - 1); left++) {
        const right = (left + 1) % columns;
        if (!hasPoles || row > 0) add(upper + left, lower + right, upper + right);
        if (!hasPoles || row < rows - 2) add(lower + right, upper + left, lower + left);
      }
    }
  }

  /** Gives the vertices since the mark what they lack: normals averaged from their triangles, and 0,0 in the texture. */
  completeAttributes({ vertices, indices }: Mark): void {
    const { normals, textureCoordinates, vertexCount } = this;
    if (normals?.count === vertices) {
      const corners = new Uint32Array(this.indices.numbers.subarray(indices)).map(
        (index) => index - vertices,
      );
      const units = vertexNormals(this.positions.numbers.subarray(3 * vertices), corners);
      for (let at = 0; at < units.length; at += 3)
        normals.addNumbers(units[at], units[at + 1], units[at + 2]);
    }
    if (textureCoordinates?.count === vertices)
      for (let vertex = vertices; vertex < vertexCount; vertex++) textureCoordinates.addNumbers(0, 0);
  }

  isFiniteSince({ vertices }: Mark): boolean {
    const isFinite = (attribute: { numbers: Float64Array } | null, width: number): boolean => {
      const numbers = attribute?.numbers ?? [];
      for (let at = width * vertices; at < numbers.length; at++)
        if (!Number.isFinite(numbers[at])) return false;
      return true;
    };
    return isFinite(this.positions, 3) && isFinite(this.normals, 3) && isFinite(this.textureCoordinates, 2);
  }

  /** Removes the triangles since the mark in which two corners coincide, as they do at a pole. */
  removeDegenerateSince(mark: Mark): void {
    const p = this.positions.numbers;
    const coincide = (a: number, b: number): boolean =>
      p[3 * a] === p[3 * b] && p[3 * a + 1] === p[3 * b + 1] && p[3 * a + 2] === p[3 * b + 2];
    let kept = mark.indices;
    this.indices.edit((indices) => {
      for (let at = kept; at < indices.length; at += 3) {
        const a = indices[at];
        const b = indices[at + 1];
        const c = indices[at + 2];
        if (coincide(a, b) || coincide(b, c) || coincide(c, a)) continue;
        indices[kept++] = a;
        indices[kept++] = b;
        indices[kept++] = c;
      }
    });
    this.indices.truncate(kept);
  }
}
