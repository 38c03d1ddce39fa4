import { color } from './colors.js';
import { list } from './dice.js';
import { transform3D } from './transforms.js';

export function light(draft) {
  const common = (darkest) => ({
    Color: [0.85, 'Color', () => color(draft, darkest)],
    Transform: [0.15, null, () => transform3D(draft)],
  });
  const place = () => [draft.number(-3, 3), draft.number(-2, 4), draft.number(0, 4)];
  const direction = (from) => list([from.map((part) => draft.number(-0.7, 0.7) - part)]);
  const position = place();
  const nearby = () => list([position.map((part) => part + draft.number(-0.5, 0.5))]);
  const point = {
    ...common(90),
    Position: [1, 'Point3D', nearby],
    Range: [0.25, null, () => draft.number(2, 7)],
    ConstantAttenuation: [0.3, 'Double', () => draft.number(0, 2)],
    LinearAttenuation: [0.3, 'Double', () => draft.number(0, 0.5)],
    QuadraticAttenuation: [0.3, 'Double', () => draft.number(0, 0.15)],
  };
  const cone = {
    Direction: [1, 'Vector3D', () => direction(position)],
    OuterConeAngle: [0.85, 'Double', () => draft.number(20, 190)],
    InnerConeAngle: [0.75, 'Double', () => draft.number(0, 70)],
  };
  const directional = { ...common(60), Direction: [0.9, 'Vector3D', () => direction(place())] };
  return draft.weighted(
    [3, () => draft.element('AmbientLight', common(0))],
    [4, () => draft.element('DirectionalLight', directional)],
    [2, () => draft.element('PointLight', point)],
    [2, () => draft.element('SpotLight', { ...point, ...cone })],
  );
}
