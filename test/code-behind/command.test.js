import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pixelAt, readPicture } from '../support/pictures.js';
import { workspace } from '../support/workspace.js';
import { windowXaml } from './support.js';

const VIEWPORT = `<Viewport3D>
  <Viewport3D.Camera><OrthographicCamera Position="0,0,5" LookDirection="0,0,-1" Width="1" /></Viewport3D.Camera>
  <ModelVisual3D><ModelVisual3D.Content><AmbientLight /></ModelVisual3D.Content></ModelVisual3D>
  <ModelVisual3D x:Name="slot" />
</Viewport3D>`;

const mainWindow = (statement = '') => `import { Window, type ModelVisual3D } from 'viewport3d';
import { Paint, square } from './parts/square.js';

export class MainWindow extends Window {
  declare slot: ModelVisual3D;
  constructor(private readonly paint: Paint = Paint.Red) { super(); this.initializeComponent(); }
  Window_Loaded(): void {
    ${statement}
    this.slot.content = square(this.paint);
  }
}`;

/** The folder has no node_modules, and its package.json says that .js files are CommonJS. */
const project = (statement, more) =>
  workspace({
    'package.json': '{ "type": "commonjs" }',
    'MainWindow.xaml': windowXaml(VIEWPORT, 'Loaded="Window_Loaded"'),
    'MainWindow.ts': mainWindow(statement),
    'parts/square.ts': `import { DiffuseMaterial, GeometryModel3D, MeshGeometry3D } from 'viewport3d';
      import { positions } from './positions';
      export enum Paint { Red = 'Red' }
      export const square = (paint: Paint) => new GeometryModel3D(new MeshGeometry3D({ positions }), new DiffuseMaterial(paint));`,
    'parts/positions.js': `export const positions = await Promise.resolve('-0.2,-0.2,0 0.2,-0.2,0 0,0.2,0');`,
    ...more,
  });

const CODE = 'MainWindow.xaml --code MainWindow.ts';

test('render, probe, check and convert run TypeScript where the package is not installed', async () => {
  const { run, path } = project();
  const [rendered, probed, checked, converted] = await Promise.all(
    [`render ${CODE} -o a.png`, `probe ${CODE} --at 100,50`, `check ${CODE}`, `convert ${CODE} -o a.obj`].map(
      (line) => run(line),
    ),
  );
  expect(rendered).toMatchObject({ status: 0, stderr: '' });
  expect(pixelAt(await readPicture(path('a.png')), 100, 50)).toEqual([255, 0, 0, 255]);
  expect(String(probed.stdout)).toMatch(/FF0000/);
  expect([checked.status, converted.status]).toEqual([0, 0]);
  expect(readFileSync(path('a.obj'), 'utf8').match(/^v /gm)).toHaveLength(3);
});

test.each([
  ['an exception', 'null!.x;', /^MainWindow.ts:8:\d+: TypeError: Cannot read[^]*null!\.x/],
  ['a wrong argument', 'this.width = "wide";', /^MainWindow.ts:8:\d+: .*"wide"/],
  ['a syntax error', 'let = = 1;', /^MainWindow.ts:8:\d+: Unexpected token/],
])('%s is reported at its own file and line', async (_, statement, message) => {
  const { status, stderr } = await project(statement).run(`render ${CODE}`);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test.each([
  [`import { Windows } from 'viewport3d';\nWindows;`, /^MainWindow.ts:1:\d+: .*export named 'Windows'/],
  [`import './absent.js';`, /cannot import MainWindow.ts: Cannot find module .*absent/],
  [`\nnamespace Demo { export class MainWindow {} }`, /^MainWindow.ts:2:1: a namespace is not supported/],
])('a module that cannot be imported says why: %#', async (text, message) => {
  const { status, stderr } = await project('', { 'MainWindow.ts': text }).run(`render ${CODE}`);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});
