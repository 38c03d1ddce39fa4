/* global view, viewport3d */
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { serve, untilShown } from '../support/browser.js';
import { coloredScene, flatImage, NAMESPACES, squareScene, texturedScene } from '../support/workspace.js';
import { BLUE, colorAt, eventOf, messageIn, RED, tag, useBrowser } from './support.js';

const site = useBrowser();
/** A second origin, which would let any page read it. */
let other;

const redirectTo = (location) => (_, response) => response.writeHead(302, { location }).end();

beforeAll(async () => {
  other = await serve({ headers: { 'access-control-allow-origin': '*' } });
  const red = await flatImage('red').png().toBuffer();
  for (const { files } of [site, other])
    files.set('/red.png', red).set('/textured.xaml', texturedScene('red.png'));
  site.files
    .set('/away.png', redirectTo(`${other.origin}/red.png`))
    .set('/moved/scene.xaml', redirectTo('/textured.xaml'));
});
afterAll(() => other.close());
beforeEach(() => (other.requests.length = 0));

/** Shows a blue square, then asks for another file. */
async function thenAskFor(src, options) {
  const page = await site.open(tag('', squareScene()));
  await untilShown(page);
  await page.evaluate(([src, options]) => Object.assign(view, { options, src }), [src, options]);
  return page;
}

test('bad XAML shows its message and line as text, the last good scene stays, and a good one clears it', async () => {
  site.files.set(
    '/bad.xaml',
    `<Viewport3D ${NAMESPACES}>\n<ModelVisual3D Contnt="&lt;img src=x&gt;"/><!-- <img src="x"> --></Viewport3D>`,
  );
  site.files.set('/good.xaml', coloredScene('Red'));
  const page = await thenAskFor('bad.xaml');
  expect(await eventOf(page, 'error')).toMatchObject({ lineno: 2, filename: `${site.origin}/bad.xaml` });
  expect(await messageIn(page)).toMatch(
    /bad\.xaml:2:16: .*no property Contnt.*<img src="x">.*Did you mean Content\?/s,
  );
  expect(await page.locator('img').count()).toBe(0);
  await page.evaluate(() => (view.shadowRoot.querySelector('[part=error]').style.opacity = 0));
  expect(await colorAt(page)).toEqual(BLUE);
  await page.evaluate(() => (view.src = 'good.xaml'));
  await eventOf(page, 'load', 2);
  expect(await messageIn(page)).toBe('');
  expect(page.errors).toEqual([]);
});

test.each([
  ['a missing file', 'absent.xaml', undefined, /cannot fetch .*absent\.xaml: 404/],
  [
    'a file past the limit',
    'textured.xaml',
    { limits: { fileBytes: 100 } },
    /textured\.xaml has more than the limit of 100 bytes/,
  ],
  [
    'an image past the limit',
    'textured.xaml',
    { limits: { pictureSide: 3 } },
    /red\.png has more than the limit of 3 pixels/,
  ],
])('%s is refused with the cause', async (_, src, options, message) => {
  const page = await thenAskFor(src, options);
  await expect.poll(() => messageIn(page), { timeout: 10_000 }).toMatch(message);
  expect(await page.evaluate(() => view.scene.findName('paint').typeName)).toBe('SolidColorBrush');
});

test('a scene that loads but cannot be drawn leaves the last good one in place, and alive', async () => {
  site.files.set('/heavy.xaml', coloredScene('Red').replace('0 1 2 0 2 3', '0 1 2 0 2 3 0 1 2'));
  const page = await thenAskFor('heavy.xaml', { limits: { triangles: 2 } });
  expect((await eventOf(page, 'error')).message).toMatch(/limit of 2 triangles/);
  await page.evaluate(() => {
    view.shadowRoot.querySelector('[part=error]').style.opacity = 0;
    view.scene.set('paint.Color', 'Lime');
  });
  await expect.poll(() => colorAt(page), { timeout: 10_000 }).toEqual([0, 255, 0, 255]);
});

test('a slow file does not replace one that was asked for after it', async () => {
  const asked = new Promise((resolve) => site.files.set('/slow.xaml', (_, response) => resolve(response)));
  const page = await thenAskFor('slow.xaml');
  const response = await asked;
  await page.evaluate(() => (view.src = 'textured.xaml'));
  await eventOf(page, 'load', 2);
  response.end(coloredScene('Lime'));
  expect([await colorAt(page), await messageIn(page)]).toEqual([RED, '']);
});

test('bad data is reported, and the scene is shown without it', async () => {
  const page = await site.open(tag(`data="{color: 1}"`, squareScene()));
  await eventOf(page, 'load');
  expect(await messageIn(page)).toMatch(/the data attribute.* is not JSON/);
});

test.each([
  ['by its URL', () => `${other.origin}/red.png`, /another origin.*allow-origins/s],
  ['without a scheme', () => `${other.origin.slice('http:'.length)}/red.png`, /another origin/],
  ['through a redirect', () => 'away.png', /cannot fetch .*away\.png.*redirect/s],
])('a scene cannot reach another origin %s', async (_, uri, message) => {
  const page = await site.open(tag('', texturedScene(uri())));
  expect((await eventOf(page, 'error')).message).toMatch(message);
  expect(other.requests).toEqual([]);
});

test('a scene from another origin cannot read from the page’s', async () => {
  other.files.set('/prying.xaml', texturedScene(`${site.origin}/red.png`));
  const page = await site.open(tag(`src="${other.origin}/prying.xaml"`));
  expect((await eventOf(page, 'error')).message).toMatch(/another origin/);
});

test.each([
  [
    'an origin that the page allows',
    () => tag(`allow-origins="${other.origin}"`, texturedScene(`${other.origin}/red.png`)),
  ],
  ['any origin, if the page allows all', () => tag('allow-origins="*"', texturedScene('away.png'))],
  ['beside a scene on another origin', () => tag(`src="${other.origin}/textured.xaml"`)],
  ['beside the place that a redirect led to', () => tag('src="moved/scene.xaml"')],
])('a scene may fetch from %s', async (_, body) => {
  const page = await site.open(body());
  await untilShown(page);
  expect(await colorAt(page)).toEqual(RED);
});

test('code in a scene is not run', async () => {
  const xaml = squareScene({ extra: '<x:Code>window.ran = true</x:Code>' }).replace(
    '<Viewport3D ',
    '<Viewport3D x:Class="A" Loaded="alert" ',
  );
  const page = await site.open(`<script>window.alert = () => (window.ran = true)</script>${tag('', xaml)}`);
  await untilShown(page);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test.each([
  ['UTF-16', (xaml) => Buffer.from(`\ufeff${xaml}`, 'utf16le')],
  [
    'a declared code page',
    (xaml) => Buffer.from(`<?xml version="1.0" encoding="windows-1252"?>${xaml}`, 'latin1'),
  ],
])('a file saved in %s reads the same', async (_, encode) => {
  site.files.set('/saved.xaml', encode(`<Viewport3D ${NAMESPACES} Tag="café"/>`));
  const page = await site.open();
  expect(await page.evaluate(async () => (await viewport3d.load('saved.xaml')).root.tag)).toBe('café');
});

test("an image's EXIF orientation is ignored and its dpi kept, as in WPF", async () => {
  site.files.set(
    '/turned.jpg',
    await flatImage('red', 8, 4).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
  );
  site.files.set('/dense.png', await flatImage('red', 8, 4).withMetadata({ density: 192 }).png().toBuffer());
  const page = await site.open();
  const shapes = await page.evaluate(() =>
    Promise.all(
      ['turned.jpg', 'dense.png'].map(async (file) =>
        (await viewport3d.loadImage(file)).bounds.toArray().slice(2).map(Math.round),
      ),
    ),
  );
  expect(shapes[0][0]).toBe(2 * shapes[0][1]);
  expect(shapes[1]).toEqual([4, 2]);
});
