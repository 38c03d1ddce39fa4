// The plots that draw a shape for each datum: markers, bars and arrows.
import { size } from '../helix/visuals/value-types.js';
import { Vector3D } from '../math/index.js';
import { clamp } from '../math/scalars.js';
import { addBox } from '../mesh/box.js';
import { addArrow } from '../mesh/lathes.js';
import { addEllipsoid } from '../mesh/sphere.js';
import { declareClass, property } from '../properties/index.js';
import { extentOf, GAP } from '../scales/color-scale.js';
import type { MeshPlan } from '../scene/visuals.js';
import { isInside, unitOf } from './axis.js';
import { type Column, type Inputs, readColumns, required } from './columns.js';
import { readGrid, readSeries } from './grids.js';
import { byColor, glyphs, type Part, type Placed, shadesInside, strokeModel } from './placed.js';
import { columnProperty, PADDED, Plot, type PlotSeries } from './plot.js';

/** A scatter plot with more points than this draws dots instead of spheres. */
const MAX_SPHERES = 20_000;
/** The share of the distance between two bars that a bar fills. */
const BAR_FILL = 0.7;

/**
 * A marker at each point. Markers get smaller as they get more numerous.
 * @example new ScatterPlot({ data: [{ mass: 1, speed: 2, cost: 3 }], x: 'mass', y: 'speed', z: 'cost' });
 */
export class ScatterPlot extends declareClass(
  'ScatterPlot',
  Plot,
  {
    /** Multiplies the size of the markers. */
    size: property(size, 1),
  },
  { affects: 'layout' },
) {
  protected read(inputs: Inputs): PlotSeries {
    return readSeries(inputs);
  }

  protected build(placed: Placed): Part[] {
    const { positions, colors, space } = placed;
    const shades = shadesInside(placed);
    const sparseness = shades.length ** -0.25;
    if (shades.length > MAX_SPHERES) {
      const side = this.size * Math.max(32 * sparseness, 1.25);
      return byColor(positions, shades, colors).map(([color, points]) => ({
        model: strokeModel('dots', points, color, side, 0),
      }));
    }
    const radius = this.size * unitOf(space) * Math.min(0.055 * sparseness, 0.017);
    const stacks = clamp(Math.round(50 * sparseness), 4, 12);
    return glyphs(
      placed,
      shades,
      (shape) => addEllipsoid(shape, { radii: [1, 1, 1], slices: 2 * stacks, stacks }),
      (i, rows) => {
        rows[0] = rows[4] = rows[8] = radius;
        rows.set(positions.subarray(3 * i, 3 * i + 3), 9);
      },
    );
  }
}

/**
 * A bar from zero to each z. `x` and `y` are numbers or names, and `z` may be an array of rows, with one row for each y.
 * @example new BarPlot({ x: ['Q1', 'Q2', 'Q3'], y: ['North', 'South'], z: [[4, 6, 5], [3, 7, 9]] });
 */
export class BarPlot extends declareClass(
  'BarPlot',
  Plot,
  {
    /** Multiplies the width of the bars. */
    size: property(size, 1),
  },
  { affects: 'layout' },
) {
  /** @internal */
  override get meshPlan(): MeshPlan {
    return { triangles: 12 * this.series.z.numbers.length };
  }

  protected read(inputs: Inputs): PlotSeries {
    const series = readGrid(inputs, 2) ?? readSeries(inputs, true);
    const side = { padding: 0, hasSlots: true };
    return { ...series, room: [side, side, { ...PADDED, includesZero: true }] };
  }

  protected build(placed: Placed): Part[] {
    const { positions, space } = placed;
    const shades = placed.shades?.slice() ?? new Int16Array(positions.length / 3);
    for (let i = 0; i < shades.length; i++)
      if (!isInside(space, [positions[3 * i], positions[3 * i + 1], 0], 0)) shades[i] = GAP;
    const [width, depth] = [this.series.x, this.series.y].map(
      (column, axis) => this.size * BAR_FILL * space[axis].slotOf(column),
    );
    const [, , vertical] = space;
    const withinBox = (z: number) => clamp(z, -vertical.length / 2, vertical.length / 2);
    const base = withinBox(vertical.place(0));
    return glyphs(
      placed,
      shades,
      (shape) => addBox(shape, {}),
      (i, rows) => {
        const top = withinBox(positions[3 * i + 2]);
        // A bar of zero is a thin tile, which tells it from a gap.
        const height = Math.max(Math.abs(top - base), 1e-3 * vertical.span);
        [rows[0], rows[4], rows[8]] = [width, depth, height];
        rows.set([positions[3 * i], positions[3 * i + 1], (top + base) / 2], 9);
      },
    );
  }
}

interface VectorSeries extends PlotSeries {
  readonly components: readonly Column[];
  readonly lengths: Float64Array;
}

/**
 * An arrow centred on each point, with the components `u`, `v` and `w`. Arrows are scaled so that the longest is about as
 * long as the distance between points.
 * @example new VectorPlot({ x: [0, 1], y: [0, 0], z: [0, 0], u: [1, 0], v: [0, 2], w: [1, 1] });
 */
export class VectorPlot extends declareClass(
  'VectorPlot',
  Plot,
  {
    u: columnProperty(),
    v: columnProperty(),
    w: columnProperty(),
    /** Multiplies the size of the arrows. */
    size: property(size, 1),
  },
  { affects: 'layout' },
) {
  /** @internal */
  override get meshPlan(): MeshPlan {
    return { triangles: 6 * this.slices * this.series.z.numbers.length };
  }

  private get slices(): number {
    return clamp(Math.round(60 * this.series.z.numbers.length ** -0.25), 3, 16);
  }

  protected read(inputs: Inputs): VectorSeries {
    const labels = ['x', 'y', 'z', 'u', 'v', 'w'];
    const columns = readColumns(inputs, [...labels, 'values']);
    const [x, y, z, ...components] = required(inputs, columns, labels);
    const [u, v, w] = components.map(({ numbers, categories }) => (categories ? [] : numbers));
    const lengths = Float64Array.from(z.numbers, (_, i) => Math.hypot(u[i], v[i], w[i]));
    // An arrow that lacks a component is a gap, whatever colours it.
    const gapped = { ...z, numbers: lengths.map((length, i) => (length < Infinity ? z.numbers[i] : NaN)) };
    const values = columns.at(6);
    const room = [0, 1, 2].map(() => ({ padding: 0.08 }));
    return {
      x,
      y,
      z: gapped,
      components,
      lengths,
      room,
      values: values ?? { numbers: lengths },
      quantity: values ? undefined : 'Magnitude',
    };
  }

  protected build(placed: Placed): Part[] {
    const { positions, space } = placed;
    const { x, y, z, components, lengths } = this.series as VectorSeries;
    const shades = shadesInside(placed).map((shade, i) => (lengths[i] > 0 ? shade : GAP));
    // The points fill a volume, a plane or a line, and their spacing follows from its size.
    const sides = [x, y, z].flatMap((column, axis) => {
      const [low, high] = extentOf(column.numbers);
      return high > low ? space[axis].span : [];
    });
    const spacing =
      (sides.reduce((product, side) => product * side, 1) / lengths.length) ** (1 / sides.length);
    const longest = this.size * Math.min(0.9 * spacing || Infinity, 0.2 * unitOf(space));
    const scale = longest / extentOf(lengths.filter((_, i) => shades[i] !== GAP))[1];
    return glyphs(
      placed,
      shades,
      (shape) =>
        addArrow(shape, {
          from: [0, 0, -0.5],
          to: [0, 0, 0.5],
          radius: 0.04,
          headRadius: 0.12,
          headLength: 0.36,
          slices: this.slices,
        }),
      (i, rows) => {
        // The direction is stretched as the axes are, so that arrows stay tangent to the field's lines.
        const [dx, dy, dz] = [x, y, z].map(
          ({ numbers }, axis) => (components[axis].numbers[i] / lengths[i]) * space[axis].slopeAt(numbers[i]),
        );
        const along = new Vector3D(dx, dy, dz).normalize();
        const across = Vector3D.crossProduct(
          along,
          Math.abs(along.z) < 0.9 ? [0, 0, 1] : [1, 0, 0],
        ).normalize();
        for (const [row, axis] of [across, Vector3D.crossProduct(along, across), along].entries())
          rows.set(axis.multiply(scale * lengths[i]).toArray(), 3 * row);
        rows.set(positions.subarray(3 * i, 3 * i + 3), 9);
      },
    );
  }
}
