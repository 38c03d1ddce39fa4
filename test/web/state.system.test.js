/* global view, viewport3d, events */
// Loading, data and errors, as pages and frameworks really use the element.
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { squareGlb } from '../formats/support.js';
import { untilShown } from '../support/browser.js';
import { pixelAt, readPicture } from '../support/pictures.js';
import { coloredScene, flatImage, NAMESPACES, slidingScene, squareScene } from '../support/workspace.js';
import { afterChange, BLUE, colorAt, eventOf, frames, messageIn, RED, tag, useBrowser } from './support.js';

const site = useBrowser();
const BOUND = squareScene({ brush: '<SolidColorBrush Color="{Binding color}"/>' });
const FOREVER = slidingScene.replace('To="1"', 'To="1" RepeatBehavior="Forever"');
const TRIANGLE_OBJ = `${'# A long licence.\n'.repeat(200)}v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n`;

const sending = (type, body) => (_, response) => response.setHeader('content-type', type).end(body);
const statusOf = (page) => page.evaluate(() => view.status);
const untilStatus = (page, status) => page.waitForFunction((status) => view.status === status, status);

beforeAll(async () => {
  site.files
    .set('/bound.xaml', BOUND)
    .set('/red.json', '{"color": "Red"}')
    .set('/square.glb', await squareGlb(() => {}));
});

test('a model with no telling name is known by its content', async () => {
  const stl = Buffer.alloc(134, 0);
  stl.write('<not xml>');
  stl.writeUInt32LE(1, 80);
  [0, 0, 0, 1, 0, 0, 0, 1, 0].forEach((number, i) => stl.writeFloatLE(number, 96 + 4 * i));
  const glb = Buffer.from(site.files.get('/square.glb'));
  site.files.set('/api/models/7', stl).set('/get.php', sending('text/html', TRIANGLE_OBJ));
  site.files.set('/api/scenes/1', sending('text/html', `<!--\nv 1 2 3 -->${squareScene()}`));
  const page = await site.open(
    `${tag()}<input type="file" onchange="view.src = window.URL.createObjectURL(this.files[0])">`,
  );
  await page.setInputFiles('input', { name: 'a.glb', mimeType: '', buffer: glb });
  await untilShown(page);
  expect(await page.evaluate(() => view.scene.model.format)).toBe('glb');
  const dataUrl = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;
  const urls = [
    '/api/models/7',
    '/get.php?id=2',
    dataUrl(glb),
    '/api/scenes/1',
    dataUrl(squareScene()),
    dataUrl('<Nope'),
  ];
  const formatOf = (url) =>
    viewport3d.load(url).then(
      ({ model }) => model?.format ?? 'xaml',
      ({ message }) => message,
    );
  const formats = [];
  for (const url of urls) formats.push(await page.evaluate(formatOf, url));
  expect(formats).toEqual([
    'stl',
    'obj',
    'glb',
    'xaml',
    'xaml',
    expect.stringMatching(/^data:application\/octet-stream,…:1:/),
  ]);
});

test("a server's fallback page is reported as a missing file", async () => {
  const page = await site.open(tag());
  for (const [attribute, path] of [
    ['src', '/gone.xaml'],
    ['src', '/gone.glb'],
    ['data', '/gone.json'],
  ]) {
    site.files.set(path, sending('text/html', '<!DOCTYPE html>\n<html><div id="app"></div>'));
    await page.evaluate(
      ([attribute, path]) => ((view.src = ''), view.setAttribute(attribute, path)),
      [attribute, path],
    );
    await expect.poll(() => messageIn(page), { timeout: 20_000 }).toContain(`${path}: it is not there`);
  }
});

test('an error in the data or in an attribute goes when it is corrected', async () => {
  const page = await site.open(tag('data="nope.json"', BOUND));
  await eventOf(page, 'load');
  expect([await statusOf(page), await messageIn(page)]).toEqual([
    'failed',
    expect.stringMatching(/nope\.json: 404/),
  ]);
  await afterChange(page, () => view.setAttribute('data', 'red.json'));
  expect([await statusOf(page), await messageIn(page), await colorAt(page)]).toEqual(['ready', '', RED]);
  await page.evaluate(() => (view.backend = 'vulkan'));
  expect((await eventOf(page, 'error', 2)).message).toMatch(/attribute backend.*cpu or gpu/);
  expect(await page.evaluate(() => ((view.backend = 'cpu'), [view.status, view.error]))).toEqual([
    'ready',
    null,
  ]);
});

test('slow data does not overwrite newer data', async () => {
  const asked = new Promise((resolve) => site.files.set('/slow.json', (_, response) => resolve(response)));
  const page = await site.open(tag('data="slow.json"', BOUND));
  const response = await asked;
  expect(await statusOf(page)).toBe('loading');
  await page.evaluate(() => (view.data = { color: 'Blue' }));
  response.end('{"color": "Red"}');
  await untilShown(page);
  expect([await colorAt(page), await page.evaluate(() => view.data)]).toEqual([BLUE, { color: 'Blue' }]);
});

test('in React, a data URL is fetched, scene={null} leaves src alone, and rendering again keeps the typing', async () => {
  const contents = `import { createElement } from 'react'; import { createRoot } from 'react-dom/client';
    const root = createRoot(document.querySelector('main'));
    window.show = (props) => root.render(createElement('viewport-3d', { id: 'view', style: { width: 80, height: 80 }, ...props }));`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    minify: true,
    write: false,
  });
  site.files.set('/app.js', outputFiles[0].text);
  site.files.set('/form.xaml', `<TextBox ${NAMESPACES} Text="{Binding name}" Tag="{Binding tick}"/>`);
  const page = await site.open('<main></main><script src="app.js"></script>');
  await page.evaluate(() => window.show({ src: 'bound.xaml', data: '/red.json', scene: null }));
  await untilShown(page);
  expect(await colorAt(page)).toEqual(RED);
  await page.evaluate(
    async (xaml) =>
      window.show({ src: 'bound.xaml', data: '/red.json', scene: await viewport3d.parse(xaml) }),
    squareScene(),
  );
  await expect.poll(() => colorAt(page), { timeout: 20_000 }).toEqual(BLUE);
  await page.evaluate(() => window.show({ src: 'bound.xaml', data: '/red.json', scene: null }));
  await expect.poll(() => colorAt(page), { timeout: 20_000 }).toEqual(RED);

  await page.evaluate(() => window.show({ src: 'form.xaml', data: { name: 'A', tick: 1 } }));
  await page.getByRole('textbox').press('End');
  await page.keyboard.type('da');
  await page.evaluate(() => window.show({ src: 'form.xaml', data: { name: 'A', tick: 2 } }));
  await page.waitForFunction(() => view.scene.root.tag === 2);
  await page.keyboard.type('m\n');
  expect(await page.evaluate(() => view.data.name)).toBe('Adam');
});

test('an element that is removed and added again keeps its error, its pause and its camera', async () => {
  const page = await site.open(tag('src="square.glb" autoplay controls'));
  await untilShown(page);
  await page.evaluate(() => {
    view.pause();
    view.presenter.root.camera.position = [0, 0, 42];
    view.src = 'absent.glb';
  });
  await eventOf(page, 'error');
  const state = await page.evaluate(async () => {
    const element = view;
    element.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(element);
    await element.presenter.draw();
    return [element.paused, element.presenter.root.camera.position.z, element.presenter.canvas.width];
  });
  expect([...state, await messageIn(page)]).toEqual([
    true,
    42,
    80,
    expect.stringMatching(/absent\.glb: 404/),
  ]);
});

test('play() works before the element is attached, and one scene in two elements runs at its own speed', async () => {
  const page = await site.open();
  const { sceneSeconds, pageSeconds } = await page.evaluate(async (xaml) => {
    const scene = await viewport3d.parse(xaml);
    const start = performance.now();
    for (const width of [40, 60]) {
      const element = Object.assign(document.createElement('viewport-3d'), { scene });
      element.style.width = `${width}px`;
      element.play();
      document.body.append(element);
    }
    while (scene.time < 3) await new Promise(requestAnimationFrame);
    return { sceneSeconds: scene.time, pageSeconds: (performance.now() - start) / 1000 };
  }, FOREVER);
  // Load can only slow the scene down, so this holds on any machine.
  expect(sceneSeconds).toBeLessThanOrEqual(pageSeconds);
  await page.evaluate(() => document.querySelectorAll('viewport-3d').forEach((element) => element.pause()));
  await frames(page, 10);
  const draws = await page.evaluate(async () => {
    let count = 0;
    document.querySelector('viewport-3d').presenter.addEventListener('draw', () => count++);
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    return count;
  });
  expect(draws).toBe(0);
});

test('an element that has never been seen has a picture to print', async () => {
  const page = await site.open(`<div style="height:3000px"></div>${tag('', coloredScene('Red'))}`);
  await untilStatus(page, 'ready');
  const url = await page.evaluate(() => view.presenter.canvas.toDataURL());
  expect(pixelAt(await readPicture(Buffer.from(url.split(',')[1], 'base64')), 40, 40)).toEqual(RED);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test('a model that has been turned is not cropped when the element gets wider or narrower', async () => {
  const page = await site.open(tag('controls'));
  await page.evaluate(() => (view.scene = new viewport3d.MeshBuilder().addSphere().toMesh()));
  await untilShown(page);
  await page.getByRole('application').press('ArrowLeft');
  await frames(page, 5);
  for (const width of [240, 30, 80]) {
    // The next picture may still be one of the turn, at the old size, so this asks for one at the new size.
    await page.evaluate((width) => {
      view.style.width = `${width}px`;
      return view.presenter.draw();
    }, width);
    const poles = await page.evaluate(() =>
      [1, -1].map(
        (y) => viewport3d.project(view.presenter.root, [0, y, 0], { size: [view.clientWidth, 80] }).y,
      ),
    );
    expect(Math.min(...poles)).toBeGreaterThan(0);
    expect(Math.max(...poles)).toBeLessThan(80);
  }
});

test('a message advises the lenient attribute, which then shows the rest', async () => {
  const page = await site.open(tag('', squareScene({ extra: '<Gauge/>' })));
  expect((await eventOf(page, 'error')).message).toMatch(/use the lenient attribute or option\.$/);
  await page.evaluate(() => (view.lenient = true));
  await untilStatus(page, 'ready');
  expect(await colorAt(page)).toEqual(BLUE);
});

test('inline XAML may have a line break before its declaration, and lines keep their numbers', async () => {
  const declared = (xaml) => `\n  <?xml version="1.0"\n encoding="utf-8"?>\n${xaml}`;
  const page = await site.open(tag('', declared(squareScene())));
  await untilShown(page);
  await page.evaluate((xaml) => (view.firstChild.textContent = xaml), declared(`<Nope ${NAMESPACES}/>`));
  expect((await eventOf(page, 'error')).lineno).toBe(4);
  expect(await page.evaluate(() => events.filter(({ type }) => type === 'load').length)).toBe(1);
});

test('an image that new data names is fetched', async () => {
  for (const color of ['red', 'blue'])
    site.files.set(`/${color}.png`, await flatImage(color).png().toBuffer());
  const xaml = squareScene({ brush: '<ImageBrush ImageSource="{Binding image}"/>' });
  const page = await site.open(tag(`data='{"image": "red.png"}'`, xaml));
  await untilShown(page);
  await page.evaluate(() => (view.data = { image: 'blue.png' }));
  await expect.poll(() => colorAt(page), { timeout: 20_000 }).toEqual(BLUE);
});
