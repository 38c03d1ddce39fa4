import type { MeshGeometry3D } from './mesh-geometry.js';
import { NumberList } from './number-list.js';
import { meshOver } from './vertex-arrays.js';

/** A mesh under construction, in flat arrays. */
export class MeshData {
  private readonly positions = new NumberList();
  private readonly normals = new NumberList();
  private readonly textureCoordinates = new NumberList();
  private readonly indices = new NumberList();
  /** A sum of zero times each number added. It turns from 0 to NaN once any number is not finite. */
  private finiteCheck = 0;

  get vertexCount(): number {
    return this.positions.length / 3;
  }

  /**
   * Runs `build`, and undoes its additions if it throws, adds no triangle, or adds a number that is not finite.
   * Returns false in the last case.
   */
  tryAdding(build: () => void): boolean {
    const { vertexCount } = this;
    const corners = this.indices.length;
    let isKept = false;
    try {
      build();
      isKept = this.finiteCheck === 0 && this.indices.length > corners;
      return this.finiteCheck === 0;
    } finally {
      if (!isKept) {
        this.positions.length = this.normals.length = 3 * vertexCount;
        this.textureCoordinates.length = 2 * vertexCount;
        this.indices.length = corners;
      }
      this.finiteCheck = 0;
    }
  }

  /** Adds a vertex and returns its index. The normal need not be a unit vector. */
  addVertex(position: readonly number[], normal: readonly number[], u: number, v: number): number {
    // Math.hypot is slow, and needed only where the squares are out of range.
    const squared = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    const length = squared > 1e-300 && squared < Infinity ? Math.sqrt(squared) : Math.hypot(...normal) || 1;
    for (let axis = 0; axis < 3; axis++) {
      this.positions.push(position[axis]);
      this.normals.push(normal[axis] / length);
      this.finiteCheck += 0 * position[axis] + 0 * normal[axis];
    }
    this.textureCoordinates.push(u);
    this.textureCoordinates.push(v);
    this.finiteCheck += 0 * u + 0 * v;
    return this.vertexCount - 1;
  }

  /** Adds a triangle, unless two of its corners coincide, as they do at a pole. */
  addTriangle(a: number, b: number, c: number): void {
    if (this.coincide(a, b) || this.coincide(b, c) || this.coincide(c, a)) return;
    this.indices.push(a);
    this.indices.push(b);
    this.indices.push(c);
  }

  /**
   * Adds a grid of quads, whose front is the side from which columns run right and rows run up. `addCorner` must
   * add exactly one vertex.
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
