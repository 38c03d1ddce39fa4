import { Matrix4, Vector3 } from 'three';
import { element } from '../markup.js';
import { list } from './dice.js';
import { transform3D } from './transforms.js';

function matrixCamera(draft, eye, distance) {
  const view = new Matrix4()
    .lookAt(new Vector3(...eye), new Vector3(), new Vector3(0, 1, 0))
    .setPosition(...eye)
    .invert();
  const [near, far] = draft.chance(0.3)
    ? [Math.max(distance - draft.number(0, 1), 0.1), distance + draft.number(0.3, 2)]
    : [0.1, 100];
  const [x, y] = draft.numbers(2, 0.4, 0.7).map((scale) => scale * (draft.chance(0.15) ? -1 : 1));
  const [skew, shift] = draft.chance(0.4) ? draft.numbers(2, -0.25, 0.25) : [0, 0];
  const [zoom, depth] = [distance, far / (near - far)];
  const projection = draft.chance(0.65)
    ? [x * zoom, 0, 0, 0, skew, y * zoom, 0, 0, shift, 0, depth, -1, 0, 0, near * depth, 0]
    : [x, 0, 0, 0, skew, y, 0, 0, shift / zoom, 0, 1 / (near - far), 0, 0, 0, near / (near - far), 1];
  return element('MatrixCamera', {
    ViewMatrix: list(view.elements.map((part) => Number(part.toFixed(6)))),
    ProjectionMatrix: list(projection),
    Transform: draft.maybe(0.15, () => transform3D(draft)),
  });
}

/** A camera that looks towards a scene which reaches about 2 `unit`s from the origin. */
export function camera(draft, unit) {
  const distance = draft.chance(0.12) ? draft.number(1, 2.5) : draft.number(3, 8);
  const toEye = draft.chance(0.15)
    ? [0, 0, 1]
    : [draft.number(-1, 1), draft.number(-0.4, 1), draft.number(0.2, 1)];
  const eye = toEye.map((part) => (part * distance) / Math.hypot(...toEye));
  if (unit === 1 && draft.chance(0.2)) return matrixCamera(draft, eye, distance);
  const aim = draft.pick(0, 0.4);
  const around = (point) => list([point.map((part) => unit * (part + draft.number(-aim, aim)))]);
  const common = {
    Position: [1, 'Point3D', () => around(eye)],
    LookDirection: [1, 'Vector3D', () => around(eye.map((part) => -part))],
    UpDirection: [0.3, 'Vector3D', () => draft.tuple(3, -1, 1)],
    NearPlaneDistance: [unit < 1 ? 1 : 0.3, 'Double', () => draft.number(0.01 * unit, distance * unit)],
    FarPlaneDistance: [0.2, null, () => draft.number(distance * unit, (distance + 2) * unit)],
    Transform: [unit === 1 ? 0.2 : 0, null, () => transform3D(draft)],
  };
  const field = () => draft.number(150 / (distance + 1), 280 / (distance + 1));
  return draft.chance(0.68)
    ? draft.element('PerspectiveCamera', { ...common, FieldOfView: [0.8, 'Double', field] })
    : draft.element('OrthographicCamera', {
        ...common,
        Width: [1, 'Double', () => draft.number(2 * unit, 5 * unit)],
      });
}
