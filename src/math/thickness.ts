import { InputError, quote } from '../diagnostics/input-error.js';
import { parseLengths } from './lengths.js';
import { Tuple } from './tuple.js';

export type ThicknessLike = Thickness | number | readonly number[] | string;

/**
 * The widths of a margin, border or padding. One number applies to all sides. With two, the first is for left and
 * right, and the second for top and bottom.
 */
export class Thickness extends Tuple {
  static readonly typeName = 'Thickness';
  static readonly parts = ['left', 'top', 'right', 'bottom'] as const;

  constructor(
    readonly left = 0,
    readonly top = left,
    readonly right = left,
    readonly bottom = top,
  ) {
    super();
    this.seal(left + top + right + bottom);
  }

  static from(input: ThicknessLike): Thickness {
    if (input instanceof Thickness) return input;
    const sides = parseLengths(input);
    if ([1, 2, 4].includes(sides.length) && sides.every(Number.isFinite)) return new Thickness(...sides);
    throw new InputError(`${quote(input)} is not a Thickness`, {
      wayOut: 'Give one number, two (across, down) or four (left, top, right, bottom).',
    });
  }

  get horizontal(): number {
    return this.left + this.right;
  }

  get vertical(): number {
    return this.top + this.bottom;
  }

  add(other: Thickness): Thickness {
    const others = other.toArray();
    return new Thickness(...this.toArray().map((side, i) => side + others[i]));
  }

  toArray(): [number, number, number, number] {
    return [this.left, this.top, this.right, this.bottom];
  }
}
