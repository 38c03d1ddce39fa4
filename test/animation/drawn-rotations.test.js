// A frame must draw an animated rotation with the value that the transform reports.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as v from '../../src/index.js';
import { FlatTree } from '../../src/render/frame/flat-tree.js';
import { snapshotVersion } from '../../src/properties/changeable.js';
import { expectNear } from '../support/numbers.js';

const number = fc.integer({ min: -300, max: 300 });
const vector = fc.tuple(number, number, fc.integer({ min: 1, max: 9 }));
const turn = fc.tuple(vector, number);
const rotationOf = ([axis, angle]) => new v.AxisAngleRotation3D(axis, angle);

/** By the type's name: its values, how to make one, and the property that is animated. */
const KINDS = {
  Double: [number, (value) => value, 'angle'],
  Vector3D: [vector, (value) => value, 'axis'],
  Quaternion: [turn, ([axis, angle]) => new v.Quaternion(axis, angle), 'quaternion'],
  Rotation3D: [turn, rotationOf, 'rotation'],
};

const timing = fc.record({
  beginTime: fc.constantFrom(0, 0.5),
  duration: fc.constant(1),
  repeatBehavior: fc.constantFrom(1, 3),
  autoReverse: fc.boolean(),
  fillBehavior: fc.constantFrom('HoldEnd', 'Stop'),
  isAdditive: fc.boolean(),
  isCumulative: fc.boolean(),
});

function animations(type) {
  const [value, make] = KINDS[type];
  const end = fc.option(value, { freq: 2 });
  const fromTo = fc.tuple(timing, end, end, end, fc.boolean()).map(([settings, ...rest]) => () => {
    const [from, to, by] = rest.slice(0, 3).map((given) => (given === null ? null : make(given)));
    return new v[`${type}Animation`]({
      ...settings,
      from,
      to,
      by,
      easingFunction: rest[3] ? new v.BackEase() : null,
    });
  });
  const key = fc.tuple(
    fc.constantFrom('Discrete', 'Linear', 'Easing'),
    value,
    fc.constantFrom(0, 0.25, 0.6, 1, 'Uniform'),
  );
  const keyed = fc.tuple(timing, fc.array(key, { maxLength: 6 })).map(([settings, keys]) => () => {
    const keyFrames = keys.map(([kind, given, keyTime]) => {
      const easing = kind === 'Easing' ? { easingFunction: new v.BounceEase() } : {};
      return new v[`${kind}${type}KeyFrame`]({ value: make(given), keyTime, ...easing });
    });
    return new v[`${type}AnimationUsingKeyFrames`]({ ...settings, keyFrames });
  });
  return fc.oneof(fromTo, keyed);
}

/** A turning visual, and the matrix that a frame would draw it with. */
function turning(rotation = rotationOf([[1, 2, 3], 40])) {
  const transform = new v.RotateTransform3D(rotation, 1, 0, 2);
  const visual = new v.ModelVisual3D({ transform });
  const tree = new FlatTree([visual]);
  let since = -1;
  const drawnAt = (time) => {
    v.clockOf(visual).seek(time);
    const now = snapshotVersion();
    tree.update(since < 0 ? v.Matrix3D.identity : undefined, since);
    since = now;
    return tree.matrixOf(1).toArray();
  };
  return { transform, drawnAt };
}

test.each(Object.keys(KINDS))('a %s animation is drawn with the value that its transform reports', (type) => {
  const check = (makers) => {
    const { transform, drawnAt } = turning(
      type === 'Quaternion' ? new v.QuaternionRotation3D([0.6, 0, 0, 0.8]) : undefined,
    );
    const target = type === 'Rotation3D' ? transform : transform.rotation;
    for (const make of makers) target.beginAnimation(KINDS[type][2], make(), 'Compose');
    for (const time of [0, 0.1, 0.25, 0.3, 0.75, 1, 1.3, 2.6, 7, 0.2])
      expectNear(drawnAt(time), transform.value.toArray(), 7);
  };
  fc.assert(fc.property(fc.array(animations(type), { minLength: 1, maxLength: 2 }), check), {
    seed: 1,
    numRuns: 100,
  });
});

test('a Rotation3DAnimation follows a base rotation that is changed, or is itself animated', () => {
  const { transform, drawnAt } = turning(rotationOf([[0, 0, 1], 0]));
  const base = transform.rotation;
  const expectTurn = (time, angle) =>
    expectNear(drawnAt(time), turning(rotationOf([[0, 0, 1], angle])).drawnAt(0), 9);
  transform.beginAnimation('rotation', new v.Rotation3DAnimation(rotationOf([[0, 0, 1], 100]), 10));
  for (const time of [0, 1, 2]) expectTurn(time, 10 * time);
  base.angle = 30;
  base.angle = 50;
  for (const time of [2, 3, 4]) expectTurn(time, 50 + 5 * time);
  base.beginAnimation('angle', new v.DoubleAnimation(0, 60, 6));
  for (const time of [5, 6, 7, 8]) expectTurn(time, 10 * (time - 4) + ((100 - 10 * (time - 4)) * time) / 10);
});

test("a key frame's rotation is read when the animation begins", () => {
  const { transform, drawnAt } = turning();
  const key = rotationOf([[0, 1, 0], 90]);
  const keyFrames = [new v.LinearRotation3DKeyFrame(key, 1)];
  transform.beginAnimation('rotation', new v.Rotation3DAnimationUsingKeyFrames({ keyFrames }));
  key.angle = 10;
  drawnAt(2);
  expect(transform.rotation.angle).toBe(90);
});
