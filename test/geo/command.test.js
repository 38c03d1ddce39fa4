import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { validateBytes } from 'gltf-validator';
import sharp from 'sharp';
import { load } from 'viewport3d/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launchChromium, untilShown } from '../support/browser.js';
import { workspace } from '../support/workspace.js';
import { layerOf, polygon, square } from './support/shapes.js';

vi.setConfig({ testTimeout: 60_000 });

const NAME = '{Binding} </script><b>&"';
const FILES = {
  'a.json': JSON.stringify(
    layerOf(
      polygon([square(0, 0, 1)], { name: NAME, zip: '01001' }),
      polygon([square(1, 0, 0.25)], { name: 'B', zip: '01002' }),
    ),
  ),
  'b.csv': 'ZIP;People\n01001;12,5\n',
};

async function written(line, file) {
  const { run, path } = workspace(FILES);
  const { status, stderr } = await run(`map ${line} -o ${file}`);
  expect(status, stderr).toBe(0);
  return { path: path(file), stderr };
}

test('draws a state', async () => {
  const { path, stderr } = await written('us:MN', 'minnesota.png');
  expect(stderr).toBe('');
  const { data, info } = await sharp(path).raw().toBuffer({ resolveWithObject: true });
  expect(info).toMatchObject({ width: 1200, height: 900, channels: 3 });
  expect([...data.subarray(3 * (450 * 1200 + 500)).subarray(0, 3)]).toEqual([0x4e, 0x9f, 0xb0]);
});

test('films a turntable, and counts the features with no value', async () => {
  const { path, stderr } = await written(
    'a.json --join b.csv --height people --turntable --duration 1 --fps 4 --size 160x160',
    'a.gif',
  );
  expect((await sharp(path).metadata()).pages).toBe(4);
  expect(stderr).toMatch(/no value for People in 1 of 2 features/);
});

test('writes a valid GLB with named solids', async () => {
  const bytes = readFileSync((await written('a.json --where zip=01002', 'a.glb')).path);
  expect((await validateBytes(new Uint8Array(bytes))).issues.numErrors).toBe(0);
  expect(bytes.toString('latin1')).toContain('"name":"B"');
});

test('writes an STL of the solids only, Z up and at the size to print', async () => {
  const bytes = readFileSync((await written('a.json --print-size 100', 'a.stl')).path);
  expect(bytes.readUInt32LE(80)).toBe(24);
  const corners = Array.from({ length: 72 }, (_, i) =>
    [0, 4, 8].map((at) => bytes.readFloatLE(96 + 50 * Math.floor(i / 3) + 12 * (i % 3) + at)),
  );
  const most = (axis, points = corners) => Math.round(Math.max(...points.map((corner) => corner[axis])));
  expect([most(0), most(1), most(2)]).toEqual([100, 80, 3]);
  expect(
    most(
      1,
      corners.filter(([x]) => x > 90),
    ),
  ).toBe(20);
  expect(Math.min(...corners.flat())).toBeCloseTo(0, 4);
});

test("writes XAML in WPF's own elements, in which names stay text", async () => {
  const { path } = await written('a.json --join b.csv --color people --title {x:Null}', 'a.xaml');
  expect(readFileSync(path, 'utf8').match(/xmlns/g)).toHaveLength(2);
  const scene = await load(path);
  const textsIn = (element) => [element.text ?? [], ...element.visualChildren.map(textsIn)].flat();
  expect(textsIn(scene.root)).toEqual(expect.arrayContaining([NAME, '{x:Null}', 'No value (1)']));
  expect(scene.warnings).toEqual([]);
});

test('writes one HTML file that orbits and tells of what is under the pointer', async () => {
  const { path } = await written('a.json --join b.csv --color people --title </title><b>', 'a.html');
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 400, height: 400 } });
  const events = [];
  page.on('request', (request) => events.push(request.url())).on('pageerror', (error) => events.push(error));
  await page.goto(pathToFileURL(path).href);
  await untilShown(page);
  await page.mouse.move(180, 200);
  expect(await page.locator('#details').innerText()).toMatch(
    /^\{Binding\} <\/script><b>&"\s+zip\s+01001\s+People\s+12.5$/,
  );
  expect([await page.title(), await page.locator('b').count()]).toEqual(['</title><b>', 0]);

  const cameraX = () => document.querySelector('viewport-3d').scene.viewport.camera.getViewMatrix().m11;
  const before = await page.evaluate(cameraX);
  await page.mouse.down();
  await page.mouse.move(280, 200, { steps: 4 });
  await page.mouse.up();
  await expect.poll(() => page.evaluate(cameraX), { timeout: 10_000 }).toBeLessThan(before - 0.05);
  expect(events.filter((url) => !/^(data|blob):/.test(url))).toEqual([pathToFileURL(path).href]);
});

test.each([
  ['us:MN -o a.mp4', 2, /needs --turntable/],
  ['us:MN --palette lkae', 2, /Did you mean lake/],
  ['us:MN/counties --where name=Henepin', 1, /Did you mean Hennepin/],
  ['a.json --query SELECT', 1, /not an SQLite database/],
  ['a.json --format png -o a.json', 1, /one of the files that were read/],
])('refuses %s, and writes nothing', async (line, status, message) => {
  const { run, list } = workspace(FILES);
  expect(await run(`map ${line}`)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  expect(list()).toEqual(['a.json', 'b.csv']);
});

test('the Minnesota example fills its database and draws from it', async () => {
  const { path, list } = workspace();
  const program = fileURLToPath(new URL('../../examples/minnesota/minnesota.js', import.meta.url));
  await promisify(execFile)(process.execPath, [program, 'map.xaml'], { cwd: path() });
  expect(list()).toEqual(['map.xaml', 'minnesota.sqlite']);
  const xaml = readFileSync(path('map.xaml'), 'utf8');
  for (const name of ['Hennepin', 'Duluth', '_55401'])
    expect(xaml.includes(`x:Name="${name}"`), name).toBe(true);
});
