// A workload drawn in Node.
import { render } from 'viewport3d/node';
import { timeFrames } from '../support/timing.js';
import { createModels } from './models.js';
import { BACKGROUND, SIZE } from './workloads.js';
import { hexColour } from './wpf-terms.js';

/** Returns `draw(frame, options)`, which turns every object and calls `look` as `render` is called. */
export const createDrawer = (scene, look) => drawerOf(createModels(scene), look);

/** The same for a viewport that is already made. */
export function drawerOf({ viewport, moveTo }, look = render) {
  return (frame, options) => {
    moveTo(frame);
    return look(viewport, { ...SIZE, background: hexColour(BACKGROUND), ...options });
  };
}

/** The mean milliseconds of a frame with these options of `render`, and the last picture. */
export async function timeDrawer(draw, frames, options) {
  const into = new Uint8Array(4 * SIZE.width * SIZE.height);
  const time = await timeFrames((frame) => draw(frame, { ...options, into }), frames);
  return { time, picture: { ...SIZE, data: into } };
}
