// A colour scale that one or more plots share, with its materials and its legend.
import { Color, Rect } from '../math/index.js';
import { clamp } from '../math/scalars.js';
import {
  type Brush,
  type GradientBrush,
  LinearGradientBrush,
  SolidColorBrush,
} from '../paint/brushes/index.js';
import type { Mapper } from '../paint/textures/mapping.js';
import type { Classes } from '../scales/classes.js';
import { categoryScale, type ColorScale, type NumberScale, numberScale } from '../scales/color-scale.js';
import type { Palette } from '../scales/palettes.js';
import { logTicks, roundTicks } from '../scales/ticks.js';
import { DiffuseMaterial, EmissiveMaterial, type Material, MaterialGroup } from '../scene/index.js';
import type { FrameworkElement } from '../ui/core/framework-element.js';
import { legendOf, type LegendOptions, scaleBrush } from '../ui/legend/legend.js';
import { numberStyleFor, type PlotAxis } from './axis.js';
import type { Column } from './columns.js';

/** How values become colours. */
export interface ColorSettings {
  readonly palette: Palette | null;
  readonly classes: Classes | null;
  readonly colorAxis: PlotAxis | null;
}

/** The size in pixels for which the colour ramp is always painted. */
const RAMP_PIXELS = 1022;

/** WPF paints a gradient more coarsely as the mesh gets smaller or its values overrun the gradient. This brush does not. */
class RampBrush extends LinearGradientBrush {
  override createMapper(): Mapper {
    const mapper = super.createMapper(Rect.unit);
    return (target) => mapper({ ...target, diagonal: RAMP_PIXELS });
  }
}

/** A material that lights a brush. Outside a figure the lights are unknown, so most of the colour is emitted. */
export function litMaterial(paint: Brush | Color, isInFigure: boolean): Material {
  const brush = paint instanceof Color ? new SolidColorBrush(paint) : paint;
  if (isInFigure) return new DiffuseMaterial(brush);
  return new MaterialGroup([
    new DiffuseMaterial({ brush, color: '#494949', ambientColor: '#494949' }),
    new EmissiveMaterial({ brush, color: '#B6B6B6' }),
  ]);
}

/** One colour scale for some columns, which are all numbers or all categories. */
export class Coloring {
  readonly scale: ColorScale;
  readonly title: string;

  constructor(
    private readonly columns: readonly Column[],
    { palette, classes, colorAxis }: ColorSettings,
    defaultTitle: string,
  ) {
    this.title = colorAxis?.title ?? defaultTitle;
    if (columns[0].categories) {
      const names = columns.flatMap(({ numbers, categories = [] }) =>
        Array.from(numbers, (i) => categories[i] ?? ''),
      );
      this.scale = categoryScale(names, palette ?? undefined);
      return;
    }
    let all = columns[0].numbers;
    if (columns.length > 1) {
      const joined = (all = new Float64Array(this.startOf(undefined)));
      for (const column of columns) joined.set(column.numbers, this.startOf(column));
    }
    this.scale = numberScale(all, {
      spacing: colorAxis?.isLogarithmic ? 'log' : 'sequential',
      palette: palette ?? undefined,
      classes: classes ?? undefined,
      minimum: colorAxis?.minimum ?? undefined,
      maximum: colorAxis?.maximum ?? undefined,
    });
  }

  /** For each of a column's values, its index in the scale's colours, or GAP. */
  indicesOf(column: Column): Int16Array {
    const start = this.startOf(column);
    return this.scale.indices.subarray(start, start + column.numbers.length);
  }

  /** A brush that runs through the colours as `shareOf` runs from 0 to 1. */
  get brush(): Brush {
    const { gradientStops } = scaleBrush(this.scale) as GradientBrush;
    const scale = this.scale as NumberScale;
    if (scale.kind === 'classed') {
      // A legend gives each class the same length. On a mesh, each class must end at its own value.
      const edges = [-1, ...scale.breaks.map((value) => edgeOf(scale, value)), 2];
      for (const stop of gradientStops) stop.offset = edges[Math.round(stop.offset * scale.colors.length)];
    }
    return new RampBrush({ gradientStops, startPoint: [0, 0], endPoint: [1, 0], mappingMode: 'Absolute' });
  }

  /** About `count` round values for contour lines, or the breaks between the classes. */
  levels(count: number): readonly number[] {
    const { kind, low, high, breaks } = this.scale as NumberScale;
    if (kind === 'classed') return breaks;
    // A line at an end of the scale would run along the rim of the plot, in broken pieces.
    return (kind === 'log' ? logTicks : roundTicks)(low, high, count).filter(
      (level) => level > low && level < high,
    );
  }

  legend(options: LegendOptions): FrameworkElement {
    const { scale, title } = this;
    const numbers = scale.kind === 'category' ? {} : numberStyleFor(scale.low, scale.high, this.columns);
    const isEmpty = scale.gaps === scale.indices.length;
    return legendOf(scale, {
      title,
      numbers,
      swatches: isEmpty ? [['No values', Color.from('Transparent')]] : [],
      ...options,
    });
  }

  private startOf(column: Column | undefined): number {
    const before = column ? this.columns.slice(0, this.columns.indexOf(column)) : this.columns;
    return before.reduce((sum, { numbers }) => sum + numbers.length, 0);
  }
}

/**
 * Returns the function from a value to its texture coordinate, which is 0 and 1 at the scale's ends. Unlike the scale's
 * own `shareOf`, it goes on beyond the ends, so that values are interpolated first and clamped afterwards.
 */
export function shareFunction({ kind, low, high }: NumberScale): (value: number) => number {
  const isLog = kind === 'log';
  const [start, end] = isLog ? [Math.log(low), Math.log(high)] : [low, high];
  if (!(end > start)) return (value) => (1 + Math.sign(value - low)) / 2;
  const factor = 0.5 / (end / 2 - start / 2);
  return (value) => ((isLog ? Math.log(value) : value) - start) * factor;
}

/**
 * Where the colour changes at a class break, among the gradient's stops from -1 to 2. A value that equals the break
 * belongs to the class above, so the change comes slightly earlier, and a plateau at that value is not a blend.
 */
function edgeOf(scale: NumberScale, value: number): number {
  return clamp(shareFunction(scale)(value) - 2 / RAMP_PIXELS, -1, 2);
}
