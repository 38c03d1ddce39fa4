// The manual's programs and XAML, run in Node as a reader would run them.
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parse } from 'viewport3d/node';
import '../render/gpu/swiftshader.js';
import { NAMESPACES } from '../support/workspace.js';
import { readersFolder } from './readers-folder.js';
import { PROJECT, read, samples, samplesOf } from './samples.js';

test('every sample is of a kind that a test here runs', () => {
  const kinds = [
    '',
    'html',
    'node-fragment',
    'node-js',
    'page-fragment',
    'page-js',
    'sh',
    'ts',
    'tsx',
    'xml',
  ];
  expect(samples.filter(({ kind }) => !kinds.includes(kind)).map(({ place }) => place)).toEqual([]);
});

test.each(samplesOf('ts'))('the TypeScript at $place is taken from an example application', ({ code }) => {
  const folder = 'examples/applications/';
  const files = readdirSync(new URL(folder, PROJECT), { recursive: true }).filter((name) =>
    name.endsWith('.ts'),
  );
  const compact = (text) => text.replace(/\s+/g, '');
  expect(files.some((name) => compact(read(folder + name)).includes(compact(code)))).toBe(true);
});

/** The examples in the API reference import nothing, and take these names as given. */
const AROUND_FRAGMENTS = `
  for (const entry of ['', '/geo', '/node']) Object.assign(globalThis, await import('viewport3d' + entry));
  const [layer] = await readLayers('us:CO');
  const text = await (await import('node:fs/promises')).readFile('cube.xaml', 'utf8');
  const planets = [{ radius: 1 }, { radius: 2 }, { radius: 1 }];
  Object.assign(globalThis, {
    scene: await load('cube.xaml'),
    xaml: text,
    finding: (await check(await parse(text.replace('<PerspectiveCamera', '$& FarPlaneDistance="1"'))))[0],
    layer,
    polygon: layer.features[0].geometry,
    response: new Response(JSON.stringify(layer.features[0])),
    planets,
    data: { planets },
    meshOf: (size) => new MeshBuilder().addSphere(size).toMesh(),
    paint: new DiffuseMaterial('Red'),
    rotation: new AxisAngleRotation3D(),
    slider: new Slider(),
    camera: new PerspectiveCamera(),
    visual: new BoxVisual3D(),
  });`;

const run = (files) =>
  promisify(execFile)(process.execPath, ['sample.mjs'], { cwd: readersFolder(files).path() });

test.each(samplesOf('node-fragment'))('the example at $place runs', async ({ code }) => {
  const program = `${AROUND_FRAGMENTS} await import('./fragment.mjs');`;
  expect((await run({ 'sample.mjs': program, 'fragment.mjs': code })).stderr).toBe('');
});

test.each(samplesOf('node-js'))('the program at $place prints what its comments say', async ({ code }) => {
  const { stdout, stderr } = await run({ 'sample.mjs': code });
  const promised = [...code.matchAll(/^console\.log\(.*\); \/\/ (\S+)$/gm)].map((match) => match[1]);
  expect(stdout.split('\n')).toEqual(expect.arrayContaining(promised));
  expect(stderr).toBe('');
});

test.each(samplesOf('xml'))(
  'the XAML at $place loads, lacking only resources that it does not show',
  async ({ code }) => {
    const keyed = code.replace(/^<[\w:]+(?![^>]*x:Key)/gm, (tag, offset) => `${tag} x:Key="at${offset}"`);
    const scene = await parse(`<ResourceDictionary ${NAMESPACES}>${keyed}</ResourceDictionary>`, {
      root: readersFolder().path(),
      lenient: true,
    });
    const faults = scene.warnings.filter(({ reason }) => !/^the (resource|binding) /.test(reason));
    expect(faults).toEqual([]);
  },
);
