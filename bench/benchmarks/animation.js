import {
  AmbientLight,
  AxisAngleRotation3D,
  Color,
  ColorAnimation,
  CubicEase,
  DiffuseMaterial,
  DoubleAnimation,
  DoubleAnimationUsingKeyFrames,
  GeometryModel3D,
  LinearDoubleKeyFrame,
  MeshGeometry3D,
  Model3DGroup,
  ModelVisual3D,
  OrthographicCamera,
  Quaternion,
  QuaternionAnimation,
  QuaternionRotation3D,
  RotateTransform3D,
  Rotation3DAnimation,
  Scene,
  Storyboard,
  Transform3DGroup,
  TranslateTransform3D,
  Vector3DAnimation,
  Viewport3D,
} from 'viewport3d';
import { render } from 'viewport3d/node';
import { checkAgreement } from '../support/agreement.js';
import { atMost, printTable } from '../support/report.js';
import { medianOf } from '../support/timing.js';

export const title = 'the work before rasterising, for 10,000 models that each have their own animation';

const SIDE = 100;
const MOST_MILLISECONDS = 2;
/** What is left is the cost of calling `render` at all. */
const MOST_MILLISECONDS_AT_REST = 0.2;
const WARM_UP_FRAMES = 60;
const FPS = 60;
const PICTURE = { width: 400, height: 400, aliased: true };
const AXIS = [0, 0, 1];
const TURN = 170;

const secondsOf = (model) => 2 + model / 5000;
const timingOf = (model) => ({ duration: secondsOf(model), repeatBehavior: 'Forever' });

function createScene(sharesMaterial = true) {
  const geometry = new MeshGeometry3D({ positions: '-0.4,-0.3,0 0.5,0,0 -0.4,0.3,0' });
  const shared = new DiffuseMaterial('Red');
  const materials = Array.from({ length: SIDE ** 2 }, () => (sharesMaterial ? shared : shared.clone()));
  const turns = Array.from(
    { length: SIDE ** 2 },
    () => new RotateTransform3D(new AxisAngleRotation3D(AXIS, 0)),
  );
  const models = turns.map((turn, i) => {
    const place = new TranslateTransform3D(i % SIDE, Math.floor(i / SIDE), 0);
    return new GeometryModel3D({
      geometry,
      material: materials[i],
      transform: new Transform3DGroup([turn, place]),
    });
  });
  const viewport = new Viewport3D({
    camera: new OrthographicCamera({ position: [SIDE / 2, SIDE / 2, 5], width: SIDE }),
    children: [new ModelVisual3D(new Model3DGroup([new AmbientLight(), ...models]))],
  });
  return { scene: new Scene(viewport), turns, materials };
}

const setAngle = ({ rotation }, progress) => (rotation.angle = TURN * progress);
const onEach = (begin) => (turns) => turns.forEach(begin);

/** `set` gives one model of a still scene, by plain assignment, what the animation should at that progress. */
const KINDS = [
  {
    name: 'DoubleAnimation, begun on each',
    begin: onEach(({ rotation }, i) =>
      rotation.beginAnimation('angle', new DoubleAnimation({ to: TURN, ...timingOf(i) })),
    ),
  },
  {
    name: 'DoubleAnimation, in one Storyboard',
    begin(turns) {
      const aimed = (target, i) =>
        new DoubleAnimation({ target, targetProperty: 'Rotation.Angle', to: TURN, ...timingOf(i) });
      new Storyboard(turns.map(aimed)).begin();
    },
  },
  {
    name: 'DoubleAnimation, eased',
    set: ({ rotation }, progress) => (rotation.angle = TURN * (1 - (1 - progress) ** 3)),
    begin: onEach(({ rotation }, i) => {
      const easingFunction = new CubicEase();
      rotation.beginAnimation('angle', new DoubleAnimation({ to: TURN, easingFunction, ...timingOf(i) }));
    }),
  },
  {
    name: 'DoubleAnimationUsingKeyFrames',
    begin: onEach(({ rotation }, i) => {
      const keyFrames = [new LinearDoubleKeyFrame(TURN / 2), new LinearDoubleKeyFrame(TURN)];
      rotation.beginAnimation('angle', new DoubleAnimationUsingKeyFrames({ keyFrames, ...timingOf(i) }));
    }),
  },
  {
    name: 'Rotation3DAnimation',
    begin: onEach((turn, i) => {
      const to = new AxisAngleRotation3D(AXIS, TURN);
      turn.beginAnimation('rotation', new Rotation3DAnimation({ to, ...timingOf(i) }));
    }),
  },
  {
    name: 'QuaternionAnimation',
    begin: onEach((turn, i) => {
      const to = new Quaternion(AXIS, TURN);
      turn.rotation = new QuaternionRotation3D();
      turn.rotation.beginAnimation('quaternion', new QuaternionAnimation({ to, ...timingOf(i) }));
    }),
  },
  {
    name: 'Vector3DAnimation of the axis',
    set: ({ rotation }, progress) => Object.assign(rotation, { axis: [progress, 0, 1], angle: 60 }),
    begin: onEach(({ rotation }, i) => {
      rotation.angle = 60;
      rotation.beginAnimation('axis', new Vector3DAnimation({ to: [1, 0, 1], ...timingOf(i) }));
    }),
  },
  {
    name: 'ColorAnimation, of a brush each',
    sharesMaterial: false,
    set: (_, progress, { brush }) => (brush.color = Color.fromScRgb(1, 1 - progress, 0, progress)),
    begin: (_, materials) =>
      materials.forEach(({ brush }, i) =>
        brush.beginAnimation('color', new ColorAnimation({ to: 'Blue', ...timingOf(i) })),
      ),
  },
  {
    name: 'All ended',
    most: MOST_MILLISECONDS_AT_REST,
    set: ({ rotation }) => (rotation.angle = TURN),
    begin: onEach(({ rotation }) => rotation.beginAnimation('angle', new DoubleAnimation(TURN, 0.1))),
  },
];

/** `render` takes all that it needs from the scene before it returns, and rasterises afterwards. */
async function timeSeekAndCapture(scene, frames) {
  let frame = 0;
  let picture;
  const step = async () => {
    const start = performance.now();
    scene.seek(++frame / FPS);
    const drawing = render(scene, PICTURE);
    const elapsed = performance.now() - start;
    picture = await drawing;
    return elapsed;
  };
  await medianOf(WARM_UP_FRAMES, step);
  const time = await medianOf(frames, step);
  return { time, picture };
}

export async function run({ frames }) {
  const rows = [];
  for (const { name, most = MOST_MILLISECONDS, sharesMaterial, begin, set = setAngle } of KINDS) {
    const { scene, turns, materials } = createScene(sharesMaterial);
    begin(turns, materials);
    const { time, picture } = await timeSeekAndCapture(scene, frames);
    const still = createScene(sharesMaterial);
    for (const [i, turn] of still.turns.entries())
      set(turn, (scene.time / secondsOf(i)) % 1, still.materials[i]);
    await checkAgreement(name, await render(still.scene, PICTURE), picture);
    rows.push({
      Animation: name,
      'A frame': `${time.toFixed(2)} ms`,
      'Share of the target': atMost(time / most, 1),
    });
  }
  printTable(rows);
}
