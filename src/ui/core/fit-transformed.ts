import { type Matrix, Size } from '../../math/index.js';
import { isLess, NO_SIZE } from './layout-values.js';

const isZero = (value: number) => Math.abs(value) < 10 * Number.EPSILON;

/** The size of greatest area whose transformed box fits in `space`. */
export function largestFitting(matrix: Matrix, space: Size): Size {
  let { width: across, height: down } = space;
  if (isZero(across) || isZero(down) || !matrix.inverse) return NO_SIZE;
  if (across === Infinity && down === Infinity) return space;
  if (across === Infinity) across = down;
  if (down === Infinity) down = across;
  const [a, b, c, d] = matrix.toArray().map((part) => (isZero(part) ? 0 : Math.abs(part)));
  // The sides must keep a·width + c·height within `across`, and b·width + d·height within `down`.
  const fits = ({ width, height }: Size) =>
    !isLess(across * (1 + 1e-9), a * width + c * height) &&
    !isLess(down * (1 + 1e-9), b * width + d * height);
  if (b === 0 && c === 0 && space.width + space.height === Infinity)
    return new Size(space.width / a, space.height / d);
  if (a === 0 && d === 0 && space.width + space.height === Infinity)
    return new Size(space.height / b, space.width / c);
  // The best is at the middle of one of those limits, or else where they cross.
  const middles = [new Size(across / a / 2, across / c / 2), new Size(down / b / 2, down / d / 2)];
  const determinant = a * d - b * c;
  const [width, height] = [across * d - down * c, down * a - across * b].map((side) => side / determinant);
  return (
    middles.find((middle) => middle.width + middle.height < Infinity && fits(middle)) ??
    new Size(Math.max(0, width) || 0, Math.max(0, height) || 0)
  );
}
