import { mkdirSync } from 'node:fs';
import { MeshBuilder } from 'viewport3d';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { screenshotOf, startBrowser, untilShown } from '../support/browser.js';
import { NAMESPACES } from '../support/markup.js';
import { onSurface, pane, surface, viewport } from './scenes.js';

// Every page here runs under a strict policy, so its styles and scripts are files.
const POLICY = "script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'";
const HEAD = '<link rel="stylesheet" href="/page.css"><script type="module" src="/page.js"></script>';
const STYLE = 'body{margin:0} viewport-3d{width:400px;height:300px} .tall{height:3000px} b{background:white}';
const SCRIPT = `
  import '/dist/browser/web.js';
  // Only on request, so that input has to fetch all that it needs.
  const core = () => import('/dist/browser/index.js');
  const element = document.querySelector('viewport-3d');
  Object.assign(window, { core, element, calls: [], violations: [], named: (name) => element.scene.findName(name) });
  element.handlers = { note: (event, sender) => calls.push(sender.name + ' ' + event.name) };
  addEventListener('securitypolicyviolation', ({ sample, blockedURI, lineNumber }) => {
    if (document.readyState === 'complete') violations.push([sample, blockedURI, lineNumber].join());
  });`;

let session;
let page;

beforeAll(async () => {
  session = await startBrowser({ headers: { 'content-security-policy': POLICY } });
  session.files.set('/page.css', STYLE).set('/page.js', SCRIPT);
  mkdirSync('test/output/input', { recursive: true });
});
afterEach(async () => {
  expect([...page.errors, ...(await page.evaluate(() => window.violations))]).toEqual([]);
});
afterAll(() => session.close());

/** Opens a page with that scene, and waits for `ready`, which input adds. */
async function show(
  content,
  { attributes = '', children = '', after = '', ready = '.view', ...options } = {},
) {
  session.files.set(
    '/scene.xaml',
    `<Grid ${NAMESPACES} xmlns:h="http://helix-toolkit.org/wpf">${content}</Grid>`,
  );
  const body = `<viewport-3d src="/scene.xaml" ${attributes}>${children}</viewport-3d>${after}`;
  page = await session.open(body, { head: HEAD, ...options });
  await untilShown(page);
  if (ready) await page.locator(ready).first().waitFor({ state: 'attached' });
}

const read = (name, property) =>
  page.evaluate(([name, property]) => window.named(name)[property], [name, property]);
const poll = (look) => expect.poll(look, { timeout: 20_000 });
const calls = () => page.evaluate(() => window.calls.splice(0));
const position = () =>
  page.evaluate(() =>
    window
      .named('camera')
      .position.toArray()
      .map((n) => Math.round(n) + 0),
  );
const distance = () => page.evaluate(() => window.named('camera').position.toVector3D().length);
const seenAt = (point) =>
  page.evaluate(
    async (at) =>
      (await window.core()).project(window.element.scene, at, { size: '400x300' }).toArray().slice(0, 2),
    point,
  );

/** The picture once it is up to date. It is also kept, to be looked at. */
async function picture(name) {
  await page.evaluate(() => window.element.presenter.draw());
  await page.locator('viewport-3d').screenshot({ path: `test/output/input/${name}.png` });
  return (await screenshotOf(page)).data;
}

const shareChanged = (before, after) =>
  before.filter((byte, i) => Math.abs(byte - after[i]) > 8).length / before.length;

async function drag(from, to, options) {
  await page.mouse.move(...from);
  await page.mouse.down(options);
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up(options);
}

/** Real touches. Each step lists where the fingers are. */
async function touch(...steps) {
  const client = await page.context().newCDPSession(page);
  for (const [i, fingers] of [...steps, []].entries()) {
    const type = i === 0 ? 'touchStart' : fingers.length ? 'touchMove' : 'touchEnd';
    await client.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
    });
  }
}

const STILL = { reducedMotion: 'reduce' };

describe('controls', () => {
  test('dragging a scroll bar turns a dodecahedron through a binding', async () => {
    const mesh = new MeshBuilder().addPolyhedron({ kind: 'dodecahedron' }).toMesh();
    const list = (collection) => collection.numbers.join(' ');
    await show(
      `<DockPanel Background="White">
        <ScrollBar x:Name="bar" DockPanel.Dock="Bottom" Orientation="Horizontal" Maximum="358" />
        <Viewport3D><Viewport3D.Camera><PerspectiveCamera Position="0 0 4" /></Viewport3D.Camera>
          <ModelVisual3D><ModelVisual3D.Content><DirectionalLight Direction="1 -1 -2" /></ModelVisual3D.Content></ModelVisual3D>
          <ModelVisual3D><ModelVisual3D.Content><GeometryModel3D>
            <GeometryModel3D.Geometry>
              <MeshGeometry3D Positions="${list(mesh.positions)}" TriangleIndices="${list(mesh.triangleIndices)}" />
            </GeometryModel3D.Geometry>
            <GeometryModel3D.Material><DiffuseMaterial Brush="Orange" /></GeometryModel3D.Material>
            <GeometryModel3D.Transform><RotateTransform3D><RotateTransform3D.Rotation>
              <AxisAngleRotation3D x:Name="spin" Axis="0 1 0" Angle="{Binding Value, ElementName=bar}" />
            </RotateTransform3D.Rotation></RotateTransform3D></GeometryModel3D.Transform>
          </GeometryModel3D></ModelVisual3D.Content></ModelVisual3D>
        </Viewport3D></DockPanel>`,
      { ready: 'input' },
    );
    const before = await picture('dodecahedron-before');
    // The thumb travels 358, and the drag ends outside the element.
    await drag([21, 292], [61, 400]);
    expect(await read('spin', 'angle')).toBeCloseTo(40);
    expect(shareChanged(before, await picture('dodecahedron-after'))).toBeGreaterThan(0.05);
    expect(Number(await page.getByRole('slider').inputValue())).toBeCloseTo(40);
  });

  test('a button on a turned surface is clicked, and a text box on it takes typing, pasting and an input method', async () => {
    await show(
      viewport(
        surface(`<Button x:Name="go" Click="note" Content="Go" FontSize="24" Canvas.Left="20" Canvas.Top="20" Width="160" Height="50" />
          <TextBox x:Name="box" FontSize="24" Canvas.Left="20" Canvas.Top="110" Width="160" Height="40" />`),
      ),
      { attributes: 'controls', ready: 'input' },
    );
    await page.mouse.click(...(await seenAt(onSurface(170, 45))));
    expect(await calls()).toEqual(['go Click']);
    const empty = await picture('surface-clicked');

    await page.mouse.click(...(await seenAt(onSurface(100, 130))));
    await page.keyboard.type('Helo');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.type('l');
    for (const key of ['Control+a', 'Control+c', 'End', 'Control+v']) await page.keyboard.press(key);
    expect(await read('box', 'text')).toBe('HelloHello');
    const client = await page.context().newCDPSession(page);
    await client.send('Input.imeSetComposition', { text: '´', selectionStart: 1, selectionEnd: 1 });
    await page.evaluate(() => window.element.presenter.draw());
    await client.send('Input.insertText', { text: 'é' });
    expect(await read('box', 'text')).toBe('HelloHelloé');

    await drag(await seenAt(onSurface(21, 130)), await seenAt(onSurface(80, 130)));
    expect(shareChanged(empty, await picture('surface-typed'))).toBeGreaterThan(0.002);
    await page.keyboard.type('<');
    expect([await read('box', 'text'), await position()]).toEqual(['<Helloé', [0, 0, 6]]);
  });

  test('a text box keeps its line ends, takes what its handler makes of the text, and a style follows the mouse', async () => {
    await show(
      `<StackPanel><TextBox x:Name="box" AcceptsReturn="True" TextChanged="tidy" Text="a&#13;&#10;b&#13;&#10;c" />
        <Border x:Name="patch" Height="200" Background="Red"><Border.Style><Style TargetType="Border"><Style.Triggers>
          <Trigger Property="IsMouseOver" Value="True"><Setter Property="Opacity" Value="0.5" /></Trigger>
        </Style.Triggers></Style></Border.Style></Border></StackPanel>`,
      { ready: 'textarea' },
    );
    await page.evaluate(() => {
      window.element.handlers = { tidy: (_, box) => (box.text = box.text.replace(/\d/, '')) };
    });
    await page.mouse.click(200, 25);
    await page.keyboard.type('x\ny1');
    expect(await read('box', 'text')).toBe('a\r\nbx\r\ny\r\nc');
    expect(await page.getByRole('textbox').inputValue()).toBe('a\nbx\ny\nc');
    await page.mouse.move(200, 150);
    expect(await read('patch', 'opacity')).toBe(0.5);
  });

  test('a finger drags an upright slider without scrolling the page, a tap opens a combo box, and removal frees it all', async () => {
    await show(
      `<Slider x:Name="slider" Orientation="Vertical" Height="211" HorizontalAlignment="Left" VerticalAlignment="Top" />
      <ComboBox Width="100" Height="24"><ComboBoxItem>Cube</ComboBoxItem></ComboBox>`,
      { ready: 'select', after: '<div class="tall"></div>', hasTouch: true },
    );
    await touch([[9, 205]], [[9, 180]], [[9, 150]], [[9, 105]]);
    await poll(() => read('slider', 'value')).toBeCloseTo(5);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.touchscreen.tap(200, 150);
    await page.locator('select:open').waitFor({ state: 'attached' });
    await page.keyboard.press('Escape');

    await page.evaluate(() => {
      window.slider = new WeakRef(window.named('slider'));
      window.element.removeAttribute('src');
      window.element.remove();
    });
    await poll(() => page.evaluate(() => (window.gc(), window.slider.deref() === undefined))).toBe(true);
  });

  test('every control has a role, a name and a value, and works by keyboard alone', async () => {
    await show(
      `<StackPanel Background="White">
        <Button x:Name="go" Click="note" Content="&lt;img src=x&gt;" />
        <CheckBox x:Name="box" Content="_Shiny" />
        <RadioButton Content="Day" IsChecked="True" /><RadioButton x:Name="night" Content="Night" />
        <Label Content="Size" /><Slider x:Name="size" Value="3" SmallChange="1" />
        <TextBox x:Name="title" AutomationProperties.Name="Title" Text="A" />
        <ComboBox x:Name="shape" SelectedIndex="0"><ComboBoxItem>Cube</ComboBoxItem><sys:String>Ball</sys:String></ComboBox>
        <ListBox x:Name="colour"><ListBoxItem>Red</ListBoxItem><ListBoxItem>Blue</ListBoxItem></ListBox>
        <Button Content="Off" IsEnabled="False" /><Button Content="Gone" Visibility="Collapsed" />
        <Expander Header="More"><TextBlock>Small <Bold>print</Bold></TextBlock></Expander>
      </StackPanel>`,
      { ready: 'button' },
    );
    for (const key of ['Enter', 'Space', 'ArrowDown', 'ArrowRight', 'End b', 'ArrowDown', 'End', 'Space'])
      for (const each of ['Tab', ...key.split(' ')]) await page.keyboard.press(each);
    await picture('keyboard');
    expect(await calls()).toEqual(['go Click']);
    const state = [
      ['box', 'isChecked'],
      ['night', 'isChecked'],
      ['size', 'value'],
      ['title', 'text'],
      ['shape', 'text'],
      ['colour', 'selectedIndex'],
    ];
    expect(await Promise.all(state.map((pair) => read(...pair)))).toEqual([true, true, 4, 'Ab', 'Ball', 1]);
    await poll(async () => (await page.locator('.controls').ariaSnapshot()).split('\n')).toEqual([
      '- button "<img src=x>"',
      '- checkbox "Shiny" [checked]',
      '- radio "Day"',
      '- radio "Night" [checked]',
      '- text: Size',
      '- slider "Size": "4"',
      '- textbox "Title": Ab',
      '- combobox "shape":',
      '  - option "Cube"',
      '  - option "Ball" [selected]',
      '- listbox "colour":',
      '  - option "Red"',
      '  - option "Blue" [selected]',
      '- button "Off" [disabled]',
      '- button "More" [expanded]',
      '- text: Small print',
    ]);

    // A screen reader acts on the DOM's controls directly.
    await page.getByRole('checkbox').dispatchEvent('click');
    await page.getByRole('combobox').selectOption('Cube', { force: true });
    expect([await read('box', 'isChecked'), await read('shape', 'text')]).toEqual([false, 'Cube']);
  });
});

describe('the camera', () => {
  const scene = viewport(pane('pane', 0));

  test('events reach the right object through transparent ones after the camera has gone round', async () => {
    const panes = [
      pane('north', -0.5, 'MouseLeftButtonUp="note"', 'Blue'),
      pane('south', 0.5, 'MouseLeftButtonUp="note"', '#80FF0000'),
      ...[-1, 1].map((z, i) =>
        pane(`glass${i}`, z, 'MouseLeftButtonUp="note" IsHitTestVisible="False"', '#3000FF00'),
      ),
    ];
    await show(viewport(panes.join('')), { attributes: 'controls', ...STILL });
    await page.mouse.click(200, 150);
    expect(await calls()).toEqual(['south MouseLeftButtonUp']);
    await drag([100, 150], [330, 150]);
    expect([await calls(), await position()]).toEqual([[], [3, 0, -5]]);
    await picture('gone-round');
    await page.mouse.click(200, 150);
    // Past the edge of the blue pane, the red one shows through the glass.
    await page.mouse.click(...(await seenAt([0.95, 0, 0.5])));
    expect(await calls()).toEqual(['north MouseLeftButtonUp', 'south MouseLeftButtonUp']);
  });

  test('the wheel scrolls the page until the view is clicked; then it zooms, and comes to rest', async () => {
    await show(scene, { attributes: 'controls', after: '<div class="tall"></div>' });
    await page.mouse.move(200, 150);
    await page.mouse.wheel(0, 40);
    await poll(() => page.evaluate(() => scrollY)).toBe(40);
    expect(await distance()).toBe(6);
    await page.mouse.click(200, 110);
    await page.mouse.wheel(0, -100);
    await poll(distance).toBeCloseTo(5.1, 6);
    const busy = await page.evaluate(async () => {
      const wait = () => new Promise((resolve) => setTimeout(resolve, 400));
      await window.element.presenter.draw().then(wait);
      let count = 0;
      const pause = wait();
      for (const name of ['requestAnimationFrame', 'setTimeout']) window[name] = () => count++;
      await pause;
      return count;
    });
    expect([busy, await page.evaluate(() => scrollY)]).toEqual([0, 40]);
  });

  test('a swipe across turns, a pinch zooms, and a swipe upwards scrolls the page', async () => {
    await show(scene, {
      attributes: 'controls',
      after: '<div class="tall"></div>',
      hasTouch: true,
      ...STILL,
    });
    await touch(
      [
        [150, 150],
        [250, 150],
      ],
      [
        [125, 150],
        [275, 150],
      ],
      [
        [100, 150],
        [300, 150],
      ],
    );
    await poll(position).toEqual([0, 0, 3]);
    await touch([[100, 150]], [[150, 150]], [[200, 150]]);
    await poll(position).toEqual([-3, 0, 0]);
    await touch([[200, 280]], [[200, 250]], [[200, 200]], [[200, 100]]);
    await poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect(await position()).toEqual([-3, 0, 0]);
  });

  test('the keys turn a studio', async () => {
    await show(scene, { attributes: 'controls', ...STILL });
    await page.evaluate(async () => {
      window.element.scene = new (await window.core()).MeshBuilder().addBox({ size: [1, 2, 3] }).toMesh();
      await new Promise((resolve) => window.element.addEventListener('load', resolve));
    });
    const before = await picture('studio-before');
    for (const key of ['Tab', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
    expect(shareChanged(before, await picture('studio-after'))).toBeGreaterThan(0.05);
  });

  test('without reduced motion, a key glides', async () => {
    await show(scene, { attributes: 'controls' });
    await page.keyboard.press('Tab');
    const atOnce = await page.locator('.view').evaluate((view) => {
      view.dispatchEvent(new KeyboardEvent('keydown', { key: '-' }));
      return window.named('camera').position.z;
    });
    expect(atOnce).toBe(6);
    await poll(distance).toBeCloseTo(6 / 0.85, 6);
  });

  test("Helix's viewport has its gestures and its view cube without being asked", async () => {
    await show(
      '<h:HelixViewport3D x:Name="view" ShowCoordinateSystem="True" ZoomExtentsWhenLoaded="True"><h:DefaultLights /><h:CubeVisual3D /></h:HelixViewport3D>',
      STILL,
    );
    const look = () =>
      page.evaluate(() =>
        window
          .named('view')
          .camera.lookDirection.normalize()
          .toArray()
          .map((n) => Math.round(n * 100) + 0),
      );
    await drag([200, 150], [200, 100], { button: 'right' });
    await picture('helix');
    await page.mouse.click(350, 250);
    expect(await look()).toEqual([0, -100, 0]);
  });
});

test('labels follow their points, and are marked when occluded and hidden when behind the camera', async () => {
  const children = `<b id="front" data-position="1 1 0">Corner</b><b id="back" data-position="0 0 -1">Back</b>
    <b id="behind" data-position="0 0 9">Behind</b><b id="own" data-anchor="pane" data-position="-1 0 0" data-normal="0 0 1">Edge</b>`;
  await show(viewport(pane('pane', 0)), { children });
  const states = () => page.locator('b').evaluateAll((labels) => labels.map(({ dataset }) => dataset.state));
  const middleOf = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2].map((n) => expect.closeTo(n, 0));
  };
  expect(await states()).toEqual(['visible', 'occluded', 'hidden', 'visible']);
  expect(await seenAt([1, 1, 0])).toEqual(await middleOf('#front'));
  expect(await page.locator('#behind').isVisible()).toBe(false);
  await picture('labels');

  await page.evaluate(async () => {
    Object.assign(window.named('camera'), { position: [0, 0, -6], lookDirection: [0, 0, 1] });
    window.named('pane').transform = new (await window.core()).TranslateTransform3D(0.5, 0, 0);
  });
  await poll(states).toEqual(['visible', 'visible', 'occluded', 'occluded']);
  expect(await seenAt([-0.5, 0, 0])).toEqual(await middleOf('#own'));

  const message = await page.evaluate(() => {
    document.querySelector('#front').dataset.position = '1 oops';
    return new Promise((resolve) =>
      window.element.addEventListener('error', (event) => resolve(event.message)),
    );
  });
  expect([message, (await states())[0]]).toEqual([
    expect.stringContaining('a label cannot be pinned'),
    'hidden',
  ]);
});

test('a still scene fetches no code for input, until a handler is added', async () => {
  await show(viewport(''), { ready: null });
  const before = session.requests.length;
  await page.mouse.move(200, 150);
  await page.mouse.move(600, 150);
  expect([session.requests.slice(before), await page.locator('.view').count()]).toEqual([[], 0]);
  await page.evaluate(async () => {
    const { addHandler } = await window.core();
    Object.assign(window.element.scene.root, { name: 'root', background: 'White' });
    addHandler(window.element.scene.root, 'MouseDown', window.element.handlers.note);
  });
  await page.mouse.move(200, 150);
  await page.locator('.view').click();
  expect(await calls()).toEqual(['root MouseDown']);
});
