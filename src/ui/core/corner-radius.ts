import { InputError, quote } from '../../diagnostics/input-error.js';
import { parseLengths } from '../../math/lengths.js';
import { Tuple } from '../../math/tuple.js';

export type CornerRadiusLike = CornerRadius | number | readonly number[] | string;

/** The radius of each corner of a border, clockwise from the top left. A single number applies to all four corners. */
export class CornerRadius extends Tuple {
  static readonly typeName = 'CornerRadius';
  static readonly parts = ['topLeft', 'topRight', 'bottomRight', 'bottomLeft'] as const;

  constructor(
    readonly topLeft = 0,
    readonly topRight = topLeft,
    readonly bottomRight = topLeft,
    readonly bottomLeft = topLeft,
  ) {
    super();
    Object.freeze(this);
  }

  static from(input: CornerRadiusLike): CornerRadius {
    if (input instanceof CornerRadius) return input;
    const radii = parseLengths(input);
    if ([1, 4].includes(radii.length) && radii.every((radius) => radius >= 0 && radius < Infinity))
      return new CornerRadius(...radii);
    throw new InputError(`${quote(input)} is not a CornerRadius`, {
      wayOut: 'Give one radius of 0 or more, or four, clockwise from the top left.',
    });
  }

  toArray(): [number, number, number, number] {
    return [this.topLeft, this.topRight, this.bottomRight, this.bottomLeft];
  }
}
