// Reads heights over a grid, which users give as a function, as rows, as a flat array or as a table.
import { counted, InputError } from '../diagnostics/input-error.js';
import { itemsOf } from '../properties/binding/data.js';
import {
  cellsOf,
  checkLength,
  type Column,
  columnOf,
  distinctIn,
  type Inputs,
  readColumns,
  required,
} from './columns.js';

/** A position for each datum, and perhaps a value to colour it by. */
export interface Series {
  readonly x: Column;
  readonly y: Column;
  readonly z: Column;
  readonly values?: Column;
}

/** A series in rows of equal length. In a rectangular grid, x changes along each row and y from row to row. */
export interface Grid extends Series {
  readonly width: number;
  /** If the grid was arranged from a table, the table's row for each node, or -1. */
  readonly sources?: Int32Array;
}

/** A table is arranged into a grid only if it fills at least this share of the nodes. */
const LEAST_FILL = 0.1;
/** A function is evaluated at no more nodes than this, which already take gigabytes to draw. */
const MAX_SAMPLES = 25_000_000;

/** Reads a list, or an array of rows as one flat column with the rows' length. */
export function flatten(input: unknown, label: string): Column & { readonly width?: number } {
  const cells = cellsOf(input, label);
  if (!itemsOf(cells[0])) return columnOf(cells, label);
  const rows = Array.from(cells, (row, i) =>
    columnOf(cellsOf(row, `row ${i} of ${label}`), `row ${i} of ${label}`),
  );
  const width = rows[0].numbers.length;
  const isSingle = rows.every((row) => row.numbers instanceof Float32Array);
  const numbers = new (isSingle ? Float32Array : Float64Array)(width * rows.length);
  for (const [i, row] of rows.entries()) {
    checkLength(row, `row ${i} of ${label}`, width, `row 0 has ${width}`);
    if (row.categories) numbers.fill(NaN, i * width, (i + 1) * width);
    else numbers.set(row.numbers, i * width);
  }
  if (!rows.some((row) => row.unit)) return { numbers, width };
  // Units must be read from all the rows together, or each row could have its own.
  const all = Array.from(cells).flatMap((row) => Array.from(cellsOf(row, label)));
  return { ...columnOf(all, label), width };
}

/** Gives every node its coordinate, from a list for one side of the grid, the two ends of that side, or no list. */
function spread(given: Column | undefined, label: 'x' | 'y', width: number, height: number): Column {
  const [count, noun] = label === 'x' ? [width, 'column'] : [height, 'row'];
  const list = given?.numbers ?? [0, count - 1];
  if (given && list.length === width * height) return given;
  const isEnds = list.length === 2 && !given?.categories;
  if (given && !isEnds) checkLength(given, label, count, `z has ${counted(count, noun)}`);
  const side = isEnds
    ? Float64Array.from({ length: count }, (_, i) => list[0] + ((list[1] - list[0]) * i) / (count - 1 || 1))
    : list;
  const run = label === 'x' ? 1 : width;
  let numbers: Float64Array | undefined;
  return {
    name: given?.name,
    unit: given?.unit,
    categories: given?.categories,
    pattern: { numbers: side, run },
    get numbers() {
      return (numbers ??= new Float64Array(width * height).map((_, i) => side[Math.floor(i / run) % count]));
    },
  };
}

function evaluate(formula: unknown, label: string, x: Column, y: Column, z?: Column): Column {
  const at = formula as (x: number, y: number, z?: number) => unknown;
  const [xs, ys] = [x.numbers, y.numbers];
  const cells = new Array<unknown>(xs.length);
  for (let i = 0; i < cells.length; i++) cells[i] = at(xs[i], ys[i], z?.numbers[i]);
  return columnOf(cells, label);
}

/**
 * Reads heights that are a function, rows, or a flat array with a list for each side. Returns undefined if x, y and z
 * are instead columns of a table. `resolution` is the number of samples of a function between two ends.
 */
export function readGrid(inputs: Inputs, resolution: number): Grid | undefined {
  if (inputs.data || inputs.z === null) return undefined;
  const [givenX, givenY] = ['x', 'y'].map((label) =>
    inputs[label] === null ? undefined : flatten(inputs[label], label),
  );
  const givenZ = typeof inputs.z === 'function' ? undefined : flatten(inputs.z, 'z');
  const [across, down] = [givenX, givenY].map((given) => given?.numbers.length ?? 0);
  let [width, height] = [across, down];
  if (!givenZ) {
    if (!givenX || !givenY)
      throw new InputError('z is a function, so x and y must say where to evaluate it', {
        wayOut: 'Give the ends of each, such as x: [-3, 3].',
      });
    [width, height] = givenX.width
      ? [givenX.width, across / givenX.width]
      : [across, down].map((count) => (count === 2 ? resolution : count));
    if (width * height > MAX_SAMPLES)
      throw new InputError(
        `z would be evaluated at ${counted(width * height, 'point')}, and the most is ${MAX_SAMPLES.toLocaleString('en-US')}`,
        { wayOut: 'Give a lower resolution, or fewer values of x and y.' },
      );
  } else if (givenZ.width !== undefined)
    [width, height] = [givenZ.width, givenZ.numbers.length / givenZ.width || 0];
  else if (givenZ.numbers.length === 0) [width, height] = [0, 0];
  else if (across === givenZ.numbers.length || !givenX || !givenY) return undefined;
  else if (across !== down || across * down === givenZ.numbers.length)
    checkLength(givenZ, 'z', across * down, `${across} x values and ${down} y values need ${across * down}`);
  else
    checkLength(
      givenZ,
      'z',
      across,
      `x and y have ${across} each, so it needs ${across} or ${across * down}`,
    );
  if (width * height === 0) return { x: { numbers: [] }, y: { numbers: [] }, z: { numbers: [] }, width: 0 };
  const [x, y] = [spread(givenX, 'x', width, height), spread(givenY, 'y', width, height)];
  const z = givenZ ?? evaluate(inputs.z, 'z', x, y);
  if (inputs.values === null) return { x, y, z, width };
  const values: Column & { readonly width?: number } =
    typeof inputs.values === 'function'
      ? evaluate(inputs.values, 'values', x, y, z)
      : flatten(inputs.values, 'values');
  checkLength(values, 'values', width * height, `z has ${width * height}`);
  if ((values.width ?? width) !== width)
    throw new InputError(`the rows of values have ${values.width} each, but those of z have ${width}`);
  return { x, y, z, values, width };
}

/** Reads x, y, z and values as columns of equal length. With `mayLackY`, data without y stands in one unnamed row. */
export function readSeries(inputs: Inputs, mayLackY = false): Series {
  const columns = readColumns(inputs, ['x', 'y', 'z', 'values']);
  if (mayLackY && columns[0])
    columns[1] ??= { numbers: new Float64Array(columns[0].numbers.length), categories: [''] };
  const [x, y, z] = required(inputs, columns, ['x', 'y', 'z']);
  return { x, y, z, values: columns[3] };
}

/** Arranges a table with a row for each node into a grid. The rows may be in any order, and some may be absent. */
export function gridFrom({ x, y, z, values }: Series): Grid {
  const sides = [x, y].map(distinctIn);
  const [width, height] = sides.map(({ length }) => length);
  if (
    z.numbers.length < LEAST_FILL * width * height ||
    (width > 2 && Math.min(width, height) === z.numbers.length)
  )
    throw new InputError(
      `the ${z.numbers.length} points do not lie on a grid: they have ${width} different x values and ${height} different y values`,
      {
        wayOut: 'Use a ScatterPlot, or triangulate the points and use a MeshPlot.',
      },
    );
  const [columnAt, rowAt] = sides.map((side) => new Map(Array.from(side, (value, i) => [value, i])));
  const sources = new Int32Array(width * height).fill(-1);
  for (let i = 0; i < z.numbers.length; i++) {
    const node = (rowAt.get(y.numbers[i]) ?? NaN) * width + (columnAt.get(x.numbers[i]) ?? NaN);
    if (sources[node] >= 0)
      throw new InputError(
        `items ${sources[node]} and ${i} have the same x and y, but a surface has one height at each place`,
        {
          wayOut: 'Remove or average the repeats, or use a ScatterPlot.',
        },
      );
    if (node >= 0) sources[node] = i;
  }
  const arranged = (column: Column): Column => ({
    ...column,
    numbers: Float64Array.from(sources, (i) => (i < 0 ? NaN : column.numbers[i])),
  });

  return {
    x: spread({ ...x, numbers: sides[0] }, 'x', width, height),
    y: spread({ ...y, numbers: sides[1] }, 'y', width, height),
    z: arranged(z),
    values: values && arranged(values),
    width,
    sources,
  };
}
