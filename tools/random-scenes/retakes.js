// Wine and llvmpipe decide some pixels. They are found by asking the oracle again, never assumed.
import { differences } from '../../test/support/compare.js';
import { CHANNELS } from '../../test/support/pictures.js';
import { compare, draw } from './judge.js';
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

function withViewports(original, change) {
  const scene = structuredClone(original);
  for (const viewport of elementsIn(scene.root).filter(({ type }) => type === 'Viewport3D')) change(viewport);
  return scene;
}

const unclipped = (scene) => withViewports(scene, ({ properties }) => (properties.ClipToBounds = 'False'));

const nudged = (scene, Axis) =>
  withViewports(scene, (viewport) => {
    const Rotation = element('AxisAngleRotation3D', { Axis, Angle: NUDGE_DEGREES });
    const Transform = element('RotateTransform3D', { Rotation });
    viewport.children = [element('ModelVisual3D', { Transform }, viewport.children)];
  });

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

/** Holds a judgement against a mended `reference`, and gives it the verdict if that matches. */
function judgeAgain(judgement, reference, verdict) {
  const rest = compare(judgement.scene, reference, judgement.ours);
  const outcome = rest.verdict === 'different' ? { wrong: rest.wrong, reason: rest.reason } : { verdict };
  Object.assign(judgement, { wpf: reference }, outcome);
}

const stillOpen = (judgements) => judgements.filter(({ verdict, wrong }) => verdict === 'different' && wrong);

/** Where the clip cuts nothing off, WPF's picture without the clip has no leftovers of earlier jobs. */
async function excuseLeftovers(judgements, backend) {
  await askWpf(judgements.map(({ scene }) => unclipped(scene)));
  for (const judgement of judgements) {
    const scene = unclipped(judgement.scene);
    const { file, picture: clean } = await answerOfWpf(scene);
    const { picture: oursUnclipped } = await draw(file, scene, backend);
    if (!clean || !oursUnclipped) continue;
    const uncut = differences(judgement.ours, oursUnclipped).map((level) => level <= STEADY_LEVELS);
    judgeAgain(judgement, patched(judgement.wpf, clean, uncut), 'stale');
  }
}

/** Pixels at and beside those that a nudge changes in WPF's own picture are not compared. */
async function excuseFights(judgements, axes) {
  const retakesOf = ({ scene }) => axes.map((axis) => nudged(unclipped(scene), axis));
  await askWpf(judgements.flatMap(retakesOf));
  for (const judgement of judgements) {
    const { picture: still } = await answerOfWpf(unclipped(judgement.scene));
    let reference = judgement.wpf;
    for (const retake of retakesOf(judgement)) {
      const { picture: turned } = await answerOfWpf(retake);
      if (!still || !turned) continue;
      const unsteady = differences(still, turned).map((level) => level > STEADY_LEVELS);
      reference = patched(reference, judgement.ours, widened(unsteady, still.width));
    }
    judgeAgain(judgement, reference, 'rounding');
  }
}

/** Changes the verdict of each disagreement that lies only where WPF disagrees with itself. */
export async function excuseUnsteady(judgements, backend) {
  await excuseLeftovers(stillOpen(judgements), backend);
  for (const axes of NUDGE_AXES) await excuseFights(stillOpen(judgements), axes);
}
