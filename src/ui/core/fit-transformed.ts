import { type Matrix, Size } from '../../math/index.js';
import { NEARLY_ZERO } from '../../math/scalars.js';
import { NO_SIZE } from './layout-values.js';

/**
 * A constraint on the size. One side of the transformed box is |`perWidth`|·width + |`perHeight`|·height, and must
 * stay within `room`.
 */
interface Limit {
  readonly perWidth: number;
  readonly perHeight: number;
  readonly room: number;
  /** Equal to `room`, or to the other side's room if `room` is infinite. */
  readonly finiteRoom: number;
}

const { abs, max, min } = Math;

function sizeFrom(width: number, height: number): Size {
  return new Size(max(0, width) || 0, max(0, height) || 0);
}

/** For a scale, a quarter turn or a skew along one axis: `first` bounds the width, and `second` the height. */
function fitAxisAligned(first: Limit, second: Limit): Size {
  let [width, height] = [first.room / abs(first.perWidth), second.room / abs(second.perHeight)];
  if (first.perHeight) {
    height = min(height, first.finiteRoom / abs(first.perHeight) / 2);
    width -= (first.perHeight * height) / first.perWidth;
  } else if (second.perWidth) {
    width = min(width, second.finiteRoom / abs(second.perWidth) / 2);
    height -= (second.perWidth * width) / second.perHeight;
  }
  return sizeFrom(width, height);
}

/**
 * Each constraint is a line in the plane of widths and heights. The largest area is at one line's midpoint, if
 * that meets the other constraint, or else where the lines cross.
 */
function fitRotated(...limits: Limit[]): Size {
  const [[a, c, across], [b, d, down]] = limits.map((limit) => [
    abs(limit.perWidth),
    abs(limit.perHeight),
    limit.finiteRoom,
  ]);
  const fits = ({ width, height }: Size) =>
    max((a * width + c * height) / across, (b * width + d * height) / down) < 1 + 1e-9;
  const middles = [new Size(across / a / 2, across / c / 2), new Size(down / b / 2, down / d / 2)];
  const determinant = a * d - b * c;
  return (
    middles.find(fits) ??
    sizeFrom((across * d - down * c) / determinant, (down * a - across * b) / determinant)
  );
}

/** The size of greatest area whose transformed box fits in `space`. */
export function largestFitting(matrix: Matrix, space: Size): Size {
  const shorter = min(space.width, space.height);
  if (shorter < NEARLY_ZERO) return NO_SIZE;
  if (shorter === Infinity) return space;
  if (!matrix.inverse) return NO_SIZE;
  const parts = matrix.toArray().map((part) => (abs(part) < NEARLY_ZERO ? 0 : part));
  const [across, down] = space.toArray().map((room, i): Limit => ({
    perWidth: parts[i],
    perHeight: parts[i + 2],
    room,
    finiteRoom: room === Infinity ? shorter : room,
  }));
  if (!across.perHeight || !down.perWidth) return fitAxisAligned(across, down);
  return !across.perWidth || !down.perHeight ? fitAxisAligned(down, across) : fitRotated(across, down);
}
