import { Color, type ColorLike } from '../../math/index.js';
import { Brush, type BrushLike, SolidColorBrush } from '../../paint/brushes/brush.js';
import { GradientStop, LinearGradientBrush } from '../../paint/brushes/gradient-brushes.js';
import { ColorHelper, gray } from './color-helper.js';

/** The offsets of the seven colours of Helix's hue and rainbow brushes. */
const SPECTRUM_OFFSETS = [0, 0.17, 0.33, 0.5, 0.67, 0.84, 1];
const HUES = ['Red', 'Yellow', 'Lime', 'Cyan', 'Blue', 'Magenta', 'Red'];
const RAINBOW = ['Red', 'Orange', 'Yellow', 'Green', 'Blue', 'Indigo', 'Violet'];

function gradientOf(stops: GradientStop[], horizontal: boolean): LinearGradientBrush {
  return new LinearGradientBrush(stops, [0, 0], horizontal ? [1, 0] : [0, 1]);
}

function spectrumOf(colors: readonly ColorLike[], horizontal: boolean): LinearGradientBrush {
  return gradientOf(
    colors.map((color, i) => new GradientStop(color, SPECTRUM_OFFSETS[i])),
    horizontal,
  );
}

/** Two stops for each colour, so that the colour fills its band. Without `edges`, the bands are equally wide. */
function bandsOf(colors: readonly ColorLike[], edges?: readonly number[]): GradientStop[] {
  return colors.flatMap((color, i) =>
    [i, i + 1].map((edge) => new GradientStop(color, edges?.[edge] ?? edge / colors.length)),
  );
}

/** Blends evenly spaced colours, from left to right unless `horizontal` is false. */
function createGradientBrush(colors: readonly ColorLike[], horizontal?: boolean): LinearGradientBrush;
function createGradientBrush(...colors: ColorLike[]): LinearGradientBrush;
function createGradientBrush(...args: unknown[]): LinearGradientBrush {
  const isList = args[0] instanceof Object && !(args[0] instanceof Color);
  const colors = [...((isList ? args[0] : args) as Iterable<ColorLike>)];
  return gradientOf(
    colors.map((color, i) => new GradientStop(color, i && i / (colors.length - 1))),
    args[1] !== false,
  );
}

/** Equally wide bands of colours. */
function createSteppedGradientBrush(colors: Iterable<ColorLike>, horizontal?: boolean): LinearGradientBrush;
/** Bands in the colours of a gradient: a given number of them, or else one from each stop to the next. */
function createSteppedGradientBrush(gradient: LinearGradientBrush, steps?: number): LinearGradientBrush;
function createSteppedGradientBrush(
  source: Iterable<ColorLike> | LinearGradientBrush,
  option?: boolean | number,
): LinearGradientBrush {
  if (!(source instanceof LinearGradientBrush)) return gradientOf(bandsOf([...source]), option !== false);
  const stops = source.gradientStops.items;
  const sample = (share: number): Color => {
    const index = share * (stops.length - 1);
    const [before, after] = [Math.floor(index), Math.ceil(index)];
    return ColorHelper.interpolate(stops[before].color, stops[after].color, index - before);
  };
  const bands =
    typeof option === 'number'
      ? bandsOf(Array.from({ length: option }, (_, i) => sample(i && i / (option - 1))))
      : bandsOf(
          stops.slice(0, -1).map(({ color }) => color),
          stops.map(({ offset }) => offset),
        );
  return new LinearGradientBrush(bands, source.startPoint, source.endPoint);
}

/** Helix's functions that make brushes. */
export const BrushHelper = {
  createGradientBrush,
  createSteppedGradientBrush,
  /** A copy of the brush with another opacity. */
  changeOpacity: (brush: BrushLike, opacity: number): Brush =>
    Object.assign(Brush.from(brush).clone(), { opacity }),
  /** A grey, from black at 0 to white at 1. */
  createGrayBrush: (intensity: number): SolidColorBrush => new SolidColorBrush(gray(intensity)),
  /** All the hues, from red to red. Alpha runs from 0 to 1. */
  createHsvBrush: (alpha = 1, horizontal = true): LinearGradientBrush =>
    spectrumOf(
      HUES.map((hue) => ColorHelper.changeAlpha(hue, 255 * alpha)),
      horizontal,
    ),
  createRainbowBrush: (horizontal = true): LinearGradientBrush => spectrumOf(RAINBOW, horizontal),
  /** Bands of evenly spaced hues, from red to red. */
  createSteppedHsvBrush: (steps: number): LinearGradientBrush =>
    createSteppedGradientBrush(
      Array.from({ length: steps }, (_, i) => ColorHelper.hsvToColor(i && i / (steps - 1), 1, 1)),
    ),
};
