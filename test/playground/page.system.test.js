import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { load, render } from 'viewport3d/node';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { addVariants, animate } from '../formats/gltf-samples.js';
import { hueOf, squareGlb } from '../formats/support.js';
import { startBrowser } from '../support/browser.js';
import { io } from '../support/gltf-io.js';
import { readPicture } from '../support/pictures.js';
import {
  coloredScene,
  flatImage,
  NAMESPACES,
  slidingScene,
  squareScene,
  texturedScene,
} from '../support/workspace.js';
import { editorText, middleColor, startView, typeOver } from './support.js';

const [RED, LIME, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];
const TRIANGLE_OBJ = 'v -1 -1 0\nv 1 -1 0\nv 0 2 0\nf 1 2 3\n';

let site, page, errors;
beforeAll(async () => {
  site = await startBrowser({ folder: fileURLToPath(new URL('../../dist/', import.meta.url)) });
});
afterAll(() => site.close());
afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

const soon = (read) => expect.poll(read, { timeout: 30_000 });
const untilColor = (color) => soon(() => middleColor(page)).toEqual(color);
const untilText = (selector, text) =>
  soon(() => page.locator(selector).first().textContent()).toContain(text);
const press = (name) => page.getByRole('button', { name, exact: true }).first().click();

async function open(url) {
  page = await site.browser.newPage({ viewport: { width: 1200, height: 760 }, deviceScaleFactor: 1.5 });
  errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(url);
}

async function view(xaml, files = {}) {
  const served = await startView({ 'scene.xaml': xaml, ...files }, 'scene.xaml');
  await open(served.url);
  return served;
}

/** The static site, in a subfolder of a server that knows nothing of it. */
const staticSite = (fragment = '') => `${site.origin}/playground/index.html${fragment}`;
const linkTo = (content) => `#scene=${deflateSync(JSON.stringify(content)).toString('base64url')}`;

test('typing changes the picture, and half-typed XAML keeps it and shows the error', async () => {
  await view(squareScene());
  await untilColor(BLUE);
  await typeOver(page, 'Blue', 'Red');
  await untilColor(RED);
  await page.keyboard.type('d');
  await untilText('#fault', 'Line 10');
  await page.locator('.cm-lint-marker-error').waitFor();
  expect(await middleColor(page)).toEqual(RED);
  await page.keyboard.press('Backspace');
  await page.locator('#fault').waitFor({ state: 'hidden' });
});

test('a click explains the pixel and lands on the line of its model', async () => {
  await view(squareScene());
  await untilColor(BLUE);
  await page.locator('#picture').click();
  await untilText('#probe h2', '#0000FF');
  await untilText('.cm-activeLine', '<GeometryModel3D x:Name="square">');
  await press('line 10');
  await untilText('.cm-activeLine', '<SolidColorBrush');
});

test('a finding is in the margin, and its fix can be applied', async () => {
  await view(squareScene().replace('0 1 2 0 2 3', '0 2 1 0 3 2'));
  await page.locator('.cm-lint-marker').waitFor();
  expect(await middleColor(page)).toEqual(WHITE);
  await press('Back faces');
  await soon(() => middleColor(page)).not.toEqual(WHITE);
  await press('Back faces');
  await press('Apply the fix');
  await untilColor(BLUE);
});

test('completion and help come from the declarations', async () => {
  await view(squareScene());
  await page.getByText('Width', { exact: true }).hover();
  await untilText('.help', 'OrthographicCamera.Width: DoubleHow many units');
  await untilText('.help', 'Default: 2');
  const accept = async (label) => {
    await page.getByRole('option').filter({ hasText: label }).first().click();
  };
  await page.locator('.cm-line', { hasText: '<AmbientLight' }).click({ position: { x: 450, y: 8 } });
  await page.keyboard.type('<Sp');
  await untilText('.cm-tooltip-autocomplete', 'SpotLight');
  expect(await page.getByRole('option').allTextContents()).not.toContain('SpecularMaterial');
  await accept('SpotLight');
  await page.keyboard.type(' Col');
  await accept('Color');
  await page.keyboard.type('Toma');
  await accept('Tomato');
  expect(await editorText(page)).toContain('<SpotLight Color="Tomato"');
});

test('the scrubber moves the time, which an edit keeps', async () => {
  await view(slidingScene.replace('To="1"', 'To="2"'));
  await untilColor(BLUE);
  await soon(() => page.locator('#time').getAttribute('max')).toBe('1');
  await page.locator('#time').fill('0.9');
  await untilColor(WHITE);
  await typeOver(page, 'Blue', 'Red');
  await page.locator('#time').press('PageDown');
  await untilText('#clock', '0.80 s');
  await page.locator('#time').fill('0');
  await untilColor(RED);
  await press('Play');
  await untilColor(WHITE);
});

test('it follows the file and its images, saves, and does not overwrite newer changes', async () => {
  const image = (color) => flatImage(color).png().toBuffer();
  const { path } = await view(texturedScene('paint.png'), { 'paint.png': await image('red') });
  const onDisk = () => readFileSync(path('scene.xaml'), 'utf8');
  await untilColor(RED);
  writeFileSync(path('paint.png'), await image('lime'));
  await untilColor(LIME);
  writeFileSync(path('scene.xaml'), coloredScene('Blue'));
  await untilColor(BLUE);

  await typeOver(page, 'Blue', 'Red');
  await page.keyboard.press('Control+s');
  await soon(onDisk).toBe(coloredScene('Red'));

  await typeOver(page, 'Red', 'Blue');
  writeFileSync(path('scene.xaml'), coloredScene('Lime'));
  await page.locator('#conflict').waitFor();
  await press('Save');
  await untilText('#notice', 'Not saved');
  expect([onDisk(), await editorText(page)]).toEqual([coloredScene('Lime'), coloredScene('Blue')]);
  await press('Load the new version');
  await untilColor(LIME);
});

test("it finds resources in the project's App.xaml and in the dictionaries that this names", async () => {
  const dictionary = `<ResourceDictionary ${NAMESPACES}><SolidColorBrush x:Key="paint" Color="Lime" /></ResourceDictionary>`;
  const files = {
    'app.csproj': '<UseWPF>true</UseWPF>',
    'App.xaml': `<Application ${NAMESPACES}><Application.Resources><ResourceDictionary Source="themes/paint.xaml" /></Application.Resources></Application>`,
    'themes/paint.xaml': dictionary,
    'views/scene.xaml': squareScene({ brush: '<StaticResource ResourceKey="paint" />' }),
  };
  const { url, path } = await startView(files, 'views/scene.xaml');
  await open(url);
  await untilColor(LIME);
  writeFileSync(path('themes/paint.xaml'), dictionary.replace('Lime', 'Lyme'));
  await untilText('#fault', 'paint.xaml:1');
});

test('a shared link brings the scene back, as data that can reach nothing', async () => {
  const { url } = await view(squareScene(), { 'paint.png': await flatImage('red').png().toBuffer() });
  await typeOver(page, 'Blue', 'Lime');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press('Share');
  await untilText('#notice', 'The link is copied');
  const { pathname, hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  expect(pathname).toBe('/');
  await page.close();
  await open(staticSite(hash));
  await untilColor(LIME);

  const markup = '<img src=x onerror="document.title=1">';
  await page.goto(staticSite(linkTo({ file: markup, text: coloredScene(markup.replace(/[<"]/g, '')) })));
  await untilText('#fault', 'onerror');
  await untilText('#drafts', markup);
  expect(await page.locator('img[src=x]').count()).toBe(0);
  await page.goto(staticSite(linkTo({ file: 'large.xaml', text: ' '.repeat(2e6) })));
  await untilText('#notice', 'was not opened');

  await page.goto(url + linkTo({ file: 'scene.xaml', text: texturedScene('paint.png') }));
  await untilText('#fault', 'paint.png');
  expect(await page.locator('#save').isVisible()).toBe(false);
});

test('a dropped model is shown, and can be exported', async () => {
  const { path } = await view(squareScene());
  await untilColor(BLUE);
  await page.locator('.cm-content').evaluate((target, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'my "sail" & mast.obj'));
    target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, TRIANGLE_OBJ);
  await soon(() => middleColor(page)).toSatisfy(([red, , blue]) => red > 50 && blue > red);
  const exported = async (label, name) => {
    await press('Export');
    const [download] = await Promise.all([page.waitForEvent('download'), press(label)]);
    await download.saveAs(path(name));
    return readFileSync(path(name));
  };
  expect((await exported('STL model', 'out.stl')).readUInt32LE(80)).toBeGreaterThan(0);
  expect((await exported('PNG picture', 'out.png')).toString('latin1', 1, 4)).toBe('PNG');

  await page.locator('#drafts').selectOption('scene.xaml');
  await untilColor(BLUE);
  await exported('GLB model', 'out.glb');
  const { data } = await render(await load(path('out.glb')), { width: 9, height: 9, view: 'front' });
  expect(data[4 * 40 + 2]).toBeGreaterThan(data[4 * 40] + 100);
});

test('a model file can be viewed', async () => {
  await open((await startView({ 'parts/sail.obj': TRIANGLE_OBJ }, 'parts/sail.obj')).url);
  await soon(() => middleColor(page)).toSatisfy(([red, , blue]) => red > 50 && blue > red);
  expect(await editorText(page)).toContain('Source="sail.obj"');
  await page.locator('#picture').click();
  await untilText('.cm-activeLine', '<v:FileModelVisual3D');
});

test("a glTF model's variants, animations and cameras can be chosen", async () => {
  const glb = await squareGlb((parts) => {
    const { document, node, scene } = parts;
    addVariants(parts);
    animate(parts, node, 'translation', [0, 2], [0, 0, 0, 0, 0, 0.1]);
    animate(parts, node, 'translation', [0, 3], [0, 0, 0, 0, 0.1, 0], { name: 'rise' });
    scene.addChild(document.createNode().setTranslation([9, 0, 5]).setCamera(document.createCamera('away')));
  }, io);
  await open((await startView({ 'a.glb': glb }, 'a.glb')).url);
  const choose = (name, label) => page.getByRole('combobox', { name }).selectOption({ label });
  const untilLength = (seconds) => soon(() => page.locator('#time').getAttribute('max')).toBe(seconds);
  await untilLength('2');
  await choose('Variant', 'Green');
  await soon(async () => hueOf(await middleColor(page))).toBe('g');
  await choose('Animation', 'rise');
  await untilLength('3');
  await choose('Camera', 'away');
  await untilColor(WHITE);
});

test('the controls of a scene are live', async () => {
  await open(staticSite('#example=dodecahedra'));
  await untilText('.cm-content', 'Separate vertices give');
  const bar = page
    .locator('#picture')
    .getByRole('scrollbar')
    .or(page.locator('#picture').getByRole('slider'));
  await bar.first().waitFor({ state: 'attached' });
  const before = await middleColor(page);
  const { x, y, height } = await page.locator('#picture').boundingBox();
  await page.mouse.click(x + 60, y + height - 8);
  await soon(() => middleColor(page)).not.toEqual(before);
});

test('a brush is exported as an image beside its model', async () => {
  await open(staticSite('#example=texture-coordinates'));
  await untilText('#findings', 'Nothing is wrong');
  await press('Export');
  const [download] = await Promise.all([page.waitForEvent('download'), press('OBJ model')]);
  const files = Object.entries(unzipSync(readFileSync(await download.path())));
  const [, png] = files.find(([name]) => name.endsWith('.png'));
  expect([...(await readPicture(Buffer.from(png))).data.subarray(0, 3)]).toEqual([0x8f, 0xd3, 0xff]);
});

test('the static site has the gallery and both themes, and needs nothing outside its folder', async () => {
  site.requests.length = 0;
  await open(staticSite());
  await press('Gallery');
  await page.getByText('Texture coordinates', { exact: true }).click();
  await untilText('.cm-content', 'Each vertex names a point');
  await untilText('#findings', 'Nothing is wrong');
  await soon(() => site.requests.join()).toContain('/playground/fonts/');
  expect(site.requests.filter((path) => !path.startsWith('/playground/'))).toEqual([]);

  const paper = () => page.locator('body').evaluate((body) => getComputedStyle(body).backgroundColor);
  const light = await paper();
  await press('Switch between light and dark');
  await page.reload();
  await soon(paper).not.toBe(light);
  await untilText('#drafts', 'texture-coordinates.xaml');
});
