import { element } from '../markup.js';
import { color } from './colors.js';
import { drawing, visual } from './content.js';
import { IMAGES } from './images.js';
import { transform2D } from './transforms.js';

/** `size` is about how large the painted area is, in the units of absolute properties. */
function common(draft, size) {
  return {
    Opacity: [0.15, 'Double', () => draft.number(0.2, 1.1)],
    Transform: [0.15, null, () => transform2D(draft, size)],
    RelativeTransform: [0.15, null, () => transform2D(draft, 1)],
  };
}

function solid(draft) {
  return draft.element('SolidColorBrush', {
    Color: [1, 'Color', () => color(draft)],
    Opacity: [0.2, 'Double', () => draft.number(0.1, 1.1)],
  });
}

function gradient(draft, size) {
  const isAbsolute = draft.chance(0.25);
  const unit = isAbsolute ? size : 1;
  const point = (chance, least, most) => [chance, 'Point', () => draft.tuple(2, least * unit, most * unit)];
  const radius = [0.6, 'Double', () => draft.number(0.15 * unit, 0.8 * unit)];
  const [type, geometry] = draft.chance(0.55)
    ? ['LinearGradientBrush', { StartPoint: point(0.7, -0.2, 0.7), EndPoint: point(0.7, 0.2, 1.2) }]
    : [
        'RadialGradientBrush',
        {
          Center: point(0.4, 0.3, 0.7),
          GradientOrigin: point(0.5, 0.3, 0.7),
          RadiusX: radius,
          RadiusY: radius,
        },
      ];
  const stops = draft.several(draft.chance(0.05) ? 0 : 2, 5, () =>
    draft.element('GradientStop', {
      Color: [1, 'Color', () => color(draft)],
      Offset: [1, 'Double', () => draft.maybePick(0.35, 0, 0.5, 1) ?? draft.number(-0.2, 1.2)],
    }),
  );
  const modes = {
    MappingMode: isAbsolute ? 'Absolute' : undefined,
    SpreadMethod: draft.maybePick(0.4, 'Reflect', 'Repeat'),
    ColorInterpolationMode: draft.maybePick(0.2, 'ScRgbLinearInterpolation'),
  };
  return draft.element(type, { ...geometry, ...common(draft, size) }, modes, stops);
}

function tile(draft, size, type, content, contentSize) {
  const [absoluteViewport, absoluteViewbox] = [draft.chance(0.25), draft.chance(0.15)];
  const rect = (unit, least, most) => () =>
    `${draft.tuple(2, -0.1 * unit, 0.3 * unit)},${draft.tuple(2, least * unit, most * unit)}`;
  const tileMode = draft.maybePick(0.5, 'Tile', 'Tile', 'FlipX', 'FlipY', 'FlipXY');
  return draft.element(
    type,
    {
      Viewport: [tileMode ? 0.9 : 0.4, 'Rect', rect(absoluteViewport ? size : 1, 0.25, 1.1)],
      Viewbox: [absoluteViewbox ? 1 : 0.25, 'Rect', rect(absoluteViewbox ? contentSize : 1, 0.4, 1.2)],
      ...common(draft, size),
    },
    {
      TileMode: tileMode,
      ViewportUnits: absoluteViewport ? 'Absolute' : undefined,
      ViewboxUnits: absoluteViewbox ? 'Absolute' : undefined,
      Stretch: draft.maybePick(0.35, 'Uniform', 'Uniform', 'UniformToFill', 'UniformToFill', 'None'),
      AlignmentX: draft.maybePick(0.3, 'Left', 'Right'),
      AlignmentY: draft.maybePick(0.3, 'Top', 'Bottom'),
      ...content,
    },
  );
}

function imageBrush(draft, size) {
  const { name, width } = draft.pick(...IMAGES);
  return tile(draft, size, 'ImageBrush', { ImageSource: name }, width);
}

/** A solid or gradient brush. */
export function plainBrush(draft, size) {
  return draft.chance(0.7) ? solid(draft) : gradient(draft, size);
}

/** Any brush for a mesh, but a bitmap only if `withBitmaps`. */
export function brush(draft, withBitmaps) {
  const contentSize = draft.pick(1, 10, 100);
  const showing = (type, content) => tile(draft, 1, type, content, contentSize);
  const paint = () => plainBrush(draft, contentSize);
  const picture = () => drawing(draft, contentSize, paint);
  return draft.shared(`brush ${withBitmaps}`, () =>
    draft.weighted(
      [8, () => solid(draft)],
      [6, () => gradient(draft, 1)],
      [withBitmaps ? 12 : 0, () => imageBrush(draft, 1)],
      [2, () => showing('DrawingBrush', { Drawing: picture() })],
      [0.3, () => showing('ImageBrush', { ImageSource: element('DrawingImage', { Drawing: picture() }) })],
      [1.5, () => tile(draft, 1, 'VisualBrush', { Visual: visual(draft, () => plainBrush(draft, 60)) }, 60)],
    ),
  );
}
