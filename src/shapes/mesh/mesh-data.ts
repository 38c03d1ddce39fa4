import { MeshGeometry3D } from '../../scene/index.js';

/** A mesh being made, in flat arrays. */
export class MeshData {
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly textureCoordinates: number[] = [];
  readonly indices: number[] = [];

  get vertexCount(): number {
    return this.positions.length / 3;
  }

  /** Returns its index. The normal need not be a unit vector. */
  addVertex(position: readonly number[], normal: readonly number[], u: number, v: number): number {
    const length = Math.hypot(normal[0], normal[1], normal[2]) || 1;
    this.positions.push(position[0], position[1], position[2]);
    this.normals.push(normal[0] / length, normal[1] / length, normal[2] / length);
    return this.textureCoordinates.push(u, v) / 2 - 1;
  }

  /** Leaves out a triangle with two corners at one place, as at a pole. */
  addTriangle(a: number, b: number, c: number): void {
    if (!this.coincide(a, b) && !this.coincide(b, c) && !this.coincide(c, a)) this.indices.push(a, b, c);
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

  append(other: MeshData): void {
    const first = this.vertexCount;
    for (const part of other.positions) this.positions.push(part);
    for (const part of other.normals) this.normals.push(part);
    for (const part of other.textureCoordinates) this.textureCoordinates.push(part);
    for (const index of other.indices) this.indices.push(first + index);
  }

  toMesh(): MeshGeometry3D {
    // WPF would take the positions of a mesh with no indices in threes.
    if (this.indices.length === 0) return new MeshGeometry3D();
    const { positions, normals, textureCoordinates, indices } = this;
    return new MeshGeometry3D({ positions, normals, textureCoordinates, triangleIndices: indices });
  }

  private coincide(first: number, second: number): boolean {
    const p = this.positions;
    return (
      p[3 * first] === p[3 * second] &&
      p[3 * first + 1] === p[3 * second + 1] &&
      p[3 * first + 2] === p[3 * second + 2]
    );
  }
}
