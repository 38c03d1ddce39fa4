import { execFileSync, spawnSync } from 'node:child_process';
import { lstatSync, readFileSync, statSync, symlinkSync, chmodSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json';
import { pixelAt, readPicture } from '../support/pictures.js';
import { hasLinks, isPosix } from '../support/systems.js';
import {
  COMMAND,
  flatImage,
  NAMESPACES,
  slidingScene,
  squareScene,
  texturedScene,
  workspace,
} from '../support/workspace.js';

const [BLUE, RED] = [
  [0, 0, 255, 255],
  [255, 0, 0, 255],
];
const middleOf = async (file) => pixelAt(await readPicture(file), 8, 8);
const square = () => workspace({ 'a.xaml': squareScene() });

test('a picture takes the name of its input, and two runs give equal bytes with no display', async () => {
  const { run, path } = workspace({ 'scenes/a.xaml': squareScene() });
  expect(await run('render scenes/a.xaml --size 16x16', { env: {} })).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(await middleOf(path('a.png'))).toEqual(BLUE);
  const piped = await run('render - -o - --size 16x16 --threads 1', { input: squareScene() });
  expect(piped.stdout).toEqual(readFileSync(path('a.png')));
});

test('an unedited Window with x:Class and event handlers gives the picture, at its own size', async () => {
  const viewport = squareScene({ extra: '' }).replace(NAMESPACES, 'MouseDown="OnMouseDown"');
  const window = `<Window x:Class="Demo.MainWindow" ${NAMESPACES} Title="Demo" Width="16" Height="16" Loaded="OnLoaded">${viewport}</Window>`;
  const { status, stdout } = await workspace({ 'a.xaml': window }).run('render a.xaml -o -');
  expect([status, (await readPicture(stdout)).width, await middleOf(stdout)]).toEqual([0, 16, BLUE]);
});

test('--time, --scale, --background and --set reach the picture', async () => {
  const { run } = workspace({ 'a.xaml': slidingScene });
  const { stdout } = await run(
    'render a.xaml -o - --size 8x8 --scale 2 --time 1 --background Blue --set paint.Color=Red --set shift.OffsetY=1',
  );
  const picture = await readPicture(stdout);
  expect([pixelAt(picture, 15, 0), pixelAt(picture, 7, 0), pixelAt(picture, 15, 8)]).toEqual([
    RED,
    BLUE,
    BLUE,
  ]);
});

test('--data and --resources supply what the scene lacks', async () => {
  const { run } = workspace({
    'bound.xaml': squareScene({ brush: '<SolidColorBrush Color="{Binding Tint}" />' }),
    'keyed.xaml': squareScene({ brush: '<SolidColorBrush Color="{StaticResource Tint}" />' }),
    'data.json': '\ufeff{ "Tint": "Red" }',
    'broken.json': '{\n  "Tint": "Red",\n}',
    'theme.xaml': `<ResourceDictionary ${NAMESPACES}><Color x:Key="Tint">Red</Color></ResourceDictionary>`,
  });
  expect(await middleOf((await run('render bound.xaml -o - --size 16x16 --data data.json')).stdout)).toEqual(
    RED,
  );
  expect(
    await middleOf((await run('render keyed.xaml -o - --size 16x16 --resources theme.xaml')).stdout),
  ).toEqual(RED);
  expect(await run('render bound.xaml --data broken.json')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^broken.json:3:1: /),
  });
});

test('--lenient turns an absent image into a warning, and an empty picture says that it is', async () => {
  const { run } = workspace({ 'a.xaml': texturedScene('absent.png') });
  expect((await run('render a.xaml')).status).toBe(1);
  const { status, stderr } = await run('render a.xaml --lenient');
  expect(status).toBe(0);
  expect(stderr).toMatch(/^a.xaml:10:\d+: warning: .*absent.png/);
  expect(stderr).toContain('a.xaml: warning: nothing was drawn');
});

test('an image named "-" is that file, not standard input', async () => {
  const { run } = workspace({ 'a.xaml': texturedScene('-'), '-': await flatImage('red').png().toBuffer() });
  expect(await middleOf((await run('render a.xaml -o - --size 16x16')).stdout)).toEqual(RED);
});

test('--help and --version go to standard output', async () => {
  const { run } = workspace();
  expect(String((await run('--version')).stdout)).toBe(`${manifest.version}\n`);
  const { status, stdout } = await run('render --help');
  expect([status, String(stdout)]).toEqual([0, expect.stringContaining('--turntable')]);
});

test.each([
  ['', 'Usage:'],
  ['rendr a.xaml', 'Did you mean render?'],
  ['render', 'input'],
  ['render a.xaml --sise 1x1', 'Did you mean --size?'],
  ['render a.xaml --size 0x10', 'such as 800x600'],
  ['render a.xaml --time 1,5', 'a number of seconds'],
  ['render a.xaml --backend tpu', 'must be cpu'],
  ['render a.xaml --set Angle', 'Name.Property=Value'],
  ['render a.xaml --limit triangle=5', 'Did you mean triangles?'],
  ['render a.xaml --shard 3/2', 'from 1 to N'],
  ['render a.xaml -o a.tga', 'Choose one of .png'],
  ['render a.xaml -o a.mp4', '--duration or --turntable'],
  ['render a.xaml b.xaml -o a.png', 'Give -o a folder'],
  ['render a.xaml --turntable --shard 1/2', 'numbered PNGs'],
])('"%s" is wrong usage', (line, message) => {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [COMMAND, ...line.split(' ').filter(Boolean)],
    { encoding: 'utf8' },
  );
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
});

test.each([
  ['render bad.xaml', /^bad.xaml:2:\d+: .*\n.*Widht.*\n *\^\nDid you mean Width\?\n$/],
  ['render absent.xaml', /^cannot read absent.xaml: no such file/],
  ['render a.xaml --limit triangles=1', /limit of 1 triangles/],
  ['render a.xaml --root absent', /absent is not a folder/],
  ['render a.xaml -o absent/a.png', /cannot write absent\/a.png/],
])('"%s" is bad input, and leaves no file', async (line, message) => {
  const { run, list } = workspace({
    'a.xaml': squareScene(),
    'bad.xaml': squareScene().replace('Width', 'Widht'),
  });
  expect(await run(line)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(list()).toEqual(['a.xaml', 'bad.xaml']);
});

describe('the output', () => {
  test
    .runIf(hasLinks)
    .each([
      'a.xaml',
      'a.xaml -o link.png',
      'a.xaml -o a.xaml --format png',
      'a.xaml --turntable -o a.png --format gif',
    ])('of "%s" does not replace an input', async (line) => {
    const files = {
      'a.png': await flatImage('red').png().toBuffer(),
      'a.xaml': Buffer.from(texturedScene('a.png')),
    };
    const { run, path } = workspace(files);
    symlinkSync(path('a.png'), path('link.png'));
    expect(await run(`render ${line}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('files that were read'),
    });
    for (const [name, bytes] of Object.entries(files)) expect(readFileSync(path(name))).toEqual(bytes);
  });

  test.runIf(isPosix)(
    'goes through a link, and keeps the permissions of the file that it replaces',
    async () => {
      const { run, path } = workspace({ 'a.xaml': squareScene(), 'old.png': 'old' });
      chmodSync(path('old.png'), 0o600);
      symlinkSync(path('old.png'), path('link.png'));
      await run('render a.xaml --size 16x16 -o link.png');
      expect([await middleOf(path('old.png')), statSync(path('old.png')).mode & 0o777]).toEqual([
        BLUE,
        0o600,
      ]);
    },
  );

  test.runIf(isPosix)('goes into a named pipe, and does not replace it', async () => {
    const { run, path } = square();
    execFileSync('mkfifo', [path('pipe')]);
    const [bytes] = await Promise.all([readFile(path('pipe')), run('render a.xaml --size 16x16 -o pipe')]);
    expect([await middleOf(bytes), lstatSync(path('pipe')).isFIFO()]).toEqual([BLUE, true]);
  });
});
