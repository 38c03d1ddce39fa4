import { axesOf, type Deformation, type Direction } from './deformation.js';

/** The outgoing face and the incoming one. */
export type Transition = readonly [Deformation, Deformation];

/**
 * Two rigid faces, `apart` radians from each other, that turn about an axis `depth` lengths behind them.
 * The whole draws back as it turns, so that its nearest edge stays at the screen.
 */
function turn(direction: Direction, apart: number, depth: number): Transition {
  const { along, length, sign } = axesOf(direction);
  const face = (lag: number): Deformation => ({
    columns: 1,
    rows: 1,
    move(point, progress, size) {
      const half = size[length] / 2;
      const radius = depth * size[length];
      const angle = sign * apart * (progress - lag);
      const offset = point[along] - half;
      const nearest =
        half * Math.abs(Math.sin(apart * progress)) + radius * Math.abs(Math.cos(apart * progress));
      point[along] = half + offset * Math.cos(angle) + radius * Math.sin(angle);
      point.z = radius * Math.cos(angle) - offset * Math.sin(angle) - nearest;
    },
  });
  return [face(0), face(1)];
}

/** A card that turns over; its face moves in that direction. */
export function flipDeformations(direction: Direction): Transition {
  return turn(direction, Math.PI, 0);
}

/** A box that turns a quarter; its face moves in that direction. */
export function cubeDeformations(direction: Direction): Transition {
  return turn(direction, Math.PI / 2, 0.5);
}
