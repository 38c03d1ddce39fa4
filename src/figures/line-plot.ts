import { size } from '../helix/visuals/value-types.js';
import { clamp } from '../math/scalars.js';
import { NumberList } from '../mesh/number-list.js';
import { declareClass, property } from '../properties/index.js';
import { HALF_SIDE, type Space } from './axis.js';
import type { Inputs } from './columns.js';
import { readSeries } from './grids.js';
import { byColor, type Part, type Placed, strokeModel } from './placed.js';
import { Plot, type PlotSeries } from './plot.js';

/** Segments are divided into pieces of one colour each, but into no more than this many in all. */
const MAX_PIECES = 1_000_000;

/** The shares of the segment from the point at an offset to the next point, between which the segment is in the box. */
function partInside(space: Space, positions: ArrayLike<number>, at: number): [from: number, to: number] {
  let [from, to] = [0, 1];
  for (let axis = 0; axis < 3; axis++) {
    const [start, step] = [positions[at + axis], positions[at + 3 + axis] - positions[at + axis]];
    const half = HALF_SIDE * space[axis].length;
    const [first, second] = [(-half - start) / step, (half - start) / step];
    [from, to] = [Math.max(from, Math.min(first, second)), Math.min(to, Math.max(first, second))];
  }
  return [from, to];
}

/**
 * A line through the points in their order. A missing point breaks the line.
 * @example new LinePlot({ x: [0, 1, 2], y: [0, 2, 1], z: [0, 1, 4], values: [10, 20, 15] });
 */
export class LinePlot extends declareClass(
  'LinePlot',
  Plot,
  {
    /** The line's width, in the viewport's units. */
    thickness: property(size, 2),
  },
  { affects: 'layout' },
) {
  protected read(inputs: Inputs): PlotSeries {
    return readSeries(inputs);
  }

  protected build({ positions, space, colors, shades, coloring, values }: Placed): Part[] {
    const count = positions.length / 3;
    const scale = coloring?.scale.kind === 'category' ? undefined : coloring?.scale;
    const [ends, pieceShades] = [new NumberList(), new NumberList()];
    for (let i = 0; i + 1 < count; i++) {
      const [from, to] = partInside(space, positions, 3 * i);
      if (!(from < to)) continue;
      const [shade, next] = [shades?.[i] ?? 0, shades?.[i + 1] ?? 0];
      const pieces =
        scale && shade !== next
          ? clamp(
              Math.floor(MAX_PIECES / count),
              1,
              Math.ceil((256 * Math.abs(next - shade)) / colors.length),
            )
          : 1;
      for (let piece = 0; piece < pieces; piece++) {
        const shareAt = (part: number) => from + ((to - from) * (piece + part)) / pieces;
        for (let end = 0; end < 2; end++)
          for (let at = 3 * i; at < 3 * i + 3; at++)
            ends.push(positions[at] + shareAt(end) * (positions[at + 3] - positions[at]));
        const value = values
          ? values.numbers[i] + shareAt(0.5) * (values.numbers[i + 1] - values.numbers[i])
          : 0;
        pieceShades.push(
          scale && shade !== next
            ? Math.min(Math.floor(scale.shareOf(value) * colors.length), colors.length - 1)
            : shade,
        );
      }
    }
    return byColor(ends.numbers, pieceShades.numbers, colors).map(([color, points]) => ({
      model: strokeModel('lines', points, color, this.thickness),
    }));
  }
}
