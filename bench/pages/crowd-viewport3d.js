import { DoubleAnimation } from 'viewport3d';
import 'viewport3d/web';
import { createModels } from '../scenes/models.js';
import { BACKGROUND } from '../scenes/workloads.js';
import { hexColour } from '../scenes/wpf-terms.js';
import { CANVAS, crowd } from './crowd.js';

const { viewport, spins, moveTo } = createModels(crowd());
const element = document.createElement('viewport-3d');
element.backend = 'gpu';
element.style.cssText = `width:${CANVAS.width}px;height:${CANVAS.height}px`;
document.body.append(
  Object.assign(element, { options: { aliased: true, background: hexColour(BACKGROUND) }, scene: viewport }),
);

/** The same motion as animations, in which a frame is a second. */
function animate() {
  const [first, last] = [-1000, 1000];
  const anglesAt = (frame) => (moveTo(frame), spins.flat().map(({ angle }) => angle));
  const [from, to] = [first, last].map(anglesAt);
  for (const [i, spin] of spins.flat().entries())
    spin.beginAnimation('angle', new DoubleAnimation({ from: from[i], to: to[i], duration: last - first }));
  return (frame) => element.scene.seek(frame - first);
}

const move = window.variant.animated ? animate() : moveTo;

window.drawFrame = async (frame) => {
  move(frame);
  await new Promise((resolve) => element.presenter.addEventListener('draw', resolve, { once: true }));
  if (element.presenter.backend !== 'gpu') throw new Error('The page has no WebGPU.');
};
