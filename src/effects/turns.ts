import { axesOf, type Deformation, type Direction } from './deformation.js';

/** The deformations of the outgoing face and of the incoming face. */
export type Transition = readonly [Deformation, Deformation];

/**
 * Two rigid faces, `apart` radians from each other, that rotate about an axis behind them. `depth` is the axis's
 * distance as a multiple of a face's length. Both faces move back as they rotate, so the nearest edge stays at z = 0.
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

/** A card that turns over. Its front face moves in `direction`. */
export function flipDeformations(direction: Direction): Transition {
  return turn(direction, Math.PI, 0);
}

/** A box that makes a quarter turn. Its front face moves in `direction`. */
export function cubeDeformations(direction: Direction): Transition {
  return turn(direction, Math.PI / 2, 0.5);
}
