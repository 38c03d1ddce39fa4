// The graphics driver decides some pixels. They are found by asking the oracle again, never assumed.
import { differences } from '../../test/support/compare.js';
import { CHANNELS } from '../../test/support/pictures.js';
import { compare, judge } from './judge.js';
import { element, elementsIn } from './markup.js';
import { answerOfWpf, askWpf } from './oracle.js';

/** Moves nothing by a thousandth of a pixel, but changes how every depth is rounded. */
const NUDGE_DEGREES = 0.0003;
/** In batches, as most fights show at the first nudges. */
const NUDGE_AXES = [
  ['1,2,3', '-3,1,2'],
  ['2,-3,1', '-1,-2,-3', '3,-1,-2', '-2,3,-1'],
  ['1,1,-4', '-4,1,1', '1,-4,1', '-1,-1,4', '4,-1,-1', '-1,4,-1'],
];
const STEADY_LEVELS = 2;

/** Mesa's other software driver. It clips as it should, but has no multisampling. */
const onSoftpipe = (scene) => ({ ...scene, driver: 'softpipe', aliased: true });

function nudged(original, Axis) {
  const scene = structuredClone(original);
  const Rotation = element('AxisAngleRotation3D', { Axis, Angle: NUDGE_DEGREES });
  for (const viewport of elementsIn(scene.root).filter(({ type }) => type === 'Viewport3D')) {
    const Transform = element('RotateTransform3D', { Rotation });
    viewport.children = [element('ModelVisual3D', { Transform }, viewport.children)];
  }
  return scene;
}

/** `picture` with the pixels of `other` where the mask is set. */
function patched(picture, other, mask) {
  const data = picture.data.map((level, at) => (mask[Math.floor(at / CHANNELS)] ? other.data[at] : level));
  return { ...picture, data };
}

/** The mask with the eight neighbours of each set pixel set too. */
function widened(mask, width) {
  const across = mask.map(
    (isSet, at) => isSet | (at % width && mask[at - 1]) | ((at + 1) % width && mask[at + 1]),
  );
  return across.map((isSet, at) => isSet | across[at - width] | across[at + width]);
}

const stillOpen = (judgements) => judgements.filter(({ verdict, wrong }) => verdict === 'different' && wrong);

async function retakeOnSoftpipe(judgements, backend) {
  await askWpf(judgements.map(({ scene }) => onSoftpipe(scene)));
  for (const judgement of judgements) {
    const retake = await judge(onSoftpipe(judgement.scene), backend);
    if (retake.verdict === 'different') Object.assign(judgement, retake);
    else if (retake.verdict !== 'refused') judgement.verdict = 'driver';
  }
}

/** Pixels at and beside those where WPF's picture changes, nudged and back on llvmpipe, are not compared. */
async function excuseChanges(judgements, axes) {
  const retakesOf = ({ scene }) => axes.map((axis) => nudged({ ...scene, driver: undefined }, axis));
  await askWpf(judgements.flatMap(retakesOf));
  for (const judgement of judgements) {
    const { scene, wpf, ours } = judgement;
    let { steady = wpf } = judgement;
    for (const retake of retakesOf(judgement)) {
      const { picture: turned = wpf } = await answerOfWpf(retake);
      const unsteady = differences(wpf, turned).map((level) => level > STEADY_LEVELS);
      steady = patched(steady, ours, widened(unsteady, wpf.width));
    }
    const { verdict, wrong, reason } = compare(scene, steady, ours);
    Object.assign(judgement, verdict === 'different' ? { steady, wrong, reason } : { verdict: 'unsteady' });
  }
}

/** Changes the verdict of each disagreement that lies only where WPF disagrees with itself. */
export async function excuseUnsteady(judgements, backend) {
  await retakeOnSoftpipe(stillOpen(judgements), backend);
  for (const axes of NUDGE_AXES) await excuseChanges(stillOpen(judgements), axes);
}
