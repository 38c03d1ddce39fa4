import {
  CombinedSelectionCommand,
  DelegateCommand,
  KeyBinding,
  MouseBinding,
  MouseGesture,
  ModelsSelectedByPointEventArgs,
  PointSelectionCommand,
  RectangleSelectionCommand,
  Vector,
} from 'viewport3d';
import { render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { drag, press, settle, SIZE, windowWith } from '../input/support.js';
import { helixWith, near } from './support.js';

const RIGHT = { button: 'Right' };
const ACROSS = [
  [200, 150],
  [300, 150],
];
const DOWN = [
  [200, 100],
  [200, 200],
];
const lookOf = ({ camera }) => camera.lookDirection.normalize().toArray();
const originOf = (visual) => visual.transformMatrix.transform([0, 0, 0]).toArray();

describe('manipulators', () => {
  const CUBE = '<h:CubeVisual3D x:Name="cube" SideLength="0.1" />';
  const TARGET = 'TargetTransform="{Binding Transform, ElementName=cube}"';
  /** From the right of the ring that faces the camera to its top. */
  const QUARTER = [
    [335, 150],
    [295, 55],
    [200, 15],
  ];

  test('an arrow with no target moves itself along its direction only', async () => {
    const { input, named } = await helixWith(
      '<h:TranslateManipulator x:Name="arrow" Direction="0 1 0" Position="0 -1 0" Color="Red" />',
    );
    drag(input, [
      [150, 150],
      [200, 120],
      [250, 60],
    ]);
    expect([named.arrow.value, ...originOf(named.arrow)]).toEqual(near([1, 0, 0, 0]));
    input.pointerMove({ at: [300, 150] });
    expect([named.arrow.value, input.captured]).toEqual([expect.closeTo(1), undefined]);
  });

  test('a bound arrow moves its target, and the right button still turns the camera', async () => {
    const { input, named } = await helixWith(
      `${CUBE}<h:TranslateManipulator x:Name="arrow" Direction="0 0 1" Color="Red" />`,
    );
    named.arrow.bind(named.cube);
    drag(input, [
      [200, 100],
      [200, 75],
      [200, 50],
    ]);
    expect([...originOf(named.cube), ...originOf(named.arrow)]).toEqual(near([0, 0, 0.5, 0, 0, 0.5]));
    drag(
      input,
      [
        [200, 50],
        [300, 50],
      ],
      RIGHT,
    );
    expect([...originOf(named.cube), ...lookOf(named)]).toEqual(near([0, 0, 0.5, 0, 1, 0]));
  });

  test('a ring turns its target about the pivot', async () => {
    const { input, named } = await helixWith(
      `${CUBE}<h:RotateManipulator x:Name="ring" Axis="1 0 0" Pivot="0 1 0" Color="Red" ${TARGET} />`,
    );
    drag(input, QUARTER);
    expect([named.ring.value, ...originOf(named.cube)]).toEqual(near([90, 0, 1, -1]));
  });

  test('a combined manipulator follows its target, and shows only the handles that are allowed', async () => {
    const { input, named } = await helixWith(
      `${CUBE}<h:CombinedManipulator x:Name="handles" CanRotateY="False" CanRotateZ="False" ${TARGET} />`,
    );
    expect(named.handles.children.count).toBe(4);
    drag(input, [
      [280, 160 - 46 - 40],
      [124, 70],
    ]);
    drag(input, [
      [200, 100],
      [200, 50],
    ]);
    // After a quarter turn about X, the arrow that points up is the Y axis's.
    expect([...originOf(named.cube), ...originOf(named.handles)]).toEqual(near([0, 0, 0.5, 0, 0, 0.5], 2));
    expect(named.cube.transformMatrix.m23).toBeCloseTo(1, 2);
    named.handles.canTranslateX = false;
    expect(named.handles.children.count).toBe(3);
  });

  test('bindable manipulators follow their Value both ways', async () => {
    const data = { Lift: 0, Angle: 0 };
    const { input, named } = await helixWith(
      `${CUBE}<h:BindableTranslateManipulator x:Name="arrow" Color="Red" Value="{Binding Lift}" ${TARGET} />
      <h:BindableRotateManipulator x:Name="ring" Axis="1 0 0" Color="Red" Value="{Binding Angle}" />`,
      '',
      { data },
    );
    drag(input, [
      [200, 100],
      [200, 50],
    ]);
    expect([data.Lift, ...originOf(named.cube)]).toEqual(near([0.5, 0, 0, 0.5]));
    named.arrow.value = -3;
    drag(input, QUARTER);
    expect([data.Angle, named.ring.transformMatrix.m23, ...originOf(named.cube)]).toEqual(
      near([90, 1, 0, 0, -3]),
    );
  });
});

describe('selection', () => {
  async function selecting(Command, gesture = 'LeftClick') {
    const made = await helixWith(
      '<h:CubeVisual3D x:Name="left" Center="0 -1 0" SideLength="0.5" /><h:CubeVisual3D x:Name="right" Center="0 1 0" SideLength="0.5" />',
    );
    const events = [];
    made.named.view.inputBindings.add(
      new MouseBinding(new Command(made.named.view.viewport, (_, args) => events.push(args)), gesture),
    );
    return {
      ...made,
      events,
      names: () => events.map(({ selectedVisuals }) => [...new Set(selectedVisuals.map(({ name }) => name))]),
    };
  }

  test('a point selects what is under it, or nothing on the empty background', async () => {
    const { input, events, names } = await selecting(
      PointSelectionCommand,
      new MouseGesture('LeftClick', 'Control'),
    );
    input.click([300, 152]);
    for (const at of [
      [300, 152],
      [200, 20],
    ])
      input.click(at, { ctrlKey: true });
    expect(names()).toEqual([['right'], []]);
    expect(events[0]).toBeInstanceOf(ModelsSelectedByPointEventArgs);
  });

  test('a rectangle is drawn during the drag, and selects what it touches', async () => {
    const { scene, input, names } = await selecting(RectangleSelectionCommand);
    const edge = async () => (await render(scene, SIZE)).data[4 * (19 * 400 + 100)];
    expect(await edge()).toBe(255);
    input.pointerDown({ at: [20, 20] });
    input.pointerMove({ at: [300, 250] });
    expect(await edge()).toBe(0);
    input.pointerUp({ at: [300, 250] });
    expect([await edge(), names()]).toEqual([255, [['left', 'right']]]);
  });

  test('the combined command takes what is inside to the right, and what is touched to the left', async () => {
    const { input, names } = await selecting(CombinedSelectionCommand);
    drag(input, [
      [20, 20],
      [300, 250],
    ]);
    drag(input, [
      [300, 250],
      [20, 20],
    ]);
    input.click([100, 152]);
    expect(names()).toEqual([['left'], ['left', 'right'], ['left']]);
  });

  test("a key binding runs an application's command, ahead of the camera's keys", async () => {
    const { input, named } = await helixWith();
    let runs = 0;
    named.view.inputBindings.add(new KeyBinding(new DelegateCommand(() => runs++), 'Left'));
    input.click([10, 10]);
    press(input, 'ArrowLeft');
    settle(input);
    expect([runs, ...lookOf(named)]).toEqual([1, -1, 0, 0]);
  });
});

describe('camera modes', () => {
  test('WalkAround turns in place, and walks by keys and the wheel', async () => {
    const { input, named } = await helixWith(
      undefined,
      'CameraMode="{x:Static h:CameraMode.WalkAround}" IsInertiaEnabled="False"',
    );
    for (const key of ['w', 'd', 'd', 'q']) press(input, key);
    settle(input);
    expect(named.camera.position.toArray()).toEqual(near([5.9, 0.2, 0.1]));
    input.wheel({ at: [200, 150], delta: 120 });
    settle(input);
    const { position } = named.camera;
    expect([position.x < 5.5, named.camera.lookDirection.length]).toEqual([true, expect.closeTo(6)]);
    drag(input, ACROSS, RIGHT);
    expect(named.camera.position.toArray()).toEqual(near(position.toArray()));
    expect(lookOf(named)[1]).toBeLessThan(-0.2);
  });

  test('FixedPosition zooms by the field of view, within its limits, and never moves', async () => {
    const { input, named } = await helixWith(undefined, 'CameraMode="FixedPosition" MinimumFieldOfView="20"');
    input.wheel({ at: [200, 150], delta: 2400 });
    press(input, 'w');
    settle(input);
    drag(input, ACROSS, { ...RIGHT, shiftKey: true });
    drag(input, ACROSS, { ...RIGHT, time: 5000 });
    expect([named.camera.fieldOfView, ...named.camera.position.toArray()]).toEqual(near([20, 6, 0, 0]));
  });

  test('Trackball rolls the picture when dragged along an edge, and Turnball does not', async () => {
    const rollOf = async (mode) => {
      const { input, named } = await helixWith(undefined, `CameraRotationMode="${mode}"`);
      drag(
        input,
        [
          [390, 140],
          [390, 160],
        ],
        RIGHT,
      );
      return named.camera.upDirection.y;
    };
    expect(await rollOf('Turnball')).toBeCloseTo(0);
    expect(await rollOf('Trackball')).toBeLessThan(-0.2);
  });
});

describe('gestures', () => {
  test('Alt and a drag widen the field of view, and the target keeps its size', async () => {
    const { input, named, seenAt } = await helixWith();
    drag(input, DOWN, { ...RIGHT, altKey: true });
    expect(named.camera.fieldOfView).toBeGreaterThan(50);
    expect(seenAt([0, 1, 0])).toEqual(near([300, 150]));
  });

  test.each(['False', 'True'])(
    'a zoom rectangle fills the view, with Orthographic %s',
    async (orthographic) => {
      const { input, named, seenAt, scene } = await helixWith(undefined, 'ZoomedByRectangle="zoomed"');
      let events = 0;
      scene.handlers = { zoomed: () => events++ };
      named.view.orthographic = orthographic;
      drag(
        input,
        [
          [190, 110],
          [230, 140],
        ],
        { ...RIGHT, ctrlKey: true, shiftKey: true },
      );
      const [[x, y], [right]] = [seenAt([0, 0.1, 0.25]), seenAt([0, 0.3, 0.25])];
      expect([x, y, right].map((side) => side / 400)).toEqual(near([0.5, 0.375, 1], 1));
      expect(events).toBe(1);
    },
  );

  test('keys choose a view, fit, undo, toggle the projection and reset', async () => {
    const { input, named } = await helixWith();
    const after = (key, more) => (press(input, key, more), settle(input), named.view.camera);
    expect(after('u', { ctrlKey: true }).position.toArray()).toEqual(near([0, 0, 6]));
    expect(after('E', { ctrlKey: true, shiftKey: true }).position.z).toBeCloseTo(
      Math.sqrt(0.75) / Math.tan(0.75 * Math.atan(1 / 3)),
    );
    expect(after('Backspace').position.toArray()).toEqual(near([0, 0, 6]));
    expect(after('O', { ctrlKey: true, shiftKey: true }).width).toBeCloseTo(4);
    expect(after('Home').lookDirection.toArray()).toEqual([-2, -16, -20]);
  });

  test('a double click looks at a point, and raises LookAtChanged', async () => {
    const { input, named, scene } = await helixWith(undefined, 'LookAtChanged="changed"');
    let events = 0;
    scene.handlers = { changed: () => events++ };
    for (const time of [0, 100]) input.click([200, 150], { ...RIGHT, time });
    settle(input);
    expect([events, ...named.view.cameraController.cameraTarget.toArray()]).toEqual(near([1, 0.5, 0, 0]));
  });

  test('with InfiniteSpin a fling goes on until the next press', async () => {
    const { input, named } = await helixWith(undefined, 'InfiniteSpin="True"');
    input.pointerDown({ at: [200, 150], time: 0, ...RIGHT });
    for (const step of [1, 2, 3]) input.pointerMove({ at: [200 + 5 * step, 150], time: 16 * step });
    input.pointerUp({ at: [215, 150], time: 50, ...RIGHT });
    const looks = [9000, 9100].map((time) => (input.camera.motion.advance(time), lookOf(named)));
    expect(looks[1]).not.toEqual(near(looks[0], 1));
    input.pointerDown({ at: [200, 150], time: 9200, ...RIGHT });
    expect(input.camera.motion.isMoving).toBe(false);
  });

  test('a gesture can be a MouseGesture element', async () => {
    const { input, named } = await helixWith(
      '<h:HelixViewport3D.RotateGesture><MouseGesture MouseAction="LeftClick" Modifiers="Control, Alt" /></h:HelixViewport3D.RotateGesture>',
    );
    drag(input, ACROSS, { ctrlKey: true, altKey: true });
    expect(lookOf(named)).toEqual(near([0, 1, 0]));
  });

  test("with edge clicks on, the view cube's edge looks from between two faces", async () => {
    const { input, named } = await helixWith(undefined, 'IsViewCubeEdgeClicksEnabled="True"');
    named.view.showViewCube = true;
    input.click([365, 250]);
    settle(input);
    expect(lookOf(named)).toEqual(near([-Math.SQRT1_2, -Math.SQRT1_2, 0]));
  });
});

describe('CameraController', () => {
  test('it gives a plain viewport the gestures of its input bindings', async () => {
    const { input, named } = await windowWith(`<h:CameraController Viewport="{Binding ElementName=plain}">
      <h:CameraController.InputBindings><MouseBinding MouseAction="LeftClick" Command="h:CameraController.RotateCommand" />
        <KeyBinding Key="T" Command="{x:Static h:CameraController.TopViewCommand}" /></h:CameraController.InputBindings>
      <Viewport3D x:Name="plain"><Viewport3D.Camera><PerspectiveCamera x:Name="camera" Position="6 0 0" LookDirection="-6 0 0" UpDirection="0 0 1" />
      </Viewport3D.Camera></Viewport3D></h:CameraController>`);
    drag(input, ACROSS);
    expect(lookOf(named)).toEqual(near([0, 1, 0]));
    press(input, 't');
    settle(input);
    expect(lookOf(named)).toEqual(near([0, 0, -1]));
  });

  test("its methods obey the viewport's settings, and can be undone", async () => {
    const { named } = await helixWith(undefined, 'IsInertiaEnabled="False"');
    const { cameraController: controller } = named.view;
    controller.addRotateForce(180, 0);
    controller.zoom(1);
    named.view.isPanEnabled = false;
    controller.addPanForce(100, 0);
    expect(named.camera.position.toArray()).toEqual(near([0, -15, 0]));
    expect([1, 2, 3].map(() => controller.restoreCameraSetting())).toEqual([true, true, false]);
    expect(named.camera.position.toArray()).toEqual([6, 0, 0]);
  });

  test("a spin runs on the scene's clock", async () => {
    const { scene, named } = await helixWith(undefined, 'InfiniteSpin="True"');
    named.view.cameraController.startSpin(new Vector(90, 0));
    scene.seek(2);
    named.view.cameraController.stopSpin();
    scene.seek(3);
    expect(lookOf(named)).toEqual(near([0, 1, 0]));
  });
});
