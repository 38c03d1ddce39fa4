// The 2D content of drawing and visual brushes. `paint` makes a brush for it.
import { element } from '../markup.js';
import { IMAGES } from './images.js';
import { transform2D } from './transforms.js';

function rect(draft, size) {
  return `${draft.tuple(2, 0, 0.4 * size)},${draft.tuple(2, 0.3 * size, 0.8 * size)}`;
}

function path(draft, size) {
  const point = () => draft.tuple(2, 0, size);
  const arc = () =>
    `A${draft.tuple(2, 0.2 * size, 0.6 * size)} ${draft.integer(0, 90)} ${draft.integer(0, 1)} ${draft.integer(0, 1)}`;
  const segments = draft.several(2, 4, () =>
    draft.weighted(
      [4, () => `L${point()}`],
      [1, () => `Q${point()} ${point()}`],
      [1, () => `C${point()} ${point()} ${point()}`],
      [1, () => `${arc()} ${point()}`],
    ),
  );
  return `${draft.pick('', 'F1 ')}M${point()} ${segments.join(' ')}${draft.pick('', ' Z')}`;
}

function geometry(draft, size) {
  const length = (chance, least, most) => [chance, 'Double', () => draft.number(least * size, most * size)];
  const corners = { RadiusX: length(0.3, 0, 0.2), RadiusY: length(0.3, 0, 0.2) };
  const radii = { RadiusX: length(1, 0.15, 0.5), RadiusY: length(1, 0.15, 0.5) };
  const center = [1, 'Point', () => draft.tuple(2, 0.3 * size, 0.7 * size)];
  return draft.weighted(
    [3, () => draft.element('RectangleGeometry', { Rect: [1, 'Rect', () => rect(draft, size)], ...corners })],
    [2, () => draft.element('EllipseGeometry', { Center: center, ...radii })],
    [2, () => path(draft, size)],
  );
}

function pen(draft, size, paint) {
  return draft.element(
    'Pen',
    { Thickness: [1, 'Double', () => draft.number(0.03 * size, 0.12 * size)] },
    {
      Brush: paint(),
      LineJoin: draft.maybePick(0.5, 'Round', 'Bevel'),
      StartLineCap: draft.maybePick(0.3, 'Round', 'Square', 'Triangle'),
      EndLineCap: draft.maybePick(0.3, 'Round', 'Square', 'Triangle'),
    },
  );
}

/** A drawing about `size` across. */
export function drawing(draft, size, paint, depth = 0) {
  const shape = () =>
    element('GeometryDrawing', {
      Brush: paint(),
      Geometry: geometry(draft, size),
      Pen: draft.maybe(0.3, () => pen(draft, size, paint)),
    });
  const group = () =>
    draft.element(
      'DrawingGroup',
      {
        Opacity: [0.15, 'Double', () => draft.number(0.3, 1)],
        Transform: [0.2, null, () => transform2D(draft, size)],
        ClipGeometry: [0.1, null, () => geometry(draft, size)],
      },
      {},
      draft.several(1, 3, () => drawing(draft, size, paint, depth + 1)),
    );
  const image = () =>
    element('ImageDrawing', { ImageSource: draft.pick(...IMAGES).name, Rect: rect(draft, size) });
  return draft.weighted([4, shape], [[8, 0.5, 0][depth], group], [0.4, image]);
}

/** An element with no text or control in it, since those look as Wine makes them. */
export function visual(draft, paint, depth = 0) {
  const side = [depth ? 0.7 : 1, 'Double', () => (depth ? draft.number(15, 50) : draft.integer(40, 90))];
  const thickness = (chance) => [chance, 'Thickness', () => draft.tuple(4, 1, 8)];
  const make = (type, varied, fixed, children) =>
    draft.element(
      type,
      {
        Width: side,
        Height: side,
        Margin: thickness(0.2),
        Opacity: [0.1, 'Double', () => draft.number(0.3, 1)],
        RenderTransform: [0.1, null, () => transform2D(draft, 40)],
        ...varied,
      },
      fixed,
      children,
    );
  const inner = (least, most) => draft.several(least, most, () => visual(draft, paint, depth + 1));
  const shape = () =>
    make(
      draft.pick('Rectangle', 'Ellipse'),
      { StrokeThickness: [0.8, 'Double', () => draft.number(1, 6)] },
      { Fill: paint(), Stroke: draft.maybe(0.4, paint) },
    );
  const border = () =>
    make(
      'Border',
      { BorderThickness: thickness(0.6), Padding: thickness(0.3) },
      {
        Background: paint(),
        BorderBrush: paint(),
        CornerRadius: draft.maybe(0.4, () => draft.integer(2, 14)),
      },
      inner(0, 1),
    );
  const panel = () =>
    make(draft.pick('Grid', 'StackPanel', 'Canvas'), {}, { Background: paint() }, inner(1, 3));
  const image = () => make('Image', {}, { Source: draft.pick(...IMAGES).name });
  const nesting = [4, 1, 0][depth];
  return draft.weighted([3, shape], [0.4, image], [nesting, border], [nesting, panel]);
}
