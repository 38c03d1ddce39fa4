import * as v from 'viewport3d';
import { check, parse, render, renderFrames } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { differences } from '../support/compare.js';
import { pixelAt, viewportOf, whiteLight } from '../support/scenes.js';

const SIZE = { width: 300, height: 200 };
const TEXT = 'Counterbore Ø12';
const ink = { text: TEXT, foreground: 'Red', materialType: 'Unlit' };
const camera = () => new v.OrthographicCamera([0, 0, 10], [0, 0, -1], [0, 1, 0], 3);
const pictureOf = (visuals, options) =>
  render(viewportOf([whiteLight(), ...visuals], camera()), { ...SIZE, ...options });

/** The pixels that red letters cover, over any grey. */
function redness({ data }) {
  let sum = 0;
  for (let at = 0; at < data.length; at += 4) sum += Math.max(0, data[at] - data[at + 1] - 8) / 255;
  return sum;
}
const expectWhole = (picture, whole) => expect(redness(picture) / whole).toBeCloseTo(1, 1.7);
const wholeInk = async () => redness(await pictureOf([new v.BillboardTextVisual3D(ink)]));
const cube = (options) => new v.CubeVisual3D({ material: new v.DiffuseMaterial('Gray'), ...options });

const xaml = (namespace, content) =>
  parse(`<Viewport3D xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation" xmlns:h="${namespace}">
    <Viewport3D.Camera><OrthographicCamera Position="0,0,10" Width="3" /></Viewport3D.Camera>
    <ModelVisual3D><ModelVisual3D.Content><AmbientLight /></ModelVisual3D.Content></ModelVisual3D>
    ${content}</Viewport3D>`);
const rulesOf = async (scene) => (await check(scene, SIZE)).map(({ rule }) => rule);

describe('a fit makes room for billboards', () => {
  const labelled = (label) => new v.ModelVisual3D({ children: [cube(), label] });
  const single = (options) =>
    new v.BillboardTextVisual3D({ ...ink, position: [0.7, 0.7, 0], horizontalAlignment: 'Left', ...options });
  const group = () =>
    new v.BillboardTextGroupVisual3D({
      foreground: 'Red',
      background: 'White',
      offset: [-30, -20],
      pinBrush: null,
      items: [
        new v.BillboardTextItem({ text: TEXT, position: [-0.7, 0.7, 0], horizontalAlignment: 'Right' }),
      ],
    });

  test.each([
    ['in perspective', single, {}],
    ['in an orthographic view', single, { orthographic: true, view: 'front' }],
    ['with no margin', single, { margin: 0, width: 180 }],
    ['of a group, with an offset', group, { view: 'front', width: 200 }],
    ['far from the model', () => single({ position: [9, -4, 6] }), {}],
    ['under a transform', () => single({ transform: new v.TranslateTransform3D(3, 0, 0) }), {}],
    ['when the model is repainted', single, { color: 'Gray' }],
  ])('%s', async (_, label, options) => {
    expectWhole(await render(labelled(label()), { ...SIZE, shadow: false, ...options }), await wholeInk());
  });

  test.each([false, true])(
    'with ZoomExtents (orthographic: %s), except in the namespace of Helix',
    async (isOrthographic) => {
      const inkIn = async (namespace) => {
        const camera = `<${isOrthographic ? 'Orthographic' : 'Perspective'}Camera Position="0,-9,4" LookDirection="0,9,-4" UpDirection="0,0,1" />`;
        const scene =
          await parse(`<h:HelixViewport3D xmlns="http://schemas.microsoft.com/winfx/2006/xaml/presentation"
        xmlns:h="${namespace}" ZoomExtentsWhenLoaded="True" ShowViewCube="False">
        <h:HelixViewport3D.Camera>${camera}</h:HelixViewport3D.Camera>
        <ModelVisual3D><ModelVisual3D.Content><AmbientLight /></ModelVisual3D.Content></ModelVisual3D>
        <h:BoxVisual3D Length="6" Width="1" Height="1" Fill="Gray" />
        <h:BillboardTextVisual3D Text="${TEXT}" Foreground="Red" Position="3.5,-1,0" HorizontalAlignment="Left" />
      </h:HelixViewport3D>`);
        return render(scene, SIZE);
      };
      expectWhole(await inkIn('urn:viewport3d'), await wholeInk());
      expect(redness(await inkIn('http://helix-toolkit.org/wpf'))).toBeLessThan(0.8 * (await wholeInk()));
    },
  );

  test('the label and the model just fill the view', async () => {
    const { data, width } = await render(labelled(single()), { size: '200x400', view: 'front', margin: 0.1 });
    const columns = [...data.keys()]
      .filter((at) => data[at] < 200)
      .map((at) => (at >> 2) % width)
      .sort((a, b) => a - b);
    expect([columns[0], columns.at(-1)]).toEqual([expect.closeTo(20, -0.7), expect.closeTo(179, -0.7)]);
  });

  test('a label that is wider than the picture does not shrink the model', async () => {
    const [plain, wide] = ['x', 'x'.repeat(200)].map((text) => {
      const fitted = new v.PerspectiveCamera();
      v.fitCamera(fitted, [labelled(single({ text, position: [0, 0, 0] }))], { aspectRatio: 1, width: 200 });
      return fitted.position.z;
    });
    expect(wide).toBeCloseTo(plain, 2);
  });

  test.each([false, true])('at every angle of a turntable (orthographic: %s)', async (orthographic) => {
    const whole = await wholeInk();
    const model = labelled(single({ position: [1.5, 1.5, 0] }));
    const options = { ...SIZE, orthographic, shadow: false, turntable: true, duration: 1, fps: 8 };
    let count = 0;
    for await (const picture of renderFrames(model, options)) {
      expectWhole(picture, whole);
      count++;
    }
    expect(count).toBe(8);
  });
});

describe('labels do not erase what is behind them', () => {
  const BLANK = `Text="${'&#160;'.repeat(40)}" FontSize="30" Position="0,0,2"`;
  const BEHIND = `<h:BillboardTextVisual3D Text="${TEXT}" Foreground="Red" />`;

  test.each([
    `<h:BillboardTextVisual3D ${BLANK} />`,
    `<h:TextVisual3D ${BLANK} UpDirection="0,1,0" />`,
    `<h:TextVisual3D ${BLANK} UpDirection="0,1,0" Foreground="{h:LinearGradientBrush Red, Blue}" />`,
  ])('except in the namespace of Helix, which check explains: %#', async (inFront) => {
    expectWhole(await render(await xaml('urn:viewport3d', inFront + BEHIND), SIZE), await wholeInk());
    const helix = await xaml('http://helix-toolkit.org/wpf', inFront + BEHIND);
    expect(redness(await render(helix, SIZE))).toBe(0);
    expect(await rulesOf(helix)).toContain('transparent-hides');
  });

  test('glass that is drawn first only tints a label inside it', async () => {
    const glass = cube({ sideLength: 2, material: new v.DiffuseMaterial('#80FFFFFF'), backMaterial: null });
    expectWhole(await pictureOf([glass, new v.BillboardTextVisual3D(ink)]), 0.46 * (await wholeInk()));
  });

  test('a solid hides a label, and check says so, as it does of the edge', async () => {
    const scene = (content) => xaml('urn:viewport3d', BEHIND + content);
    expect(await rulesOf(await scene(''))).toEqual([]);
    const covered = await scene('<h:CubeVisual3D Center="0.5,0,1" />');
    expect(redness(await render(covered, SIZE))).toBeLessThan(0.6 * (await wholeInk()));
    expect(await rulesOf(covered)).toContain('label-covered');
    expect(await rulesOf(await scene(BEHIND.replace('/>', 'Position="1.4,0,0" />')))).toEqual(['label-cut']);
  });
});

describe('the atlas', () => {
  const style = { fontSize: 17, padding: '3,1.2,4.4,2', borderThickness: '1,2,3,1', borderBrush: 'Navy' };

  test.each(['AVATAR fit ', 'two\r\nlines\n', 'Ω → ∑ e\u0301'])(
    'a billboard looks like a TextBlock: %j',
    async (text) => {
      const label = new v.BillboardTextVisual3D({
        ...style,
        text,
        background: 'Wheat',
        position: [-1.5, 1, 0],
      });
      Object.assign(label, { horizontalAlignment: 'Left', verticalAlignment: 'Top' });
      const { fontSize, padding, ...frame } = style;
      const element = new v.Border({
        ...frame,
        background: 'Wheat',
        useLayoutRounding: true,
        horizontalAlignment: 'Left',
        verticalAlignment: 'Top',
        child: new v.TextBlock({ text, fontSize, padding }),
      });
      const pictures = [await pictureOf([label]), await render(element, SIZE)];
      // Each letter may lie up to an eighth of a pixel from its exact place.
      expect(differences(...pictures).reduce((a, b) => Math.max(a, b))).toBeLessThan(64);
    },
  );

  test('a label follows its text and its brush', async () => {
    const label = new v.BillboardTextVisual3D({ text: 'a', background: 'Blue', padding: 20 });
    const viewport = viewportOf([whiteLight(), label], camera());
    const at = async (x) => pixelAt(await render(viewport, SIZE), x, 80).slice(0, 3);
    expect([await at(150), await at(200)]).toEqual([
      [0, 0, 255],
      [255, 255, 255],
    ]);
    label.background.color = 'Lime';
    expect(await at(150)).toEqual([0, 255, 0]);
    label.text = TEXT;
    expect(await at(200)).toEqual([0, 255, 0]);
  });

  test('a picture of many labels does not depend on the pictures before it', async () => {
    const labels = () =>
      Array.from({ length: 300 }, (_, i) => {
        const position = [(i % 15) / 3 - 2.5, Math.floor(i / 15) / 6 - 1.6, (i % 7) / 2];
        return new v.TextVisual3D({ text: `No. ${i}`, position, height: 0.15, upDirection: [0, 1, 0] });
      });
    const [moved, fresh] = [9, 6].map((z) =>
      viewportOf(labels(), new v.PerspectiveCamera([0, 0, z], [0, 0, -1])),
    );
    await render(moved, SIZE);
    moved.camera.position = [0, 0, 6];
    const [first, second] = [await render(moved, SIZE), await render(fresh, SIZE)];
    expect([first.data.includes(0), Buffer.compare(first.data, second.data)]).toEqual([true, 0]);
  });

  test('a label that runs past the camera is drawn', async () => {
    const floor = new v.TextVisual3D({ text: 'H', background: 'Red', height: 40, upDirection: [0, 0, -1] });
    const viewport = viewportOf([whiteLight(), floor], new v.PerspectiveCamera([0, 1, -8], [0, -0.2, -1]));
    expect(pixelAt(await render(viewport, SIZE), 150, 190).slice(0, 3)).toEqual([255, 0, 0]);
  });

  test('flat text is hit where it stands', () => {
    const label = new v.TextVisual3D({ text: TEXT, position: [1, 2, 3], angle: 90 });
    const hitAt = (x, z) => v.nearestHit(label, new v.Ray3D([x, 0, z], [0, 1, 0]))?.pointHit.y;
    expect([hitAt(1, 5), hitAt(3, 3)]).toEqual([expect.closeTo(2), undefined]);
  });
});
