import type { MeshGeometry3D } from '../scene/index.js';
import { NumberList } from './number-list.js';
import { meshOver } from './vertex-arrays.js';

/** A mesh being made, in flat arrays. */
export class MeshData {
  private readonly positions = new NumberList();
  private readonly normals = new NumberList();
  private readonly textureCoordinates = new NumberList();
  private readonly indices = new NumberList();
  /** Zero, or NaN once a number is not finite. */
  private taint = 0;

  get vertexCount(): number {
    return this.positions.length / 3;
  }

  /** Keeps what `build` adds only if it returns, with some triangles and every number finite. False if one is not. */
  tryAdding(build: () => void): boolean {
    const { vertexCount } = this;
    const corners = this.indices.length;
    let isKept = false;
    try {
      build();
      isKept = this.taint === 0 && this.indices.length > corners;
      return this.taint === 0;
    } finally {
      if (!isKept) {
        this.positions.length = this.normals.length = 3 * vertexCount;
        this.textureCoordinates.length = 2 * vertexCount;
        this.indices.length = corners;
      }
      this.taint = 0;
    }
  }

  /** Returns its index. The normal need not be a unit vector. */
  addVertex(position: readonly number[], normal: readonly number[], u: number, v: number): number {
    // Math.hypot is slow, and needed only where the squares are out of range.
    const squared = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    const length = squared > 1e-300 && squared < Infinity ? Math.sqrt(squared) : Math.hypot(...normal) || 1;
    for (let axis = 0; axis < 3; axis++) {
      this.positions.push(position[axis]);
      this.normals.push(normal[axis] / length);
      this.taint += 0 * position[axis] + 0 * normal[axis];
    }
    this.textureCoordinates.push(u);
    this.textureCoordinates.push(v);
    this.taint += 0 * u + 0 * v;
    return this.vertexCount - 1;
  }

  /** Leaves out a triangle with two corners at one place, as at a pole. */
  addTriangle(a: number, b: number, c: number): void {
    if (this.coincide(a, b) || this.coincide(b, c) || this.coincide(c, a)) return;
    this.indices.push(a);
    this.indices.push(b);
    this.indices.push(c);
  }

  /**
   * A grid of quads, whose front is the side from which columns run right and rows run up.
   * `addCorner` adds exactly one vertex.
   */
  addGrid(columns: number, rows: number, addCorner: (column: number, row: number) => void): void {
    const first = this.vertexCount;
    for (let row = 0; row <= rows; row++)
      for (let column = 0; column <= columns; column++) addCorner(column, row);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const below = first + row * (columns + 1) + column;
        const above = below + columns + 1;
        this.addTriangle(below, below + 1, above + 1);
        this.addTriangle(below, above + 1, above);
      }
    }
  }

  toMesh(): MeshGeometry3D {
    const [positions, normals, textureCoordinates] = [
      this.positions,
      this.normals,
      this.textureCoordinates,
    ].map(({ numbers }) => numbers.slice());
    return meshOver({ positions, normals, textureCoordinates }, new Uint32Array(this.indices.numbers));
  }

  private coincide(first: number, second: number): boolean {
    const p = this.positions;
    return (
      p.get(3 * first) === p.get(3 * second) &&
      p.get(3 * first + 1) === p.get(3 * second + 1) &&
      p.get(3 * first + 2) === p.get(3 * second + 2)
    );
  }
}
