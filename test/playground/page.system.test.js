import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { load, render } from 'viewport3d/node';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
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
  workspace,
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

/** Drops files and folders from the disk, as a user does. */
async function drop(...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
}

async function exported(label) {
  await press('Export');
  const [download] = await Promise.all([page.waitForEvent('download'), press(label)]);
  return readFileSync(await download.path());
}

const image = (color) => flatImage(color).png().toBuffer();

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

test('the probe follows the picture, gives no old line numbers, and works by keyboard', async () => {
  await view(slidingScene.replace('To="1"', 'To="2"'));
  await untilColor(BLUE);
  await page.locator('#probe-by-keys').press('Enter');
  await untilText('#probe h2', '#0000FF');
  const pixel = await page.locator('#probe h2').textContent();
  await page.keyboard.press('ArrowRight');
  await soon(() => page.locator('#probe h2').textContent()).not.toBe(pixel);
  await typeOver(page, 'Blue', 'Red');
  await untilText('#probe h2', '#FF0000');
  await page.keyboard.type('d');
  await untilText('#probe', 'older XAML');
  expect(await page.locator('#probe button').count()).toBe(0);
  await page.keyboard.press('Backspace');
  await untilText('#probe', 'line 10');
  await press('Play');
  await untilText('#probe h2', '#FFFFFF');

  // A probe must not cause a picture, which would cause another probe.
  await page.locator('#play[aria-pressed=false]').waitFor();
  const draws = await page.locator('#picture').evaluate(async ({ presenter }) => {
    let count = 0;
    presenter.addEventListener('draw', () => count++);
    await new Promise((done) => setTimeout(done, 1200));
    return count;
  });
  expect(draws).toBeLessThan(3);
  await page.evaluate(() => (location.hash = 'example=texture-coordinates'));
  await untilText('#probe', 'Click the picture');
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
  await page.keyboard.press('Control+z');
  await untilColor(WHITE);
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
  await untilText(
    '.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]',
    'Tomato',
  );
  // The editor ignores keys for a moment after the list opens.
  await page.waitForTimeout(200);
  await page.keyboard.press('Tab');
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

test('it saves with many tabs open, restores a deleted file, and exports what it declares', async () => {
  const declared = (name, color) =>
    `<?xml version="1.0" encoding="${name}"?><!-- é -->${coloredScene(color)}`;
  const { url, path } = await startView(
    { 'a.xaml': Buffer.from(declared('windows-1252', 'Blue'), 'latin1') },
    'a.xaml',
  );
  const context = await site.browser.newContext();
  onTestFinished(() => context.close());
  for (let tab = 0; tab < 6; tab++) {
    [page, errors] = [await context.newPage(), []];
    await page.goto(url);
    await page.locator('#save').waitFor();
  }
  const onDisk = () => readFileSync(path('a.xaml'), 'latin1');
  await typeOver(page, 'Blue', 'Red');
  await press('Save');
  await soon(onDisk).toBe(declared('windows-1252', 'Red'));
  rmSync(path('a.xaml'));
  await page.locator('#deleted').waitFor();
  await press('Save');
  await page.locator('#deleted').waitFor({ state: 'hidden' });
  expect(onDisk()).toBe(declared('windows-1252', 'Red'));
  expect(String(await exported('XAML, as typed'))).toBe(declared('utf-8', 'Red'));
});

test('it follows its data and a texture that appears, and says when the server has gone', async () => {
  const files = { 'a.xaml': coloredScene('{Binding Paint}'), 'data.json': '{ "Paint": "Red" }' };
  const { url, path, stop } = await startView(files, 'a.xaml', '--data', 'data.json');
  await open(url);
  await untilColor(RED);
  writeFileSync(path('data.json'), '{ "Paint": ');
  await untilText('#notice', 'not JSON');
  writeFileSync(path('data.json'), '{ "Paint": "Blue" }');
  await untilColor(BLUE);
  writeFileSync(path('a.xaml'), texturedScene('late.png'));
  await untilText('#fault', 'late.png');
  writeFileSync(path('late.png'), await image('lime'));
  await untilColor(LIME);
  expect(await page.locator('#offline').isVisible()).toBe(false);
  stop();
  await page.locator('#offline').waitFor();
});

test('Share keeps the secret and the address, and its link keeps Lenient', async () => {
  const { url } = await view(squareScene({ extra: '<c:Glow xmlns:c="clr-namespace:Custom" />' }));
  await untilText('#fault', 'Glow');
  await untilText('#findings', 'To draw the rest without it, turn on Lenient.');
  await press('Lenient');
  await untilColor(BLUE);
  await page.evaluate(
    () => void (navigator.clipboard.writeText = () => Promise.reject(new Error('refused'))),
  );
  await press('Share');
  await page.locator('#link').waitFor();
  const link = new URL(await page.locator('#link').inputValue());
  expect([link.pathname, page.url()]).toEqual(['/', url]);
  await page.goto(link.href);
  await untilColor(BLUE);
  expect(await page.getByRole('button', { name: 'Lenient' }).getAttribute('aria-pressed')).toBe('true');
});

test('folders and zips open with the right textures, and other drops are explained', async () => {
  const [red, lime] = [await image('red'), await image('lime')];
  const both = texturedScene('b/wood.png').replace(
    '<Viewport3D.Camera>',
    '<Viewport3D.Resources><ImageBrush x:Key="other" ImageSource="a/wood.png" /></Viewport3D.Resources>$&',
  );
  const { path } = workspace({
    'job/App.xaml': `<Application ${NAMESPACES} />`,
    'job/views/both.xaml': both,
    'job/views/a/wood.png': red,
    'job/views/b/wood.png': lime,
    'job.zip': zipSync({
      'z.xaml': Buffer.from(texturedScene('a/wood.png')),
      'a/wood.png': red,
      'b/wood.png': lime,
    }),
    'broken.zip': 'PK',
    'notes.docx': 'notes',
    'sail.obj': `mtllib cloth.mtl\nusemtl cloth\n${TRIANGLE_OBJ}`,
  });
  await open(staticSite());
  await untilText('#drafts', '.xaml');
  await drop(path('job'));
  await untilColor(LIME);
  await drop(path('job.zip'));
  await untilColor(RED);
  await drop(path('job/views/both.xaml'), path('job/views/a/wood.png'));
  await untilText('#fault', 'cannot be both');
  await page.locator('#files').setInputFiles([path('job/views/a/wood.png'), path('job/views/b/wood.png')]);
  await untilText('#notice', 'two of these files are named wood.png');
  await drop(path('notes.docx'));
  await untilText('#notice', 'nothing to open in notes.docx');
  await drop(path('broken.zip'));
  await untilText('#notice', 'cannot unpack broken.zip');
  await drop(path('sail.obj'));
  await untilText('#findings', 'cloth.mtl');
});

test('an STL part is exported with the coordinates that it had', async () => {
  const corners = [1, 2, 3, 7, 2, 4, 1, 9, 5];
  const stl = `solid a\nfacet normal 0 0 0\nouter loop\nvertex 1 2 3\nvertex 7 2 4\nvertex 1 9 5\nendloop\nendfacet\nendsolid`;
  await open((await startView({ 'a.stl': stl }, 'a.stl')).url);
  await soon(() => page.locator('#findings li').count()).toBeGreaterThan(0);
  const written = await exported('STL model');
  expect(corners.map((_, index) => written.readFloatLE(96 + 4 * index))).toEqual(corners);
});

test('on a phone every control is on the page and large enough, and an example can be reset', async () => {
  await open(staticSite('#example=texture-coordinates'));
  await page.setViewportSize({ width: 390, height: 800 });
  await untilText('.cm-content', 'Each vertex names a point');
  await typeOver(page, 'vertex', 'corner');
  await page.locator('#reset').waitFor();
  const misfits = await page
    .locator(':is(header, #stage, #tabs) :is(button, select, input):visible')
    .evaluateAll((controls) =>
      controls
        .filter((control) => {
          const { left, right, width, height } = control.getBoundingClientRect();
          return left < 0 || right > 390 || Math.min(width, height) < 40;
        })
        .map(({ outerHTML }) => outerHTML),
    );
  expect(misfits).toEqual([]);
  await press('Reset');
  await untilText('.cm-content', 'Each vertex names a point');
  await page.keyboard.press('Control+z');
  await untilText('.cm-content', 'Each corner names a point');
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
  expect((await exported('STL model')).readUInt32LE(80)).toBeGreaterThan(0);
  expect((await exported('PNG picture')).toString('latin1', 1, 4)).toBe('PNG');

  await page.locator('#drafts').selectOption('scene.xaml');
  await untilColor(BLUE);
  writeFileSync(path('out.glb'), await exported('GLB model'));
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
  const files = Object.entries(unzipSync(await exported('OBJ model')));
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
