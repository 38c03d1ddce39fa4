import { InputError } from '../diagnostics/index.js';
import { Point3D, type Point3DLike, Vector3D } from '../math/index.js';
import { Axes, type Placing } from './axes.js';
import type { MeshData } from './mesh-data.js';
import { between, checkDivisions, hasSize } from './parameters.js';

/** A flat rectangle that is divided into quads. */
export interface GridOptions extends Omit<Placing, 'origin'> {
  readonly center?: Point3DLike;
  /** The size along X and Y. Default 1 each. */
  readonly size?: readonly [number, number];
  /**
   * The number of quads along X and Y. Default 1 each. Lighting is worked out at vertices, so a spot light needs
   * many.
   */
  readonly columns?: number;
  readonly rows?: number;
}

/** A grid with a height at each vertex. */
export interface HeightFieldOptions extends Omit<GridOptions, 'columns' | 'rows'> {
  /** Rows of heights along the axis, as in an image: the first row is at the greatest Y. */
  readonly heights: readonly ArrayLike<number>[];
}

function addSheet(
  data: MeshData,
  options: GridOptions,
  heightAt: (column: number, row: number) => number,
): void {
  const { center, axis, xAxis, size: [width, length] = [1, 1], columns = 1, rows = 1 } = options;
  checkDivisions({ columns: [columns, 1], rows: [rows, 1] });
  if (![hasSize({ size: width }), hasSize({ size: length })].every(Boolean)) return;
  const axes = new Axes({ origin: center, axis, xAxis });
  data.addGrid(columns, rows, (column, row) => {
    const [left, right, below, above] = [
      Math.max(column - 1, 0),
      Math.min(column + 1, columns),
      Math.max(row - 1, 0),
      Math.min(row + 1, rows),
    ];
    const slopeX = ((heightAt(right, row) - heightAt(left, row)) * columns) / ((right - left) * width);
    const slopeY = ((heightAt(column, above) - heightAt(column, below)) * rows) / ((above - below) * length);
    const position = axes.point(
      (column / columns - 0.5) * width,
      (row / rows - 0.5) * length,
      heightAt(column, row),
    );
    data.addVertex(position, axes.vector(-slopeX, -slopeY, 1), column / columns, 1 - row / rows);
  });
}

/** Adds a flat grid. */
export function addGrid(data: MeshData, options: GridOptions): void {
  addSheet(data, options, () => 0);
}

/** Adds a height field. */
export function addHeightField(data: MeshData, options: HeightFieldOptions): void {
  const { heights } = options;
  const width = heights.at(0)?.length ?? 0;
  const uneven = heights.findIndex(({ length }) => length !== width);
  if (uneven >= 0)
    throw new InputError(`row ${uneven} has ${heights[uneven].length} heights, and the first has ${width}`);
  if (width < 2 || heights.length < 2) return;
  const rows = heights.length - 1;
  addSheet(data, { ...options, columns: width - 1, rows }, (column, row) => heights[rows - row][column]);
}

/** A parametric surface. */
export interface SurfaceOptions {
  /** The front is the side from which u runs right and v runs up. */
  readonly at: (u: number, v: number) => Point3DLike;
  /** The ranges of u and v. Default 0 to 1. */
  readonly u?: readonly [number, number];
  readonly v?: readonly [number, number];
  /** Quads along u and v. Default 40 each. */
  readonly columns?: number;
  readonly rows?: number;
}

/** The step for the finite differences that give normals, as a fraction of a parameter's range. */
const STEP = 1e-5;

/** Adds a parametric surface. */
export function addSurface(
  data: MeshData,
  { at, u = [0, 1], v = [0, 1], columns = 40, rows = 40 }: SurfaceOptions,
): void {
  checkDivisions({ columns: [columns, 1], rows: [rows, 1] });
  const pointAt = (across: number, up: number): Point3D =>
    Point3D.from(at(between(u, across), between(v, up)));
  // Normals are taken just inside the edge, where the function is sure to be defined and a pole still has two
  // tangents.
  const inside = (share: number): number => Math.min(Math.max(share, STEP), 1 - STEP);
  data.addGrid(columns, rows, (column, row) => {
    const [across, up] = [inside(column / columns), inside(row / rows)];
    const alongU = pointAt(across + STEP, up).subtract(pointAt(across - STEP, up));
    const alongV = pointAt(across, up + STEP).subtract(pointAt(across, up - STEP));
    const position = pointAt(column / columns, row / rows);
    data.addVertex(
      position.toArray(),
      Vector3D.crossProduct(alongU, alongV).toArray(),
      column / columns,
      1 - row / rows,
    );
  });
}
