import { Rect, Size } from '../../math/index.js';

/** Lets a panel be written once for both orientations. */
export const Axis = {
  Horizontal: {
    along: ({ width }: Size): number => width,
    across: ({ height }: Size): number => height,
    size: (along: number, across: number): Size => new Size(along, across),
    rect: (start: number, side: number, along: number, across: number): Rect =>
      new Rect(start, side, along, across),
  },
  Vertical: {
    along: ({ height }: Size): number => height,
    across: ({ width }: Size): number => width,
    size: (along: number, across: number): Size => new Size(across, along),
    rect: (start: number, side: number, along: number, across: number): Rect =>
      new Rect(side, start, across, along),
  },
};
