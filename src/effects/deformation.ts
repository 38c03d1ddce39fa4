/** A point of the control, in its own units: x right and y down from its top left corner, z towards the viewer. */
export interface SheetPoint {
  x: number;
  y: number;
  z: number;
}

/** An axis-aligned rectangle, with y pointing down. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** How the mesh that carries a control's picture moves. */
export interface Deformation {
  /** The number of quads across and down the mesh. Each is 32 by default. */
  readonly columns?: number;
  readonly rows?: number;
  /** Moves a point from where it is at rest to where it is at `progress`, which runs from 0 to 1. */
  move(point: SheetPoint, progress: number, size: BoxSize): void;
}

/** The width and height of a box. */
export type BoxSize = Pick<Box, 'width' | 'height'>;

export const DIRECTIONS = ['down', 'up', 'left', 'right'] as const;
/** The direction on the screen in which an effect moves. */
export type Direction = (typeof DIRECTIONS)[number];

/**
 * The names of the coordinate and side that run along a direction and across it. `sign` is 1 if the coordinate grows
 * in that direction.
 */
interface Axes {
  readonly along: 'x' | 'y';
  readonly across: 'x' | 'y';
  readonly length: 'width' | 'height';
  readonly breadth: 'width' | 'height';
  readonly sign: 1 | -1;
}

export function axesOf(direction: Direction): Axes {
  const sign = direction === 'down' || direction === 'right' ? 1 : -1;
  return direction === 'down' || direction === 'up'
    ? { along: 'y', across: 'x', length: 'height', breadth: 'width', sign }
    : { along: 'x', across: 'y', length: 'width', breadth: 'height', sign };
}
