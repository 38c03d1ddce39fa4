/* global view, viewport3d */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MeshBuilder } from 'viewport3d';
import 'viewport3d/node';
import { MODULES, screenshotOf, SCRIPT_TAG, untilShown } from '../support/browser.js';
import { pixelAt, readPicture } from '../support/pictures.js';
import { coloredScene, NAMESPACES, slidingScene, squareScene } from '../support/workspace.js';
import { afterChange, BLUE, colorAt, eventOf, frames, RED, tag, useBrowser, WHITE } from './support.js';

const site = useBrowser();

async function show(xaml, attributes, options) {
  const page = await site.open(tag(attributes, xaml), options);
  await untilShown(page);
  return page;
}

/** How many frames the page asks for while nothing is done to it. */
async function framesAskedFor(page) {
  await frames(page);
  return page.evaluate(async () => {
    const request = requestAnimationFrame;
    let asked = 0;
    window.requestAnimationFrame = (callback) => (asked++, request(callback));
    for (let frame = 0; frame < 6; frame++) await new Promise(request);
    window.requestAnimationFrame = request;
    return asked;
  });
}

test('one script tag and one element show a file, with progress, and load once it is on screen', async () => {
  const xaml = coloredScene('Red');
  site.files.set('/red.xaml', xaml);
  const page = await site.open(
    tag('src="red.xaml" alt="A red square" onload="window.widthAtLoad = this.presenter.canvas.width"'),
    { head: SCRIPT_TAG },
  );
  await eventOf(page, 'load');
  expect(await page.evaluate(() => window.widthAtLoad)).toBe(80);
  expect(await colorAt(page)).toEqual(RED);
  expect(await eventOf(page, 'progress')).toMatchObject({ loaded: xaml.length, total: xaml.length });
  expect(await page.getByRole('img', { name: 'A red square' }).count()).toBe(1);
  expect(await page.evaluate(() => view.presenter.backend)).toBe('cpu');
  expect(page.errors).toEqual([]);
});

test('a plain 3D scene fetches no 2D code, and a gradient then fetches what it needs', async () => {
  site.requests.length = 0;
  const page = await site.open(tag('', squareScene()), { head: SCRIPT_TAG });
  await untilShown(page);
  expect(site.requests.splice(0).filter((path) => /font/.test(path))).toEqual([]);
  const brush =
    '<LinearGradientBrush><GradientStop Color="Red"/><GradientStop Color="Red" Offset="1"/></LinearGradientBrush>';
  await page.evaluate((xaml) => (view.firstChild.textContent = xaml), squareScene({ brush }));
  await eventOf(page, 'load', 2);
  expect(await colorAt(page)).toEqual(RED);
  expect(site.requests.filter((path) => path.endsWith('.js'))).not.toEqual([]);
});

test("without an import map, both entry points share their classes, and changes to a scene's objects show", async () => {
  const page = await show(squareScene(), '', { head: SCRIPT_TAG });
  await afterChange(
    page,
    `import('/dist/browser/index.js').then(({ SolidColorBrush }) => { view.scene.findName('paint', SolidColorBrush).color = 'Red' })`,
  );
  expect(await colorAt(page)).toEqual(RED);
});

test('a model given to `scene` before the element is defined is shown in a studio', async () => {
  const head = `${MODULES.split('<script type="module">')[0]}<script type="module">
    import { DiffuseMaterial, GeometryModel3D, MeshBuilder } from 'viewport3d';
    view.scene = window.model = new GeometryModel3D(new MeshBuilder().addSphere().toMesh(), new DiffuseMaterial('Red'));
    import('viewport3d/web');</script>`;
  const page = await site.open(tag(), { head });
  await eventOf(page, 'load');
  expect((await colorAt(page)).map(Boolean)).toEqual([true, false, false, true]);
  await afterChange(page, () => (window.model.material.brush = 'Blue'));
  expect((await colorAt(page)).map(Boolean)).toEqual([false, false, true, true]);
});

test('it follows its CSS size and the density of the screen', async () => {
  const page = await show(squareScene(), '', { deviceScaleFactor: 2 });
  const size = () => page.evaluate(() => [view.presenter.canvas.width, view.presenter.canvas.height]);
  expect(await size()).toEqual([160, 160]);
  await afterChange(page, () => (view.style.width = '120px'));
  expect(await size()).toEqual([240, 160]);
  const picture = await screenshotOf(page);
  expect([59, 60].map((x) => pixelAt(picture, x, 80))).toEqual([WHITE, BLUE]);
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setDeviceMetricsOverride', {
    width: 700,
    height: 600,
    deviceScaleFactor: 3,
    mobile: false,
  });
  await expect.poll(size).toEqual([360, 240]);
});

test('toBlob gives the scene as it is at the call, even off screen', async () => {
  const page = await site.open(`<div style="height:3000px"></div>${tag('', squareScene())}`);
  const bytes = await page.evaluate(async () => {
    await view.toBlob();
    view.scene.set('paint.Color', 'Red');
    return [...new Uint8Array(await (await view.toBlob()).arrayBuffer())];
  });
  const picture = await readPicture(Buffer.from(bytes));
  expect([pixelAt(picture, 40, 40), pixelAt(picture, 5, 5)]).toEqual([RED, [0, 0, 0, 0]]);
});

test('the spellings of a preview fetch the code that knows them', async () => {
  const scene = squareScene().replace(/<(\w+Camera) /, '<$1 LookAtPoint="0,0,0" ');
  expect(scene).toContain('LookAtPoint');
  expect(await colorAt(await show(scene, '', { head: SCRIPT_TAG }))).toEqual(BLUE);
});

test('toBlob waits for the studio of a mesh that was given just before', async () => {
  const page = await site.open(tag());
  const size = await page.evaluate(async () => {
    view.scene = new viewport3d.MeshBuilder().addSphere().toMesh();
    return (await view.toBlob()).size;
  });
  expect(size).toBeGreaterThan(1000);
});

test('the renderer is fetched while the scene is still on its way', async () => {
  const kernelAskedFor = new Promise((resolve) =>
    site.files.set('/dist/kernel.wasm', (_, response) =>
      resolve(response.end(readFileSync('dist/kernel.wasm'))),
    ),
  );
  site.files.set('/slow.xaml', (_, response) => kernelAskedFor.then(() => response.end(squareScene())));
  const page = await site.open(tag('src="slow.xaml"'), { head: SCRIPT_TAG });
  await untilShown(page);
  expect(await colorAt(page)).not.toEqual(WHITE);
});

test('after loadOutlines, text in a bundled or an added font makes the mesh that it does in Node', async () => {
  const options = { text: 'Bé Ω', fontFamily: 'Arial', fontWeight: 'Bold' };
  const page = await site.open();
  const [refusal, bundled, added] = await page.evaluate(async (options) => {
    const positionsOf = async (options) => [
      ...new viewport3d.MeshBuilder().addText(options).toMesh().positions.numbers,
    ];
    const refusal = await positionsOf(options).catch(({ message }) => message);
    await viewport3d.loadOutlines('Arial', 'Bold');
    const bundled = await positionsOf(options);
    viewport3d.addFont(await (await fetch('/fonts/tinos-latin-400-normal.woff2')).bytes(), 'Mine');
    return [refusal, bundled, await positionsOf({ text: 'Bé', fontFamily: 'Mine' })];
  }, options);
  const inNode = (options) => [...new MeshBuilder().addText(options).toMesh().positions.numbers];
  expect(refusal).toContain('await loadOutlines(');
  expect(bundled).toEqual(inNode(options));
  expect(added).toEqual(inNode({ text: 'Bé', fontFamily: 'Tinos' }));
});

test('data comes from the attribute, a file or the property', async () => {
  site.files.set('/data.json', '{"color": "Blue"}');
  const page = await show(
    squareScene({ brush: '<SolidColorBrush Color="{Binding color}"/>' }),
    `data='{"color": "Red"}'`,
  );
  expect(await colorAt(page)).toEqual(RED);
  await afterChange(page, () => view.setAttribute('data', 'data.json'));
  expect(await colorAt(page)).toEqual(BLUE);
  await afterChange(page, () => (view.data = { color: 'Red' }));
  expect(await colorAt(page)).toEqual(RED);
});

test('autoplay plays to the end, and then the page does no more work', async () => {
  const page = await show(slidingScene, 'autoplay');
  expect(await framesAskedFor(page)).toBeGreaterThan(0);
  await page.waitForFunction(() => view.scene.time >= 1);
  expect(await framesAskedFor(page)).toBe(0);
  expect([await colorAt(page, 30), await colorAt(page, 70)]).toEqual([WHITE, BLUE]);
});

test.each([
  ['without autoplay', '', {}],
  ['with reduced motion', 'autoplay', { reducedMotion: 'reduce' }],
])('%s a scene stands still, until it is sought or played', async (_, attributes, options) => {
  const page = await show(slidingScene, attributes, options);
  expect(await framesAskedFor(page)).toBe(0);
  expect(await page.evaluate(() => view.scene.time)).toBe(0);
  await afterChange(page, () => view.scene.seek(0.5));
  expect([await colorAt(page, 25), await colorAt(page, 65)]).toEqual([WHITE, BLUE]);
  expect(await framesAskedFor(page)).toBe(0);
  await page.evaluate(() => view.play());
  await page.waitForFunction(() => view.scene.time > 0.5);
});

test('an animation begun by script plays without autoplay', async () => {
  const page = await show(squareScene());
  await page.evaluate(() => {
    const slide = new viewport3d.DoubleAnimation({ to: 1, duration: '0:0:0.1' });
    view.scene.findName('shift').beginAnimation('offsetX', slide);
  });
  await page.waitForFunction(() => view.scene.findName('shift').offsetX === 1);
});

test('off screen nothing is animated, and it carries on when scrolled to', async () => {
  const forever = slidingScene.replace('To="1"', 'To="1" RepeatBehavior="Forever"');
  const page = await site.open(`<div style="height:3000px"></div>${tag('autoplay', forever)}`);
  await eventOf(page, 'load');
  expect(await framesAskedFor(page)).toBe(0);
  expect(await page.evaluate(() => view.scene.time)).toBe(0);
  await page.evaluate(() => view.scrollIntoView());
  await page.waitForFunction(() => view.scene.time > 0);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => framesAskedFor(page)).toBe(0);
});

test('text is laid out in the bundled font, of which only the face in use is fetched', async () => {
  const { parse } = await import('viewport3d/node');
  const xaml = `<Grid ${NAMESPACES}><TextBlock x:Name="text" Text="Wide" FontSize="30" HorizontalAlignment="Left"/></Grid>`;
  const inNode = await parse(xaml);
  inNode.root.layOut([80, 80]);
  site.requests.length = 0;
  const page = await show(xaml);
  expect(await page.evaluate(() => view.scene.findName('text').actualWidth)).toBeCloseTo(
    inNode.findName('text').actualWidth,
    1,
  );
  expect(site.requests.filter((path) => path.startsWith('/fonts'))).toEqual([
    '/fonts/selawik-400-normal.ttf',
  ]);
  expect((await screenshotOf(page)).data.filter((level) => level === 0).length).toBeGreaterThan(300);

  const font = [...readFileSync(new URL('../../fonts/cousine-latin-400-normal.woff2', import.meta.url))];
  await afterChange(
    page,
    (font) => (view.scene.findName('text').fontFamily = viewport3d.addFont(new Uint8Array(font), 'Own')),
    font,
  );
  expect(await page.evaluate(() => view.scene.findName('text').actualWidth)).toBeCloseTo(4 * 18, 1);
});

test('small text covers the box that it covers in Node', async () => {
  const { parse, render } = await import('viewport3d/node');
  const xaml = `<TextBlock ${NAMESPACES} Background="White" Text="Wavy jigs" />`;
  const inPage = await screenshotOf(await show(xaml));
  const inNode = await render(await parse(xaml), { width: inPage.width, height: inPage.height });
  // Browsers smooth letters in their own ways, so only the place of the ink is compared.
  const [pageEdges, nodeEdges] = [inPage, inNode].map(({ width, height, data }) => {
    const inked = [...Array(width * height).keys()].filter((pixel) => data[4 * pixel] < 200);
    const [xs, ys] = [inked.map((pixel) => pixel % width), inked.map((pixel) => Math.floor(pixel / width))];
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  });
  pageEdges.forEach((edge, i) => expect(Math.abs(edge - nodeEdges[i])).toBeLessThanOrEqual(1));
});

test('a moved element keeps its scene, and one put back later shows it again', async () => {
  const page = await show(squareScene());
  await page.evaluate(async () => {
    const element = view;
    element.scene.set('paint.Color', 'Red');
    document.body.prepend(element);
    element.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(element);
  });
  await eventOf(page, 'load', 2);
  expect(await colorAt(page)).toEqual(RED);
});

test('it can be imported on a server, with the same classes as the rest', async () => {
  const [{ Viewport3DElement }, { Viewport3D }, { parse, render }] = await Promise.all([
    import('viewport3d/web'),
    import('viewport3d'),
    import('viewport3d/node'),
  ]);
  expect(Viewport3DElement.observedAttributes).toContain('src');
  expect((await parse(squareScene())).root).toBeInstanceOf(Viewport3D);
  expect((await render(await parse(`<TextBlock ${NAMESPACES} Text="a"/>`), { size: '9x9' })).width).toBe(9);
});

test('setting src again tries again, and taking it away leaves a scene that script gave', async () => {
  const page = await site.open(tag('src="late.xaml"'));
  await eventOf(page, 'error');
  site.files.set('/late.xaml', coloredScene('Red'));
  await page.evaluate(() => view.setAttribute('src', 'late.xaml'));
  await eventOf(page, 'load');
  await page.evaluate(async (xaml) => {
    view.scene = await viewport3d.parse(xaml);
    view.removeAttribute('src');
  }, squareScene());
  await eventOf(page, 'load', 2);
  expect(await colorAt(page)).toEqual(BLUE);
});

test('a scene given while the last one waits for its font is shown', async () => {
  const path = '/fonts/selawik-700-normal.ttf';
  const asked = new Promise((resolve) => site.files.set(path, (_, response) => resolve(response)));
  const page = await show(`<TextBlock ${NAMESPACES} Text="Wide"/>`);
  await page.evaluate(() => (view.scene.root.fontWeight = 'Bold'));
  const response = await asked;
  await page.evaluate(async (xaml) => void (view.scene = await viewport3d.parse(xaml)), squareScene());
  response.end(readFileSync(new URL(`../..${path}`, import.meta.url)));
  await eventOf(page, 'load', 2);
  expect(await colorAt(page)).toEqual(BLUE);
});
