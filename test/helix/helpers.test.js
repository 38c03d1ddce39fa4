import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  AttachedProperties,
  BoxVisual3D,
  CameraHelper,
  CubeVisual3D,
  Dispatcher,
  Exporters,
  GeometryModel3D,
  HelixViewport3D,
  Materials,
  ModelImporter,
  ObservableCollection,
  OrthographicCamera,
  PerspectiveCamera,
  Point3D,
  Rect,
  Rect3D,
  RenderingEventListener,
  RenderingEventManager,
  TextCreator,
  TranslateTransform3D,
  Vector3D,
  Viewport3DHelper,
  Visual3DHelper,
  Window,
} from 'viewport3d';
import { loadImage, parse, render } from 'viewport3d/node';
import { afterAll, describe, expect, test } from 'vitest';
import { SIZE, windowWith } from '../input/support.js';
import { NAMESPACES } from '../support/markup.js';
import { helixWith, near } from './support.js';

describe('fitting', () => {
  // Real Helix gave this camera for a unit cube at 800 by 600.
  const HELIX_POSITION = [0.22225390910682874, 1.77803127285463, 2.222539091068287];

  test("zoomExtents gives real Helix's camera", () => {
    const view = new HelixViewport3D({ children: [new CubeVisual3D()] });
    view.layOut([800, 600]);
    view.zoomExtents();
    expect(view.camera.position.toArray()).toEqual(near(HELIX_POSITION, 9));
  });

  test('a call before the first layout fits at that layout, with no animation', () => {
    const view = new HelixViewport3D({ children: [new CubeVisual3D()] });
    view.zoomExtents(500);
    view.layOut([800, 600]);
    expect(view.camera.position.toArray()).toEqual(near(HELIX_POSITION, 9));
  });

  test("an orthographic camera keeps its distance, and spans the sphere's diameter on the shorter side", () => {
    const view = new HelixViewport3D({
      orthographic: true,
      zoomExtentsWhenLoaded: true,
      children: [new BoxVisual3D({ length: 2, width: 3, height: 6 })],
    });
    view.layOut([800, 400]);
    expect([view.camera.width, ...view.camera.position.toArray()]).toEqual(near([14, 2, 16, 20]));
    view.layOut([400, 800]);
    expect(view.camera.width).toBeCloseTo(7);
  });

  test("ZoomExtentsWhenLoaded fits what the window's Loaded handler adds", async () => {
    class Main extends Window {
      onLoaded() {
        this.view.children.add(new CubeVisual3D());
      }
    }
    const scene = await parse(
      `<Window ${NAMESPACES} xmlns:h="http://helix-toolkit.org/wpf" x:Class="Main" Loaded="onLoaded">
        <h:HelixViewport3D x:Name="view" ZoomExtentsWhenLoaded="True" /></Window>`,
      { code: { Main } },
    );
    await render(scene, SIZE);
    expect(scene.root.view.camera.position.toArray()).toEqual(near(HELIX_POSITION));
  });

  test('an empty scene leaves the camera, and a box can be given instead', () => {
    const view = new HelixViewport3D();
    view.layOut([800, 600]);
    view.zoomExtents();
    expect(view.camera.position.toArray()).toEqual([2, 16, 20]);
    view.zoomExtents(new Rect3D(-0.5, -0.5, -0.5, 1, 1, 1));
    expect(view.camera.position.toArray()).toEqual(near(HELIX_POSITION));
  });

  test("once the scene is shown, a move is animated on the scene's clock", async () => {
    const { scene, named } = await helixWith();
    await render(scene, SIZE);
    named.view.setView([0, 6, 0], [0, -6, 0], [0, 0, 1], 500);
    const xAt = (time) => (scene.seek(time), named.camera.position.x);
    expect([xAt(0), xAt(0.25) > 0 && xAt(0.25) < 6, xAt(0.6)]).toEqual([6, true, 0]);
    expect(() => named.view.setView([0, 6, 0], [0, -6, 0], [0, 0, 1], -1)).toThrow(/not an animation time/);
  });
});

describe('CameraHelper', () => {
  const camera = () => new PerspectiveCamera([6, 0, 0], [-6, 0, 0], [0, 0, 1], 90);

  test.each([
    [[0], [7, 2, 3]],
    [
      [2, 0],
      [3, 2, 3],
    ],
    [
      [new Vector3D(0, 0, -4), new Vector3D(0, 1, 0), 0],
      [1, 2, 7],
    ],
  ])('lookAt takes %j after the target', (args, position) => {
    const moved = camera();
    CameraHelper.lookAt(moved, new Point3D(1, 2, 3), ...args);
    expect(moved.position.toArray()).toEqual(near(position));
  });

  test('copyTo keeps the width at the target between the two kinds', () => {
    const [flat, back] = [new OrthographicCamera(), new PerspectiveCamera()];
    CameraHelper.copyTo(camera(), flat);
    CameraHelper.copyTo(flat, back);
    expect([flat.width, back.fieldOfView]).toEqual(near([12, 90]));
  });

  test('zoomExtents and fitView take a sphere', async () => {
    const { named } = await helixWith();
    const moved = camera();
    const distance = 2 / Math.tan((Math.PI / 4) * 0.75);
    CameraHelper.zoomExtents(moved, named.view, new Point3D(0, 1, 0), 2);
    expect(moved.position.toArray()).toEqual(near([distance, 1, 0]));
    CameraHelper.fitView(
      moved,
      named.view,
      new Point3D(0, 1, 0),
      2,
      new Vector3D(0, 1, 0),
      new Vector3D(0, 0, 1),
    );
    expect(moved.position.toArray()).toEqual(near([0, 1 - distance, 0]));
  });
});

describe('hits and projection', () => {
  const TWO =
    '<h:CubeVisual3D x:Name="front" Center="-0.5 0 0" /><h:CubeVisual3D x:Name="back" Center="-3 0 0" SideLength="0.5" />';

  test('findHits lists every surface, nearest first, in world space', async () => {
    const { named } = await helixWith(TWO, 'BorderThickness="10"');
    const hits = Viewport3DHelper.findHits(named.view.viewport, [201, 152]);
    expect(hits.map(({ visual }) => visual.name)).toEqual(['front', 'front', 'back', 'back']);
    expect([hits[0].distance, hits[0].position.x, hits[0].normal.x]).toEqual(near([6, 0, 1], 2));
    expect([named.view.findNearestVisual([201, 152]), named.view.findNearestPoint([20, 20])]).toEqual([
      named.front,
      null,
    ]);
  });

  test('points go to the viewport and back', async () => {
    const {
      named: { view },
    } = await helixWith();
    expect(Viewport3DHelper.point3DtoPoint2D(view, new Point3D(0, 1, 0.5)).toArray()).toEqual(
      near([300, 100]),
    );
    expect(Viewport3DHelper.unProject(view, [300, 100]).toArray()).toEqual(near([0, 1, 0.5]));
    expect(Viewport3DHelper.unProject(view, [300, 100], [3, 0, 0], [1, 0, 0]).toArray()).toEqual(
      near([3, 0.5, 0.25]),
    );
    expect(Viewport3DHelper.unProject(view, [200, 150], [0, 0, 1], [0, 0, 1])).toBeNull();
    const { pointNear, pointFar } = Viewport3DHelper.point2DtoPoint3D(view, [300, 100]);
    expect(Vector3D.angleBetween(pointFar.subtract(pointNear), [-6, 1, 0.5])).toBeCloseTo(0, 3);
  });

  test.each([
    ['Inside', [170, 120, 60, 60], ['back']],
    ['Touch', [195, 145, 2, 2], ['front', 'back']],
    ['Touch', [240, 100, 50, 50], ['front']],
    ['Touch', [260, 100, 50, 50], []],
  ])('%s the rectangle %j are %j', async (mode, sides, names) => {
    const { named } = await helixWith(`${TWO}<h:CubeVisual3D Center="9 0 0" />`);
    expect(
      Viewport3DHelper.findHits(named.view, new Rect(...sides), mode).map(({ visual }) => visual.name),
    ).toEqual(names);
  });

  test('a viewport that has no size says so', () => {
    expect(() => Viewport3DHelper.point3DtoPoint2D(new HelixViewport3D(), new Point3D())).toThrow(
      /no viewport with a size/,
    );
  });
});

describe('trees', () => {
  const NESTED = `<ModelVisual3D x:Name="outer" Transform="{h:Translate 0,0,5}" h:AttachedProperties.Name="lift">
    <h:CubeVisual3D x:Name="cube" Transform="{h:Translate 1,0,0}" /><h:BillboardTextVisual3D Position="50 0 0" Text="far" /></ModelVisual3D><h:SunLight />`;

  test('bounds, transforms and names', async () => {
    const { named } = await helixWith(NESTED);
    expect(Visual3DHelper.findBounds(named.view.children).toArray()).toEqual(near([0.5, -0.5, 4.5, 1, 1, 1]));
    expect(Visual3DHelper.findBounds(named.cube, new TranslateTransform3D(0, 2, 0)).toArray()).toEqual(
      near([0.5, 1.5, -0.5, 1, 1, 1]),
    );
    expect(Visual3DHelper.getTransform(named.cube).transform([0, 0, 0]).toArray()).toEqual([1, 0, 5]);
    expect([
      Visual3DHelper.getViewport3D(named.cube),
      Visual3DHelper.getViewport3D(new CubeVisual3D()),
    ]).toEqual([named.view, null]);
    expect([AttachedProperties.getName(named.outer), Viewport3DHelper.getLights(named.view).length]).toEqual([
      'lift',
      2,
    ]);
  });

  test('traverse gives the visual only to a function that asks for it', async () => {
    const { named } = await helixWith(NESTED);
    const seen = [];
    Visual3DHelper.traverse(named.cube, GeometryModel3D, (model, transform) =>
      seen.push(transform.transformBounds(model.geometry.bounds).x),
    );
    Visual3DHelper.traverse(named.cube, GeometryModel3D, (_model, visual, transform) =>
      seen.push(visual.name, transform.value.offsetX),
    );
    expect(seen).toEqual([0.5, 'cube', 1]);
  });

  test('a label of TextCreator is as wide as its letters are many', () => {
    const label = TextCreator.createTextLabelModel3D(
      'axis',
      'Black',
      true,
      0.5,
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    );
    expect([...label.bounds.toArray(), label.geometry.positions.count]).toEqual([1, -1, -0.25, 0, 2, 0.5, 8]);
  });
});

describe('HelixViewport3D', () => {
  test('ItemsSource adds and removes its visuals, and leaves the other children', async () => {
    const shapes = new ObservableCollection([new CubeVisual3D({ name: 'a' }), 'not a visual']);
    const { named } = await helixWith(undefined, 'ItemsSource="{Binding Shapes}"', {
      data: { Shapes: shapes },
    });
    shapes.add(new CubeVisual3D({ name: 'b' }));
    shapes.removeAt(0);
    expect(named.view.children.items.map(({ name }) => name).sort()).toEqual(['b', 'cube']);
  });

  test('CameraChanged lets two viewports follow each other', async () => {
    const { scene, named } = await windowWith(
      '<h:HelixViewport3D x:Name="a" CameraChanged="ab" /><h:HelixViewport3D x:Name="b" CameraChanged="ba" />',
    );
    scene.handlers = {
      ab: () => CameraHelper.copyTo(named.a.camera, named.b.camera),
      ba: () => CameraHelper.copyTo(named.b.camera, named.a.camera),
    };
    named.a.lookAt([1, 1, 1]);
    named.b.camera.fieldOfView = 30;
    expect([...named.b.camera.position.toArray(), named.a.camera.fieldOfView]).toEqual([3, 17, 21, 30]);
  });

  test('the captions tell of the camera, the triangles and the frame rate', async () => {
    const { scene, named } = await helixWith(
      undefined,
      'ShowCameraInfo="True" ShowFieldOfView="True" ShowTriangleCountInfo="True" ShowFrameRate="True"',
    );
    const size = { width: 200, height: 150 };
    const first = await render(scene, size);
    named.camera.fieldOfView = 30;
    for (let frame = 1; frame <= 5; frame++) await render(scene, { ...size, time: frame / 10 });
    const { cameraInfo, fieldOfViewText, triangleCountInfo, frameRateText } = named.view;
    expect([fieldOfViewText, triangleCountInfo, frameRateText]).toEqual([
      'FoV ∠30°',
      'Triangles: 12',
      '10 FPS',
    ]);
    expect(cameraInfo).toContain('Position:\t\t6.000,0.000,0.000');
    // The unlit cube is black, so the corner above it shows whether the captions were drawn.
    expect(first.data.subarray(0, 4 * 200 * 30).some((byte) => byte < 100)).toBe(true);
  });

  test('the cursor properties follow the mouse', async () => {
    const {
      input,
      named: { view },
    } = await helixWith(undefined, 'CalculateCursorPosition="True" Background="White"');
    input.pointerMove({ at: [300, 250] });
    expect([view.cursorOnElementPosition, view.currentPosition.toArray()]).toEqual([null, near([0, 1, -1])]);
    input.pointerMove({ at: [200, 150] });
    expect(view.currentPosition.toArray()).toEqual(near([0.5, 0, 0]));
  });

  test("a RenderingEventListener runs on the scene's clock until it is removed", async () => {
    const { scene } = await helixWith();
    const counter = {
      frames: 0,
      count() {
        this.frames++;
      },
    };
    const listener = new RenderingEventListener(counter.count, counter);
    Dispatcher.of(scene.root);
    RenderingEventManager.addListener(listener);
    scene.seek(0.5);
    RenderingEventManager.removeListener(listener);
    scene.seek(1);
    expect(counter.frames).toBe(31);
  });
});

describe('files', () => {
  const folder = mkdtempSync(join(tmpdir(), 'helix-files-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  test('an exported model comes back through ModelImporter, in the default material', async () => {
    const { named } = await helixWith();
    const file = join(folder, 'cube.stl');
    await Exporters.create(file).export(named.view);
    const model = await new ModelImporter({ defaultMaterial: Materials.red }).load(file, null, true);
    expect([...model.bounds.toArray(), model.isFrozen]).toEqual([-0.5, -0.5, -0.5, 1, 1, 1, true]);
    expect(model.children.get(0).material).toBe(Materials.red);
  });

  test("a picture has twice the viewport's size, and no captions", async () => {
    const { named } = await helixWith(undefined, 'Title="Title" Background="Yellow"');
    await named.view.export(join(folder, 'view.png'));
    const { width, height, data } = (await loadImage(readFileSync(join(folder, 'view.png')))).bitmap;
    expect([width, height, data[4 * (300 * 800 + 400)]]).toEqual([800, 600, 0]);
    expect(data.subarray(0, 4 * 800 * 60).every((byte, i) => byte === (i % 4 === 2 ? 0 : 255))).toBe(true);
  });

  test("another renderer's format is refused by name", async () => {
    const { named } = await helixWith();
    await expect(named.view.export(join(folder, 'scene.pov'))).rejects.toThrow(/pov/);
  });
});
