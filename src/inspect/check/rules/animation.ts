import { FromToAnimation } from '../../../animation/from-to-animation.js';
import { Timeline, TimeSpan } from '../../../animation/index.js';
import { KeyFrame } from '../../../animation/key-frames.js';
import { counted } from '../../../diagnostics/input-error.js';
import type { Changeable } from '../../../properties/changeable.js';
import { selfAndDescendants } from '../../../properties/tree.js';
import { AxisAngleRotation3D, Model3D } from '../../../scene/index.js';
import { formatNumber, formatVector } from '../../format.js';
import { edit, formatAttributes, setAll } from '../edits.js';
import type { Violation } from '../violation.js';

const SECONDS_PER_DAY = 86_400;
/** A rotation between two key frames takes the shorter way, so the frames must be less than 180 degrees apart. */
const LONGEST_STEP = 120;

function timesOf(object: Changeable): Record<string, unknown> {
  if (object instanceof KeyFrame) return { KeyTime: object.keyTime.value };
  if (!(object instanceof Timeline)) return {};
  return {
    Duration: object.duration.value,
    BeginTime: object.beginTime,
    RepeatBehavior: object.repeatBehavior.value,
  };
}

function checkTimes(object: Changeable): Violation | undefined {
  const mistakes = Object.entries(timesOf(object))
    .map(([name, time]) => ({
      name,
      days: time instanceof TimeSpan ? time.totalSeconds / SECONDS_PER_DAY : 0,
    }))
    .filter(({ days }) => days >= 1 && Number.isInteger(days));
  if (mistakes.length === 0) return undefined;
  const [{ name, days }] = mistakes;
  const meant = Object.fromEntries(
    mistakes.map((mistake) => [
      mistake.name,
      mistake.name === 'RepeatBehavior' ? `${mistake.days}x` : TimeSpan.fromSeconds(mistake.days).toString(),
    ]),
  );
  const explain = () => ({
    cause: `${name}="${days}" is ${counted(days, 'day')}, because a bare number counts days`,
    fix: `For ${counted(days, name === 'RepeatBehavior' ? 'time' : 'second')}, write ${formatAttributes(meant)}.`,
    edits: setAll(object, meant),
  });
  return { rule: 'duration-in-days', at: object, severity: 'warning', explain };
}

/** The rotations that an animation goes between, if it has just two. */
function endsOf(object: Changeable): unknown[] {
  if (object instanceof FromToAnimation) return [object.from, object.to ?? object.by];
  const frames =
    object instanceof Timeline && 'keyFrames' in object ? [...(object.keyFrames as Iterable<KeyFrame>)] : [];
  return frames.length <= 2 ? [frames.at(-2)?.value, frames.at(-1)?.value] : [];
}

function checkTurn(object: Changeable): Violation | undefined {
  const [from, to] = endsOf(object);
  if (
    !(to instanceof AxisAngleRotation3D) ||
    (from && !(from instanceof AxisAngleRotation3D && from.axis.equals(to.axis)))
  )
    return undefined;
  const start = from instanceof AxisAngleRotation3D ? from.angle : 0;
  const turn = to.angle - start;
  if (turn === 0 || turn % 360 !== 0) return undefined;
  const explain = () => {
    const steps = Math.min(Math.abs(turn) / LONGEST_STEP, 300);
    const markup = Array.from({ length: steps + 1 }, (_, step) => {
      const rotation = `<AxisAngleRotation3D Axis="${formatVector(to.axis.toArray(), 9)}" Angle="${formatNumber(start + (turn * step) / steps, 9)}" />`;
      const value = `<LinearRotation3DKeyFrame.Value>${rotation}</LinearRotation3DKeyFrame.Value>`;
      return `<LinearRotation3DKeyFrame KeyTime="${formatNumber((100 * step) / steps, 6)}%">${value}</LinearRotation3DKeyFrame>`;
    }).join('');
    return {
      cause: `this rotation from ${formatNumber(start)} to ${formatNumber(to.angle)} degrees stands still: both ends face the same way, and it takes the short way between them`,
      fix: `Animate the AxisAngleRotation3D's Angle with <DoubleAnimation From="${formatNumber(start)}" To="${formatNumber(to.angle)}" />, or turn by key frames ${LONGEST_STEP} degrees apart.`,
      edits: [
        edit(object, {
          action: 'retype',
          type: 'Rotation3DAnimationUsingKeyFrames',
          markup,
          without: ['From', 'To', 'By', 'EasingFunction'],
        }),
      ],
    };
  };
  return { rule: 'rotation-stands-still', at: object, severity: 'warning', explain };
}

/** Animations that seem not to run. */
export function* checkAnimations(root: Changeable): Generator<Violation> {
  for (const object of selfAndDescendants(root, (node) => !(node instanceof Model3D))) {
    // Only XAML reads a bare number as days, so objects made in code are not checked for that.
    const found = [object.location && checkTimes(object), checkTurn(object)];
    yield* found.filter((each) => each !== undefined);
  }
}
