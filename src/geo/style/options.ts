import type { ImageLike } from '../../paint/brushes/images.js';
import type { ColorLike } from '../../math/index.js';
import {
  flag,
  numberRule,
  oneOf,
  positive,
  RENDER_OPTIONS,
  type Rule,
  typeRule,
} from '../../pipeline/options.js';
import { type Classes, parseClasses } from '../../scales/classes.js';
import { colorsOf, type Palette } from '../../scales/palettes.js';
import type { StudioOptions } from '../../studio/studio.js';
import { type ProjectionName, PROJECTIONS } from '../earth/projection-names.js';
import type { Layer } from '../layers/layer.js';
import type { LengthUnit } from '../layers/lengths.js';

const COLOR_SCALES = ['sequential', 'log', 'diverging', 'category'] as const;
/** The ways in which values can become colours. */
export type ColorScaleName = (typeof COLOR_SCALES)[number];

/** How a layer looks. Lengths are in kilometres, or for plain x and y in their own unit. */
export interface LayerStyle {
  /** A column that heights are proportional to, or one height for every feature. */
  readonly height?: string | number;
  /** A column with the level of each bottom above the ground, or one level for all. It makes `height` the true level of the top. */
  readonly base?: string | number;
  /** Makes `height` and `base` true lengths in this unit, drawn to the map's scale. With `base`, the default is `m`. */
  readonly heightUnit?: LengthUnit;
  /** The height of the largest value. */
  readonly maxHeight?: number;
  /** A column, or one colour for all. The default is the column of `height`, if that is a column. */
  readonly color?: ColorLike;
  /** How values become colours. The default is chosen from the values. */
  readonly colorScale?: ColorScaleName;
  /** Divides the values into classes: `quantile:5`, `jenks:5`, `equal:5`, or breaks such as `10,20,50`. */
  readonly classes?: Classes;
  /** The colours of the scale. */
  readonly palette?: Palette;
  /** The column to label with, or whether to label. By default the top layer has the names that fit. */
  readonly labels?: string | boolean;
  /** The colour of the lines round each top, or whether to draw them. */
  readonly outlines?: ColorLike | boolean;
  /** The width of a slope round the edge of each top. */
  readonly bevel?: number;
  /** The radius of the cylinder that is drawn for a point. */
  readonly radius?: number;
  /** The width of lines: a number, a length with its unit such as `'12 m'`, or a column of lengths in `heightUnit`. */
  readonly width?: string | number;
  /** An image to drape over the layer's bounding box, with north up. */
  readonly image?: ImageLike;
}

/** A layer with its own style. */
export interface MapLayer extends Layer, LayerStyle {
  /** The map's title, unless the options give another. */
  readonly title?: string;
  /** What the legend calls the layer if no column colours it. The default is made from `name`. */
  readonly caption?: string;
  /** @internal The palette for a column of numbers, if `palette` is not given. Each layer of a map gets a different one. */
  readonly usualPalette?: string;
}

/** Options for `buildMap`. A style that names a column applies to the last layer with that column, and any other style to the top layer. */
export interface MapOptions
  extends LayerStyle, Pick<StudioOptions, 'view' | 'orthographic' | 'margin' | 'shadow'> {
  readonly title?: string;
  /** Whether to draw legends. The default is true. */
  readonly legend?: boolean;
  readonly background?: ColorLike;
  readonly projection?: ProjectionName;
  /** Drops detail smaller than this, and keeps shared borders shared. */
  readonly simplify?: number;
  /** Gathers the last layer of points into hexagons of this width. `true` chooses the width. */
  readonly bins?: number | boolean;
  /** What a bin shows of the columns that `height` and `color` name. The default is `mean`. */
  readonly aggregate?: 'mean' | 'sum';
}

const text = typeRule('string');
const either = (expected: string, ...rules: Rule[]): Rule => ({
  expected,
  accepts: (value) => rules.some((rule) => rule.accepts(value)),
});
const length = numberRule('a number from 0', (value) => value >= 0);
const { view, orthographic, margin, shadow, background } = RENDER_OPTIONS;

/** The rules that a layer's style is checked against. */
export const STYLE_OPTIONS = {
  height: either('a column, or a number above 0', text, positive),
  base: either('a column or a number', text, numberRule('a number', Number.isFinite)),
  heightUnit: oneOf('m', 'ft', 'km'),
  maxHeight: positive,
  color: either('a column or a colour', text, background),
  colorScale: oneOf(...COLOR_SCALES),
  classes: {
    expected: 'quantile:5, jenks:5, equal:5, or breaks such as 10,20,50',
    accepts: (value) =>
      (typeof value === 'string' || Array.isArray(value)) && Boolean(parseClasses(value as Classes)),
  },
  palette: {
    expected: 'a name, or two or more colours',
    accepts: (value) =>
      (typeof value === 'string' || Array.isArray(value)) && colorsOf(value as Palette).length > 1,
  },
  labels: either('a column, true or false', text, flag),
  outlines: either('a colour, true or false', flag, background),
  bevel: length,
  radius: positive,
  width: either('a column, or a length above 0', text, positive),
  image: typeRule('object', 'an image, as loadImage() gives'),
} satisfies Record<keyof LayerStyle, Rule>;

/** The rules that a map's options are checked against. */
export const MAP_OPTIONS = {
  ...STYLE_OPTIONS,
  title: text,
  legend: flag,
  projection: oneOf(...PROJECTIONS),
  simplify: length,
  bins: either('a width above 0, true or false', flag, positive),
  aggregate: oneOf('mean', 'sum'),
  background,
  view,
  orthographic,
  margin,
  shadow,
} satisfies Record<keyof MapOptions, Rule>;
