import 'viewport3d/web';
import { createModels } from '../scenes/models.js';
import { BACKGROUND } from '../scenes/workloads.js';
import { hexColour } from '../scenes/wpf-terms.js';
import { CANVAS, crowd } from './crowd.js';

const { viewport, moveTo } = createModels(crowd());
const element = document.createElement('viewport-3d');
element.style.cssText = `width:${CANVAS.width}px;height:${CANVAS.height}px`;
document.body.append(Object.assign(element, { options: { background: hexColour(BACKGROUND) }, scene: viewport }));

window.drawFrame = async (frame) => {
  moveTo(frame);
  await new Promise((resolve) => element.presenter.addEventListener('draw', resolve, { once: true }));
  if (element.presenter.backend !== 'gpu') throw new Error('The page has no WebGPU.');
};
