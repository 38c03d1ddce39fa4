import { element } from '../markup.js';
import { list } from './dice.js';

function quaternion(draft) {
  const parts = draft.numbers(4, -1, 1);
  const length = Math.hypot(...parts) * (draft.chance(0.1) ? draft.number(0.9, 1.1) : 1);
  return list([parts.map((part) => part / length)]);
}

function rotation(draft) {
  if (draft.chance(0.3))
    return draft.element('QuaternionRotation3D', { Quaternion: [1, 'Quaternion', () => quaternion(draft)] });
  return draft.element('AxisAngleRotation3D', {
    Axis: [0.8, 'Vector3D', () => draft.maybePick(0.2, '1,0,0', '0,0,1', '0,-2,0') ?? draft.tuple(3, -1, 1)],
    Angle: [1, 'Double', () => draft.maybePick(0.15, 90, 180, -45, 360) ?? draft.number(-200, 400)],
  });
}

/** Such as CenterX, CenterY and CenterZ. */
function perAxis(name, axes, chance, make) {
  return Object.fromEntries([...axes].map((axis) => [name + axis, [chance, 'Double', make]]));
}

function scaleFactor(draft) {
  return draft.number(0.5, 1.6) * (draft.chance(0.2) ? -1 : 1);
}

function matrix(draft) {
  const isProjective = draft.chance(0.4);
  const rows = [0, 1, 2].map((row) => [
    ...[0, 1, 2].map((column) => (row === column ? scaleFactor(draft) : draft.number(-0.4, 0.4))),
    isProjective ? draft.number(-0.15, 0.15) : 0,
  ]);
  return list([...rows, [...draft.numbers(3, -0.6, 0.6), isProjective ? draft.number(0.7, 1.4) : 1]]);
}

function anyTransform3D(draft, depth) {
  const center = perAxis('Center', 'XYZ', 0.2, () => draft.number(-0.6, 0.6));
  const offset = perAxis('Offset', 'XYZ', 0.8, () => draft.number(-1, 1));
  const scale = perAxis('Scale', 'XYZ', 0.8, () => (draft.chance(0.01) ? 0 : scaleFactor(draft)));
  const group = () => draft.several(0, 3, () => anyTransform3D(draft, depth + 1));
  return draft.weighted(
    [3, () => draft.element('TranslateTransform3D', offset)],
    [2, () => draft.element('ScaleTransform3D', { ...scale, ...center })],
    [
      3,
      () =>
        draft.element('RotateTransform3D', { Rotation: [1, 'Rotation3D', () => rotation(draft)], ...center }),
    ],
    [2, () => draft.element('MatrixTransform3D', { Matrix: [1, null, () => matrix(draft)] })],
    [depth < 2 ? 4 : 0, () => element('Transform3DGroup', {}, group())],
  );
}

export function transform3D(draft) {
  return draft.shared('transform3D', () => anyTransform3D(draft, 0));
}

/** A 2D transform for something about `size` across. */
export function transform2D(draft, size, depth = 0) {
  const center = perAxis('Center', 'XY', 0.85, () => draft.number(0.3 * size, 0.7 * size));
  const scale = perAxis('Scale', 'XY', 0.8, () => scaleFactor(draft));
  const skew = perAxis('Angle', 'XY', 0.7, () => draft.number(-30, 30));
  const offset = perAxis('', 'XY', 0.8, () => draft.number(-0.3 * size, 0.3 * size));
  const angle = () => draft.maybePick(0.2, 90, 180) ?? draft.number(-60, 60);
  const numbers = () =>
    list([
      [draft.number(0.6, 1.4), ...draft.numbers(2, -0.4, 0.4), draft.number(0.6, 1.4)],
      draft.numbers(2, -0.2 * size, 0.2 * size),
    ]);
  const group = () => draft.several(1, 3, () => transform2D(draft, size, depth + 1));
  return draft.weighted(
    [2, () => draft.element('TranslateTransform', offset)],
    [2, () => draft.element('ScaleTransform', { ...scale, ...center })],
    [3, () => draft.element('RotateTransform', { Angle: [1, 'Double', angle], ...center })],
    [1, () => draft.element('SkewTransform', { ...skew, ...center })],
    [1, () => draft.element('MatrixTransform', { Matrix: [1, 'Matrix', numbers] })],
    [depth ? 0 : 1, () => element('TransformGroup', {}, group())],
  );
}
