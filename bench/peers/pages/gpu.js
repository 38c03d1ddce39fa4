// Draws a workload to a canvas, with viewport3d's GPU back end or with three.js.
import { GpuBackend } from '../../../src/render/gpu/gpu-backend.js';
import { recordScene } from '../../../src/pipeline/render.js';
import { resolveSource } from '../../../src/pipeline/source.js';
import { createModels } from '../../scenes/models.js';
import { BACKGROUND, SIZE, WORKLOADS } from '../../scenes/workloads.js';
import { hexColour } from '../../scenes/wpf-terms.js';
import { timeFrames } from '../../support/timing.js';
import { prepare } from './workload.js';
import { soleFrameOf } from '../../../src/render/frame/draw.js';

async function prepareOurs({ name, aliased }) {
  const canvas = Object.assign(document.createElement('canvas'), SIZE);
  const context = canvas.getContext('webgpu');
  const backend = await GpuBackend.start(navigator.gpu);
  const { viewport, moveTo } = createModels(WORKLOADS[name].build());
  const options = { ...SIZE, aliased, background: hexColour(BACKGROUND) };
  const draw = (number) => {
    moveTo(number);
    const { frame, background } = soleFrameOf(recordScene(resolveSource(viewport, {}), options));
    return backend.present(frame, context.canvas, background);
  };
  return { canvas, draw };
}

function prepareThree(job) {
  const { renderer, draw } = prepare(job);
  return { canvas: renderer.domElement, draw };
}

/** The graphics card's name, or undefined if there is only software. */
export async function cardName() {
  const info = (await navigator.gpu?.requestAdapter())?.info;
  return info && !info.isFallbackAdapter ? `${info.vendor} ${info.architecture}` : undefined;
}

/** The mean milliseconds from moving the objects until the GPU has finished, and the last frame. */
export async function time(job) {
  const { canvas, draw } = await (job.ours ? prepareOurs : prepareThree)(job);
  const onePixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: false });
  const drawAndWait = async (frame) => {
    await draw(frame);
    onePixel.drawImage(canvas, 0, 0);
    onePixel.getImageData(0, 0, 1, 1);
  };
  return { time: await timeFrames(drawAndWait, job.frames), png: canvas.toDataURL() };
}
