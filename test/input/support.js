import { project, SceneInput } from 'viewport3d';
import { parse } from 'viewport3d/node';
import { NAMESPACES } from '../support/markup.js';

export const SIZE = { width: 400, height: 300 };

/** A 400 by 300 Grid around `content`, ready for input. */
export async function windowWith(content, { controls, data } = {}) {
  const libraries =
    'xmlns:h="http://helix-toolkit.org/wpf" xmlns:t="clr-namespace:_3DTools;assembly=3DTools"';
  const scene = await parse(`<Grid ${NAMESPACES} ${libraries}>${content}</Grid>`, { data });
  const input = new SceneInput(scene, { ...SIZE, controls });
  const seenAt = (point) => project(scene, point, SIZE).toArray().slice(0, 2);
  return { scene, input, seenAt, named: new Proxy({}, { get: (_, name) => scene.findName(name) }) };
}

/** A point in an element that is not on a 3D surface, by shares of its size. */
export function within(element, across = 0.5, down = 0.5) {
  const { width, height } = element.renderSize;
  return element
    .transformToAncestor()
    .transform([width * across, height * down])
    .toArray();
}

/** Presses at the first point, moves through the rest, and lets go after a rest. */
export function drag(input, points, more = {}) {
  input.pointerDown({ at: points[0], time: 0, ...more });
  for (const at of points.slice(1)) {
    input.pointerMove({ at, time: 0, ...more });
    input.refresh();
  }
  input.pointerUp({ at: points.at(-1), time: 1000, ...more });
  input.refresh();
}

export function press(input, key, more) {
  const isTaken = input.keyDown({ key, ...more });
  input.keyUp({ key, ...more });
  input.refresh();
  return isTaken;
}

/** Lets the camera's movements end. */
export function settle(input) {
  input.camera.motion.advance(Infinity);
}
