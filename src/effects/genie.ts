import { smoothStep } from '../math/scalars.js';
import { axesOf, type Box, type Deformation, type Direction } from './deformation.js';

/** The progress by which the edges have bent into shape, and the control starts to slide. */
export const BENT_AT = 0.4;

/** The way from the control's middle to the target's, with each axis measured in the control's own size. */
export function directionTowards(target: Box, { width, height }: Pick<Box, 'width' | 'height'>): Direction {
  const x = (target.x + target.width / 2) / width - 0.5;
  const y = (target.y + target.height / 2) / height - 0.5;
  return Math.abs(x) > Math.abs(y) ? (x > 0 ? 'right' : 'left') : y < 0 ? 'up' : 'down';
}

/**
 * The Mac's minimise, into a box given in the control's coordinates. Each side becomes a cubic Bézier curve
 * from the control's far corner to the target's near one, with its control points a third and two thirds of
 * the way along. So t is linear along the way, and eases across it.
 */
export function genieDeformation(target: Box, direction: Direction): Deformation {
  const { along, across, length, breadth, sign } = axesOf(direction);
  const [fine, coarse] = [64, 24];
  return {
    columns: along === 'x' ? fine : coarse,
    rows: along === 'x' ? coarse : fine,
    move(point, progress, size) {
      const start = sign > 0 ? 0 : size[length];
      const mouth = target[along] + (sign > 0 ? 0 : target[length]);
      // A target that is not ahead of the far edge still needs a way to run along.
      const way = Math.max(sign * (mouth - start), 1);
      const span = size[length] / way;
      const slide = Math.max((progress - BENT_AT) / (1 - BENT_AT), 0);
      const first = slide * slide * (2 - slide);
      const last = span > 1 ? span + (1 - span) * first : Math.min(first + span, 1);
      const t = first + ((last - first) * sign * (point[along] - start)) / size[length];
      const inTarget = target[across] + (target[breadth] * point[across]) / size[breadth];
      point[across] += (inTarget - point[across]) * smoothStep(t) * smoothStep(progress / BENT_AT);
      point[along] = start + sign * way * t;
    },
  };
}
