import { smoothStep } from '../math/scalars.js';
import { axesOf, type Box, type BoxSize, type Deformation, type Direction } from './deformation.js';

/** The progress by which the edges have bent into shape, and the control starts to slide. */
export const BENT_AT = 0.4;

/**
 * The main direction from the control's centre to the target's, with each axis measured in the control's own size.
 */
export function directionTowards(target: Box, { width, height }: BoxSize): Direction {
  const x = (target.x + target.width / 2) / width - 0.5;
  const y = (target.y + target.height / 2) / height - 0.5;
  return Math.abs(x) > Math.abs(y) ? (x > 0 ? 'right' : 'left') : y < 0 ? 'up' : 'down';
}

/**
 * The genie effect of macOS, into a box given in the control's coordinates. Each side of the control bends into a
 * cubic Bézier curve from the control's far corner to the target's near corner. The control points lie a third and
 * two thirds along the path, so position is linear in t along the path and a smooth step across it. The control then
 * slides along the curves: `first` and `last` are the t of its far and near edges.
 */
export function genieDeformation(target: Box, direction: Direction): Deformation {
  const { along, across, length, breadth, sign } = axesOf(direction);
  const [fine, coarse] = [64, 24];
  return {
    columns: along === 'x' ? fine : coarse,
    rows: along === 'x' ? coarse : fine,
    move(point, progress, size) {
      const start = sign > 0 ? 0 : size[length];
      const targetEdge = target[along] + (sign > 0 ? 0 : target[length]);
      // The path needs a positive length even if the target is behind the control's far edge.
      const pathLength = Math.max(sign * (targetEdge - start), 1);
      const span = size[length] / pathLength;
      const slide = Math.max((progress - BENT_AT) / (1 - BENT_AT), 0);
      const first = slide * slide * (2 - slide);
      const last = span > 1 ? span + (1 - span) * first : Math.min(first + span, 1);
      const t = first + ((last - first) * sign * (point[along] - start)) / size[length];
      const inTarget = target[across] + (target[breadth] * point[across]) / size[breadth];
      point[across] += (inTarget - point[across]) * smoothStep(t) * smoothStep(progress / BENT_AT);
      point[along] = start + sign * pathLength * t;
    },
  };
}
