import { Figure, project, Scene } from 'viewport3d';
import { render } from 'viewport3d/node';
import { pixelAt } from '../support/pictures.js';

export const SIZE = { width: 400, height: 300 };

export const figureOf = (plot, options = {}) => new Figure({ ...options, children: [plot].flat() });

/** The point of the picture at which a figure shows a point of its data. */
export function pointOf(figure, data, options = SIZE) {
  const { space } = figure.children.get(0).scales;
  const { x, y } = project(
    figure,
    data.map((value, axis) => space[axis].place(value)),
    options,
  );
  return [x, y];
}

/** Draws a figure, and returns a function from a point of its data to the RGB there. */
export async function colorsOf(figure, options = SIZE) {
  const picture = await render(figure, options);
  return (...data) => pixelAt(picture, ...pointOf(figure, data, options).map(Math.floor)).slice(0, 3);
}

/** The texts of the z, x and y axes, each with its title last. */
export function labelsOf(figure, size = [800, 600]) {
  figure.layOut(size);
  return figure.placedAxes.map(({ texts }) => texts.map(({ text }) => text));
}

/** The models that a plot draws. */
export const modelsOf = (plot) => plot.visual3DModel.children.items;

export const warningsOf = (figure) =>
  new Scene(figure).warnings.map(({ reason, wayOut }) => `${reason}. ${wayOut}`);
