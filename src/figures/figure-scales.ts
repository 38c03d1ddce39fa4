// The axes and colour scales that the plots of one figure share.
import { getOrInsert } from '../math/groups.js';
import type { Size3D } from '../math/index.js';
import { AxisScale, type PlotAxis, type Space } from './axis.js';
import { Coloring, type ColorSettings } from './coloring.js';
import type { Column } from './columns.js';
import type { Plot } from './plot.js';

/** The figure's properties on which the scales depend. */
export interface ScaleSettings extends ColorSettings {
  readonly xAxis: PlotAxis | null;
  readonly yAxis: PlotAxis | null;
  readonly zAxis: PlotAxis | null;
  readonly equalScales: boolean | null;
  readonly boxSize: Size3D | null;
}

/** Scales for some plots. */
export interface FigureScales {
  /** The box is centred on the origin, and its corners are at a distance of 1. */
  readonly space: Space;
  readonly colorings: ReadonlyMap<Plot, Coloring>;
}

/** With equal scales, the axis of constant data is given at most this share of the longest side. */
const FLAT_SIDE = 0.1;
/** These are shares of the box's longest side. */
const [USUAL_HEIGHT, NARROWEST_SIDE] = [0.7, 0.2];

function spaceFor(
  plots: readonly Plot[],
  { xAxis, yAxis, zAxis, equalScales, boxSize }: ScaleSettings,
): Space {
  const space = [xAxis, yAxis, zAxis].map(
    (given, axis) =>
      new AxisScale(
        'xyz'[axis],
        plots.map((plot) => plot.useOf(axis)),
        given ?? undefined,
      ),
  );
  // Bars are square where that does not make the box too narrow.
  const slots = space.slice(0, 2).map(({ slotCount }) => slotCount);
  let sides: number[] = boxSize?.toArray() ?? [
    ...slots.map((count) => Math.max(count / Math.max(...slots), NARROWEST_SIDE) || 1),
    USUAL_HEIGHT,
  ];
  if (equalScales ?? plots.some(({ series }) => series.hasShape)) {
    const longest = Math.max(...space.map(({ span, isConstant }) => (isConstant ? 0 : span)));
    for (const axis of space) if (axis.isConstant && longest > 0) axis.narrowTo(FLAT_SIDE * longest);
    sides = space.map(({ span }) => span);
  }
  for (const [i, axis] of space.entries()) axis.fitTo((2 * sides[i]) / Math.hypot(...sides));
  return space;
}

/** Plots share a scale if they are coloured by the same kind of quantity, or if the figure has a `colorAxis`. */
function scaleKeyOf(plot: Plot, column: Column, figure: ScaleSettings): unknown {
  if (plot.palette ?? plot.classes ?? plot.colorAxis) return plot;
  if (column.categories) return 'categories';
  return figure.colorAxis ? 'all' : (plot.series.quantity ?? (plot.series.values ? 'values' : 'z'));
}

/** Works out a figure's scales. */
export function scalesFor(plots: readonly Plot[], figure: ScaleSettings): FigureScales {
  const space = spaceFor(plots, figure);
  const groups = new Map<unknown, { plots: Plot[]; columns: Column[] }>();
  for (const plot of plots) {
    const column = plot.colorColumn;
    if (!column?.numbers.length) continue;
    const group = getOrInsert(groups, scaleKeyOf(plot, column, figure), () => ({ plots: [], columns: [] }));
    group.plots.push(plot);
    group.columns.push(column);
  }
  const colorings = new Map<Plot, Coloring>();
  for (const { plots: sharers, columns } of groups.values()) {
    const [{ palette, classes, colorAxis, series }] = sharers;
    const settings = {
      palette: palette ?? figure.palette,
      classes: classes ?? figure.classes,
      colorAxis: colorAxis ?? figure.colorAxis ?? (series.values ? null : figure.zAxis),
    };
    const names = new Set(columns.flatMap(({ name }) => name ?? []));
    const coloring = new Coloring(
      columns,
      settings,
      series.values ? (series.quantity ?? [...names].join(', ')) : space[2].title,
    );
    for (const plot of sharers) colorings.set(plot, coloring);
  }
  return { space, colorings };
}
