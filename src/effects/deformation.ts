/** A point of the control, in its own units: x right and y down from its top left corner, z towards the viewer. */
export interface SheetPoint {
  x: number;
  y: number;
  z: number;
}

/** An upright rectangle, y down. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** How the mesh that carries a control's picture moves. */
export interface Deformation {
  /** How finely the mesh is divided. Default 32 each. */
  readonly columns?: number;
  readonly rows?: number;
  /** Moves a point from where it is at rest to where it is at `progress`, which runs from 0 to 1. */
  move(point: SheetPoint, progress: number, size: Pick<Box, 'width' | 'height'>): void;
}

export const DIRECTIONS = ['down', 'up', 'left', 'right'] as const;
/** A side of a rectangle, as the way to go. */
export type Direction = (typeof DIRECTIONS)[number];

/** Which coordinate runs along a direction, which across it, and whether it grows that way. */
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
