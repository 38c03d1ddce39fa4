import { InputError } from '../diagnostics/input-error.js';
import { divisions } from '../helix/visuals/value-types.js';
import type { MeshGeometry3D } from '../mesh/mesh-geometry.js';
import { asUnitVectors } from '../mesh/normals.js';
import { meshOver } from '../mesh/vertex-arrays.js';
import { declareClass, property } from '../properties/index.js';
import type { Floats } from '../properties/number-collections.js';
import { coloredMeshes, contourProperties, valueCoordinates, withoutGaps } from './colored-mesh.js';
import type { Inputs } from './columns.js';
import { type Grid, gridFrom, readGrid, readSeries } from './grids.js';
import type { Part, Placed } from './placed.js';
import { PADDED, Plot, type PlotSeries } from './plot.js';

/** A large grid is cut into strips of about this many vertices. Strips without gaps share their indices, which saves time and memory. */
const STRIP_VERTICES = 32_000;

/** Two triangles for each cell of the grid. A cell with one missing corner keeps the triangle of the other three. */
function gridTriangles(positions: Floats, width: number): Uint32Array {
  const height = positions.length / 3 / width;
  const indices = new Uint32Array(6 * (width - 1) * (height - 1));
  let count = 0;
  const add = (a: number, b: number, c: number): void => {
    if (Number.isNaN(positions[3 * a] + positions[3 * b] + positions[3 * c])) return;
    indices[count++] = a;
    indices[count++] = b;
    indices[count++] = c;
  };
  for (let row = 0; row < height - 1; row++) {
    for (let a = row * width, end = a + width - 1; a < end; a++) {
      const d = a + width;
      // The diagonal avoids a missing corner.
      const turn = Number.isNaN(positions[3 * a] + positions[3 * d + 3]);
      add(a, a + 1, turn ? d : d + 1);
      add(turn ? a + 1 : a, d + 1, d);
    }
  }
  return indices.subarray(0, count);
}

/** Unit normals by central differences. At an edge or beside a gap, the node itself replaces the absent neighbour. */
function gridNormals(positions: Floats, width: number): Float32Array {
  const normals = new Float32Array(positions.length);
  const stride = 3 * width;
  for (let start = 0; start < positions.length; start += stride) {
    for (let at = start, end = start + stride; at < end; at += 3) {
      const left = at > start && !Number.isNaN(positions[at - 3]) ? at - 3 : at;
      const right = at + 3 < end && !Number.isNaN(positions[at + 3]) ? at + 3 : at;
      const below = start > 0 && !Number.isNaN(positions[at - stride]) ? at - stride : at;
      const above = end < positions.length && !Number.isNaN(positions[at + stride]) ? at + stride : at;
      const ux = positions[right] - positions[left];
      const uy = positions[right + 1] - positions[left + 1];
      const uz = positions[right + 2] - positions[left + 2];
      const vx = positions[above] - positions[below];
      const vy = positions[above + 1] - positions[below + 1];
      const vz = positions[above + 2] - positions[below + 2];
      const x = uy * vz - uz * vy;
      const y = uz * vx - ux * vz;
      const z = ux * vy - uy * vx;
      const scale = 1 / Math.sqrt(x * x + y * y + z * z);
      if (!(scale < Infinity)) continue;
      normals[at] = x * scale;
      normals[at + 1] = y * scale;
      normals[at + 2] = z * scale;
    }
  }
  return normals;
}

/**
 * Heights over a grid. `z` is an array of rows with one row for each y, a function of x and y, or a column of a table.
 * @example new SurfacePlot({ x: [-3, 3], y: [-3, 3], z: (x, y) => Math.sin(x) * Math.cos(y), contours: 10 });
 */
export class SurfacePlot extends declareClass(
  'SurfacePlot',
  Plot,
  {
    /** How many times a function is evaluated between the two ends of x, and of y. */
    resolution: property(divisions(2), 121),
    ...contourProperties(),
  },
  { affects: 'layout' },
) {
  protected read(inputs: Inputs): PlotSeries {
    const grid = readGrid(inputs, this.resolution) ?? gridFrom(readSeries(inputs));
    const { width, z } = grid;
    if (width === 1 || (width > 0 && width === z.numbers.length))
      throw new InputError(
        `a surface needs at least 2 rows of 2 heights, but z has ${z.numbers.length / width} of ${width}`,
        { wayOut: 'Use a LinePlot.' },
      );
    return { ...grid, room: [{ padding: 0 }, { padding: 0 }, PADDED] };
  }

  protected build(placed: Placed): Part[] {
    const { width } = this.series as Grid;
    if (width === 0) return [];
    const [positions, normals, uvs] = [
      withoutGaps(placed),
      gridNormals(placed.positions, width),
      valueCoordinates(placed),
    ];
    const [count, step] = [positions.length / 3, width * Math.ceil(STRIP_VERTICES / width)];
    const strips: MeshGeometry3D[] = [];
    let indices: Uint32Array | undefined;
    for (let start = 0; start + width < count; start += step) {
      const end = start + step + width;
      if (!indices || placed.gaps > 0 || end > count)
        indices = gridTriangles(placed.positions.subarray(3 * start, 3 * end), width);
      const vertices = {
        positions: positions.subarray(3 * start, 3 * end),
        normals: asUnitVectors(normals.subarray(3 * start, 3 * end)),
        textureCoordinates: uvs.subarray(2 * start, 2 * end),
      };
      strips.push(meshOver(vertices, indices));
    }
    return coloredMeshes(strips, placed, this);
  }
}
