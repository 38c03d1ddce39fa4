import fc from 'fast-check';
import {
  AmbientLight,
  animatedValues,
  AxisAngleRotation3D,
  BackEase,
  clockOf,
  DiffuseMaterial,
  DoubleAnimation,
  DoubleAnimationUsingKeyFrames,
  GeometryModel3D,
  LinearDoubleKeyFrame,
  MatrixTransform3D,
  MeshGeometry3D,
  Model3DGroup,
  ModelVisual3D,
  PerspectiveCamera,
  QuaternionRotation3D,
  RotateTransform3D,
  Rotation3DAnimation,
  ScaleTransform3D,
  SplineDoubleKeyFrame,
  Storyboard,
  Transform3DGroup,
  TranslateTransform3D,
  Viewport3D,
} from 'viewport3d';
import { render } from 'viewport3d/node';
import { describe, expect, test, vi } from 'vitest';

// A transform's numbers reach it by a quicker route than any other property's.
describe.each([
  [
    'a transform',
    () => new TranslateTransform3D({ offsetX: 10 }),
    'offsetX',
    (transform) => new ModelVisual3D({ transform }),
  ],
  [
    'a camera',
    () => new PerspectiveCamera({ fieldOfView: 10 }),
    'fieldOfView',
    (camera) => new Viewport3D({ camera }),
  ],
])('animating %s', (_, create, name, wrap) => {
  function setUp() {
    const object = create();
    const root = wrap(object);
    const clock = clockOf(root);
    const play = (options, handoff) => object.beginAnimation(name, new DoubleAnimation(options), handoff);
    const at = (time) => (clock.seek(time), object[name]);
    return { object, root, clock, play, at, property: object.propertyNamed(name) };
  }

  test('leaves the base value, which shows again when the animation is taken off', () => {
    const { object, root, play, at, property } = setUp();
    play({ from: 0, to: 4 });
    expect(at(0.5)).toBe(2);
    expect(animatedValues(root)).toEqual([{ object, property, value: 2 }]);
    expect([object.getValue(property), object.getAnimationBaseValue(property), object.clone()[name]]).toEqual(
      [2, 10, 10],
    );
    object.beginAnimation(name, null);
    expect([object[name], at(0.75), animatedValues(root)]).toEqual([10, 10, []]);
  });

  test('follows a base value that changes, even after the end', () => {
    const { object, play, at } = setUp();
    play({ by: 4 });
    expect(at(5)).toBe(14);
    object[name] = 20;
    expect([object[name], at(0.5)]).toEqual([24, 22]);
  });

  test('takes over the present value, and holds it until its own beginning', async () => {
    const { play, at } = setUp();
    const replaced = play({ from: 0, to: 4 });
    at(0.5);
    play({ to: 6, beginTime: 1, fillBehavior: 'Stop' });
    expect([at(1), at(2), at(3)]).toEqual([2, 4, 10]);
    expect(await replaced.completed).toBe(false);
  });

  test('composes, and goes on alone when the other is removed', () => {
    const { play, at } = setUp();
    const under = play({ from: 0, to: 4 });
    play({ by: 100 }, 'Compose');
    expect(at(0.5)).toBe(52);
    under.remove();
    expect(at(0.75)).toBe(85);
  });

  test('pauses, resumes, seeks, changes speed and stops', () => {
    const { object, clock, play, at } = setUp();
    const playback = play({ from: 0, to: 8, duration: 8 });
    at(1);
    playback.pause();
    expect([at(3), at(5), clock.isRunning]).toEqual([1, 1, false]);
    playback.resume();
    expect(at(6)).toBe(2);
    playback.seek(4);
    playback.speedRatio = 2;
    expect([object[name], at(7), playback.currentTime, playback.currentState]).toEqual([4, 6, 6, 'Active']);
    playback.stop();
    expect([object[name], at(8), playback.currentState]).toEqual([10, 10, 'Stopped']);
  });

  test('starts again from a seek long after its end', () => {
    const { play, at } = setUp();
    const playback = play({ from: 0, to: 4 });
    at(2);
    at(50);
    playback.seek(0);
    expect(at(50.5)).toBe(2);
  });

  test('completes once, on a seek but not on a look', async () => {
    const { object, clock } = setUp();
    const animation = new DoubleAnimation(4, 1);
    const listener = vi.fn(() => object[name]);
    animation.onCompleted(listener);
    const { completed } = object.beginAnimation(name, animation);
    expect(clock.at(2, () => object[name])).toBe(4);
    expect([object[name], listener.mock.calls]).toEqual([10, []]);
    clock.seek(2);
    clock.seek(3);
    expect(listener).toHaveReturnedTimes(1);
    expect(listener).toHaveReturnedWith(4);
    expect(await completed).toBe(true);
  });

  test('counts as a change only while values move', () => {
    const { root, clock, play, at } = setUp();
    play({ to: 4, beginTime: 1 });
    const changes = (time) => {
      const before = root.version;
      at(time);
      return root.version > before;
    };
    // Reading bounds marks a moment, as drawing does.
    const look = () => new Model3DGroup().bounds;
    expect([0.5, 1.5, 1.5, 3, 4].map((time) => (look(), changes(time)))).toEqual([
      false,
      true,
      false,
      true,
      false,
    ]);
    expect(clock.isRunning).toBe(false);
  });

  test('tells a listener that comes later', () => {
    const { object, play, at, property } = setUp();
    play({ from: 0, to: 4 });
    const heard = [];
    object.cell(property).observe(() => heard.push(object[name]));
    at(0.25);
    at(0.5);
    expect(heard).toEqual([1, 2]);
  });
});

test('an animation begun outside a scene runs from when it joins, in every scene that shares it', () => {
  const move = new TranslateTransform3D();
  move.beginAnimation('offsetX', new DoubleAnimation(0, 4, 4));
  const [first, second] = [new ModelVisual3D(), new ModelVisual3D()];
  clockOf(first).seek(10);
  first.children.add(new ModelVisual3D({ transform: move }));
  second.transform = move;
  expect([clockOf(first).at(11, () => move.offsetX), clockOf(second).at(2, () => move.offsetX)]).toEqual([
    1, 2,
  ]);
  first.children.clear();
  clockOf(first).seek(12);
  expect([move.offsetX, clockOf(first).isRunning]).toEqual([0, false]);
});

test('a storyboard built in code needs no element', () => {
  const visual = new ModelVisual3D({ transform: new TranslateTransform3D() });
  const storyboard = new Storyboard([
    new DoubleAnimation({ to: 4, target: visual, targetProperty: 'transform.offsetY' }),
  ]);
  storyboard.begin();
  clockOf(visual).seek(0.25);
  expect(visual.transform.offsetY).toBe(1);
  storyboard.skipToFill();
  expect(visual.transform.offsetY).toBe(4);
});

test('a Completed listener may begin the next animation', () => {
  const move = new TranslateTransform3D();
  const out = new DoubleAnimation(4, 1);
  out.onCompleted(() => move.beginAnimation('offsetX', new DoubleAnimation(0, 1)));
  move.beginAnimation('offsetX', out);
  for (const time of [1, 1.25]) clockOf(move).seek(time);
  expect(move.offsetX).toBe(3);
});

function movingScene(startMoving) {
  const parts = {
    spin: new AxisAngleRotation3D([0, 0, 1], 0),
    grow: new ScaleTransform3D({ centerX: 0.2 }),
    move: new TranslateTransform3D(),
    turn: new RotateTransform3D(new QuaternionRotation3D()),
    slide: new TranslateTransform3D(),
  };
  const { spin, grow, move, turn, slide } = parts;
  const steps = [
    grow,
    new RotateTransform3D(spin, 0.3, 0, 0),
    new MatrixTransform3D(new TranslateTransform3D(0, -0.3, 0).value),
    turn,
    new Transform3DGroup([slide]),
  ];
  const model = new GeometryModel3D({
    geometry: new MeshGeometry3D({ positions: '0 0 0 1 0 0 0 1 0' }),
    material: new DiffuseMaterial('Red'),
    transform: new Transform3DGroup(steps),
  });
  const viewport = new Viewport3D({
    camera: new PerspectiveCamera({ position: [0, 0, 6] }),
    children: [
      new ModelVisual3D({ transform: move, content: new Model3DGroup([new AmbientLight(), model]) }),
    ],
  });
  if (!startMoving) return { viewport, ...parts };
  const timing = { duration: 1.3, autoReverse: true, repeatBehavior: 2.5, speedRatio: 1.7 };
  spin.beginAnimation(
    'angle',
    new DoubleAnimation({ by: 100, isCumulative: true, accelerationRatio: 0.3, ...timing }),
  );
  grow.beginAnimation('centerX', new DoubleAnimation({ to: 1, ...timing }));
  grow.beginAnimation(
    'scaleX',
    new DoubleAnimation({ to: 2, easingFunction: new BackEase(), beginTime: 0.4, fillBehavior: 'Stop' }),
  );
  slide.beginAnimation('offsetY', new DoubleAnimation(0.5, 2));
  turn.beginAnimation(
    'rotation',
    new Rotation3DAnimation({ to: new AxisAngleRotation3D([0, 1, 0], 40), ...timing }),
  );
  const keyFrames = [new SplineDoubleKeyFrame(-1, '40%', '0.5,0 0.1,1'), new LinearDoubleKeyFrame(0.5)];
  move.beginAnimation('offsetX', new DoubleAnimationUsingKeyFrames({ keyFrames, ...timing }));
  return { viewport, ...parts };
}

test('values depend on the time alone, whatever seeks came before', () => {
  const valuesAfter = (times) => {
    const { viewport } = movingScene(true);
    for (const time of times) clockOf(viewport).seek(time);
    return animatedValues(viewport).map(({ value }) => value.toQuaternion?.() ?? value);
  };
  const time = fc.integer({ min: -10, max: 120 }).map((twentieths) => twentieths / 20);
  fc.assert(
    fc.property(fc.array(time), time, (before, last) => {
      expect(valuesAfter([...before, last])).toEqual(valuesAfter([last]));
    }),
    { seed: 1 },
  );
});

test('each picture is that of a still scene with the same values, through changes from code too', async () => {
  const moving = movingScene(true);
  const size = { width: 64, height: 64, aliased: true };
  for (const time of [0.3, 0.9, 0.5, 7, 2]) {
    if (time === 0.5) moving.move.offsetY = 0.4;
    if (time === 2) moving.spin.beginAnimation('angle', null);
    const still = movingScene(false);
    clockOf(moving.viewport).seek(time);
    for (const [part, name] of [
      ['spin', 'angle'],
      ['grow', 'centerX'],
      ['grow', 'scaleX'],
      ['move', 'offsetX'],
      ['move', 'offsetY'],
      ['slide', 'offsetY'],
    ])
      still[part][name] = moving[part][name];
    still.turn.rotation = moving.turn.rotation.clone();
    const [actual, expected] = [await render(moving.viewport, size), await render(still.viewport, size)];
    expect(expected.data).toContain(0);
    expect(Buffer.compare(actual.data, expected.data)).toBe(0);
    expect(moving.viewport.children.get(0).descendantBounds).toEqual(
      still.viewport.children.get(0).descendantBounds,
    );
  }
});

test('a storyboard follows the clock for as long as any of its targets is in the scene', () => {
  const moves = [new TranslateTransform3D(), new TranslateTransform3D()];
  const group = new Transform3DGroup(moves);
  const clock = clockOf(group);
  const aimed = (target) => new DoubleAnimation({ target, targetProperty: 'OffsetX', to: 10, duration: 10 });
  new Storyboard(moves.map(aimed)).begin();
  group.children.removeAt(0);
  clock.seek(2);
  group.children.clear();
  clock.seek(5);
  expect([moves[1].offsetX, clock.isRunning]).toEqual([2, false]);
});
