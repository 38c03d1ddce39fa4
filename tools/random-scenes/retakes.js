// Some pixels the oracle does not draw the same way twice. They are found by asking it again, never assumed.
import { differences } from '../../test/support/compare.js';
import { CHANNELS } from '../../test/support/pictures.js';
import { compare } from './judge.js';
import { element, elementsIn } from './markup.js';
import { answerOfWpf, askWpf } from './oracle.js';

/** Moves nothing by a thousandth of a pixel, but changes how every depth is rounded. */
const NUDGE_DEGREES = 0.0003;
const STEADY_LEVELS = 2;

function nudged(original, axis) {
  const scene = structuredClone(original);
  const Rotation = element('AxisAngleRotation3D', { Axis: axis, Angle: NUDGE_DEGREES });
  for (const viewport of elementsIn(scene.root).filter(({ type }) => type === 'Viewport3D')) {
    const Transform = element('RotateTransform3D', { Rotation });
    viewport.children = [element('ModelVisual3D', { Transform }, viewport.children)];
  }
  return scene;
}

/** In order: the verdict that a retake can earn, and how it is made. */
const RETAKES = [
  ['stale', (scene) => ({ ...scene, take: 2 })],
  ['rounding', (scene) => nudged(scene, '1,2,3')],
  ['rounding', (scene) => nudged(scene, '-3,1,2')],
  ['rounding', (scene) => nudged(scene, '2,-3,1')],
];

/** `wpf` with our pixels at and beside those where two of WPF's pictures differ. */
function withoutUnsteady(wpf, first, again, ours) {
  const { width, height } = wpf;
  const data = Uint8Array.from(wpf.data);
  differences(first, again).forEach((level, pixel) => {
    if (level <= STEADY_LEVELS) return;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++) {
      const [from, to] = [Math.max(x - 1, 0), Math.min(x + 2, width)].map(
        (at) => CHANNELS * (row * width + at),
      );
      data.set(ours.data.subarray(from, to), from);
    }
  });
  return { width, height, data };
}

/** Changes the verdict of each disagreement that lies only where WPF disagrees with itself. */
export async function excuseUnsteady(judgements) {
  for (const [verdict, retake] of RETAKES) {
    const open = judgements.filter((judgement) => judgement.verdict === 'different' && judgement.wrong);
    await askWpf(open.map(({ scene }) => retake(scene)));
    for (const judgement of open) {
      const { scene, wpf, ours, steady = wpf } = judgement;
      const { picture: again } = await answerOfWpf(retake(scene));
      if (!again) continue;
      judgement.steady = withoutUnsteady(steady, wpf, again, ours);
      const rest = compare(scene, judgement.steady, ours);
      Object.assign(
        judgement,
        rest.verdict === 'different' ? { wrong: rest.wrong, reason: rest.reason } : { verdict },
      );
    }
  }
}
