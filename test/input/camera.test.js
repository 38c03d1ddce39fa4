import { MeshBuilder, SceneInput, Vector3D } from 'viewport3d';
import { describe, expect, test } from 'vitest';
import { pane, PERSPECTIVE, viewport } from './scenes.js';
import { drag, press, settle, SIZE, windowWith } from './support.js';

const near = (values, digits = 3) => [...values].map((value) => expect.closeTo(value, digits));
const ORTHOGRAPHIC = '<OrthographicCamera x:Name="camera" Position="0 0 6" Width="5" />';
const MOVED = `<PerspectiveCamera x:Name="camera" Position="0 0 4"><PerspectiveCamera.Transform>
  <TranslateTransform3D OffsetX="0.3" OffsetZ="2" /></PerspectiveCamera.Transform></PerspectiveCamera>`;
const CAMERAS = [
  ['perspective', PERSPECTIVE],
  ['orthographic', ORTHOGRAPHIC],
  ['transformed', MOVED],
];

const orbiting = (camera, more = '') =>
  windowWith(viewport(pane('pane', 0), camera) + more, { controls: true });

/** A drag of 100 is a quarter turn. */
const QUARTER_RIGHT = [
  [200, 150],
  [300, 150],
];

describe('orbit', () => {
  test('a drag turns the camera round the scene, though its LookDirection is 1 long', async () => {
    const { input, named } = await orbiting();
    drag(input, QUARTER_RIGHT);
    expect(named.camera.position.toArray()).toEqual(near([-6, 0, 0]));
    expect(named.camera.lookDirection.toArray()).toEqual(near([6, 0, 0]));
  });

  test('it keeps to any up axis, and stops at the poles', async () => {
    const { input, named } = await orbiting(
      '<PerspectiveCamera x:Name="camera" Position="0 -6 0" LookDirection="0 1 0" UpDirection="0 0 1" />',
    );
    drag(input, [
      [200, 0],
      [200, 290],
    ]);
    expect(named.camera.position.toArray()).toEqual(near([0, 0, 6]));
    drag(input, [
      [200, 150],
      [300, 150],
      [300, 50],
    ]);
    expect([...named.camera.position.toArray(), ...named.camera.upDirection.toArray()]).toEqual(
      near([-6, 0, 0, 0, 0, 1]),
    );
  });

  test('without controls, and under a control, the camera stays', async () => {
    for (const { input, named } of [
      await windowWith(viewport(pane('pane', 0))),
      await orbiting(undefined, '<Button />'),
    ]) {
      drag(input, QUARTER_RIGHT);
      expect(named.camera.position.toArray()).toEqual([0, 0, 6]);
    }
  });

  test('a click reaches an element, but a drag that began on it is no click', async () => {
    const { input, scene } = await windowWith(viewport(pane('pane', 0, 'MouseUp="up"')), { controls: true });
    let ups = 0;
    scene.handlers = { up: () => ups++ };
    drag(input, [
      [200, 150],
      [202, 150],
    ]);
    drag(input, [
      [200, 150],
      [215, 150],
    ]);
    expect(ups).toBe(1);
  });

  test('a fling coasts and comes to rest, unless motion is reduced', async () => {
    const fling = async (isReduced) => {
      const { input, named } = await orbiting();
      input.camera.motion.isReduced = isReduced;
      input.pointerDown({ at: [200, 150], time: 0 });
      for (const step of [1, 2, 3]) input.pointerMove({ at: [200 + 5 * step, 150], time: 16 * step });
      input.pointerUp({ at: [215, 150], time: 50 });
      const { position } = named.camera;
      input.camera.motion.advance(2000);
      expect(input.camera.motion.isMoving).toBe(false);
      return position.x - named.camera.position.x;
    };
    expect(await fling(false)).toBeGreaterThan(2);
    expect(await fling(true)).toBe(0);
  });

  test('keys turn and zoom, and Home goes back', async () => {
    const { input, named } = await orbiting();
    for (const key of ['ArrowRight', 'ArrowRight', '+']) press(input, key);
    settle(input);
    expect(named.camera.position.toArray()).toEqual(near([-0.85 * 3, 0, 0.85 * 6 * Math.cos(Math.PI / 6)]));
    expect([press(input, 'x'), press(input, 'Home')]).toEqual([false, true]);
    settle(input);
    expect(named.camera.position.toArray()).toEqual(near([0, 0, 6]));
  });

  test('a control with the focus keeps the keys from the camera, and a 3D element does not', async () => {
    const { input, named } = await orbiting(undefined, '<TextBox x:Name="box" Height="20" />');
    const taken = [named.box, named.pane].map((element) => (input.focus(element), press(input, 'f')));
    expect(taken).toEqual([false, true]);
  });

  test("a studio turns about its model's up axis, even from straight above", () => {
    const mesh = new MeshBuilder().addBox({ size: [1, 2, 3] }).toMesh();
    const input = new SceneInput(mesh, { ...SIZE, controls: true, up: 'z', view: 'top' });
    drag(input, [
      [200, 150],
      [230, 150],
      [230, 50],
    ]);
    expect(input.root.camera.upDirection.toArray()).toEqual(near([0, 0, 1]));
  });
});

describe.each(CAMERAS)('the %s camera', (_, camera) => {
  const POINT = [0.5, 0.25, 0];

  test('the wheel zooms towards the point under the pointer', async () => {
    const { input, seenAt } = await orbiting(camera);
    const [at, span] = [seenAt(POINT), () => seenAt([1, 0, 0])[0] - seenAt([0, 0, 0])[0]];
    const before = span();
    input.wheel({ at, delta: 240 });
    settle(input);
    expect(seenAt(POINT)).toEqual(near(at));
    expect(before / span()).toBeCloseTo(0.85 ** 2);
  });

  test('a pan keeps the point that was taken under the pointer', async () => {
    const { input, seenAt } = await orbiting(camera);
    drag(input, [
      [200, 150],
      [230, 170],
    ]);
    drag(input, [seenAt(POINT), [40, 200]], { button: 'Right' });
    expect(seenAt(POINT)).toEqual(near([40, 200]));
  });

  test('a pinch keeps what is under each finger', async () => {
    const { input, seenAt } = await orbiting(camera);
    const points = [
      [-0.5, 0, 0],
      [0.5, 0, 0],
    ];
    for (const [touchId, point] of points.entries()) input.pointerDown({ at: seenAt(point), touchId });
    for (const [touchId, x] of [50, 300].entries()) input.pointerMove({ at: [x, 150], touchId });
    expect(points.flatMap(seenAt)).toEqual(near([50, 150, 300, 150]));
  });

  test('a double click fits the scene', async () => {
    const { input, seenAt } = await orbiting(camera);
    for (const time of [0, 100]) input.click([10, 10], { time });
    settle(input);
    expect(
      [
        [0, 1, 0],
        [0, -1, 0],
      ].flatMap(seenAt),
    ).toEqual(near([200, 24, 200, 276]));
  });

  test('at the end of the zoom the wheel is left to the page', async () => {
    const { input } = await orbiting(camera);
    const turn = () => input.wheel({ at: [200, 150], delta: -12000 });
    expect(turn()).toBe(true);
    settle(input);
    expect(turn()).toBe(false);
  });
});

describe('viewports with gestures of their own', () => {
  const helix = (attributes = '') =>
    windowWith(`<h:HelixViewport3D x:Name="view" ${attributes}><h:CubeVisual3D />
      <h:HelixViewport3D.Camera><PerspectiveCamera x:Name="camera" Position="6 0 0" LookDirection="-6 0 0" UpDirection="0 0 1" />
      </h:HelixViewport3D.Camera></h:HelixViewport3D>`);
  const lookOf = ({ camera }) => camera.lookDirection.normalize().toArray();

  test("Helix's turns by the right button, and with Shift pans and with Ctrl zooms", async () => {
    const { input, named } = await helix();
    drag(input, QUARTER_RIGHT);
    expect(lookOf(named)).toEqual(near([-1, 0, 0]));
    drag(input, QUARTER_RIGHT, { button: 'Right' });
    expect(lookOf(named)).toEqual(near([0, 1, 0]));
    drag(input, QUARTER_RIGHT, { button: 'Right', shiftKey: true, time: 3000 });
    expect(named.camera.position.x).toBeLessThan(-1);
    drag(
      input,
      [
        [200, 150],
        [200, 50],
      ],
      { button: 'Right', ctrlKey: true, time: 6000 },
    );
    expect(named.camera.lookDirection.length).toBeLessThan(4);
  });

  test('its gestures can be changed and turned off', async () => {
    const { input, named } = await helix('RotateGesture="Control + LeftClick" IsZoomEnabled="False"');
    drag(input, QUARTER_RIGHT, { ctrlKey: true });
    expect(lookOf(named)).toEqual(near([0, 1, 0]));
    expect(input.wheel({ at: [200, 150], delta: 120 })).toBe(false);
  });

  test('a click on the view cube or on an axis looks from that side', async () => {
    const { input, named } = await helix('ShowCoordinateSystem="True"');
    // The tip of the Y axis, which points to the right.
    input.click([50 + 40, 250]);
    settle(input);
    expect(lookOf(named)).toEqual(near([0, -1, 0]));
    drag(
      input,
      [
        [200, 100],
        [200, 170],
      ],
      { button: 'Right' },
    );
    input.click([350, 245]);
    settle(input);
    expect(named.camera.position.toArray()).toEqual(near([0, 0, 6]));
  });

  test("3DTools's trackball turns right over, about the origin", async () => {
    const { input, named } = await windowWith(
      `<t:TrackballDecorator>${viewport(pane('pane', 1))}</t:TrackballDecorator>`,
    );
    drag(input, [
      [200, 50],
      [200, 250],
    ]);
    expect(named.camera.position.toArray()).toEqual(near([0, 0, -6]));
    expect(Vector3D.angleBetween(named.camera.upDirection, [0, -1, 0])).toBeCloseTo(0);
  });
});
