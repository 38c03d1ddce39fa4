// node draw-figure.js scatter|surface IN WIDTH HEIGHT OUT: plots a file of 32-bit floats. A scatter plot's file has all
// of x, then y, z and the values. A surface's file has a square of heights.
import { readFile } from 'node:fs/promises';
import { Figure, ScatterPlot, SurfacePlot } from 'viewport3d';
import { render } from 'viewport3d/node';

const [kind, input, width, height, output] = process.argv.slice(2);
const numbers = new Float32Array((await readFile(input)).buffer);
const rowsOf = (length) =>
  Array.from({ length: numbers.length / length }, (_, row) =>
    numbers.subarray(row * length, (row + 1) * length),
  );

function scatter() {
  const [x, y, z, values] = rowsOf(numbers.length / 4);
  return new ScatterPlot({ x, y, z, values });
}

const surface = () => new SurfacePlot({ x: [-3, 3], y: [-3, 3], z: rowsOf(Math.sqrt(numbers.length)) });

const figure = new Figure({ children: [{ scatter, surface }[kind]()] });
await (await render(figure, { width: Number(width), height: Number(height) })).save(output);
