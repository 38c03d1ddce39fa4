import { expect, test } from 'vitest';
import { squareScene, workspace } from '../support/workspace.js';
import { file, viewport } from './scenes.js';

const FILES = {
  'good.xaml': file(viewport()),
  'dark.xaml': file(viewport({ lights: [] })),
  'away.xaml': file(viewport({ camera: { LookDirection: '0,0,1' } })),
  'broken.xaml': file(viewport({ camera: { Postion: '0,0,1' } })),
  'helix.xaml': file('<h:HelixViewport3D xmlns:h="http://helix-toolkit.org/wpf" />'),
  'stacked.xaml': file(
    '<StackPanel><h:HelixViewport3D xmlns:h="http://helix-toolkit.org/wpf" /></StackPanel>',
  ),
  'square.xaml': squareScene(),
};

test('probe --json prints the colour and the hits of each point', async () => {
  const { status, stdout } = await workspace(FILES).run(
    'probe square.xaml --size 8x8 --at 5,4 --at 0.5,0.25 --json',
  );
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject([
    {
      at: [5, 4],
      color: [0, 0, 255, 255],
      hits: [{ distance: 4.875, point: [0.75, -0.25, 0], indices: [0, 1, 2], weights: [0.125, 0.5, 0.375] }],
    },
    { at: [0.5, 0.25], color: [255, 255, 255, 255], hits: [] },
  ]);
});

test.each(['probe good.xaml', 'probe good.xaml --at 3', 'render good.xaml --overlay wires'])(
  '%s is wrong usage',
  async (line) => {
    expect((await workspace(FILES).run(line)).status).toBe(2);
  },
);

test('check ends with 0 and prints no finding for a good file', async () => {
  const { status, stdout } = await workspace(FILES).run('check good.xaml --json');
  expect([status, JSON.parse(stdout)]).toEqual([0, []]);
});

test('an empty Helix window is explained, although its view cube is drawn', async () => {
  const folder = workspace(FILES);
  expect((await folder.run('render helix.xaml')).stderr).toMatch(/no model.*\[no-models\]/);
  expect(String((await folder.run('check stacked.xaml')).stdout)).toMatch(/\[viewport-no-size\]/);
});

test('check goes on past files that cannot be loaded, and ends with 1', async () => {
  const { status, stdout } = await workspace(FILES).run('check broken.xaml absent.xaml dark.xaml --json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject([
    {
      file: 'broken.xaml',
      line: 3,
      severity: 'error',
      rule: 'cannot-load',
      message: expect.stringContaining('Position'),
    },
    { file: 'absent.xaml', line: 1, column: 1, severity: 'error', rule: 'cannot-load' },
    { file: 'dark.xaml', line: 1, column: 1, severity: 'error', rule: 'no-light' },
  ]);
});

test.each([
  ['away.xaml', /away.xaml:3:1: error: .* behind the camera.*\n.*\n.*\nTo see everything/],
  ['dark.xaml', /dark.xaml:1:1: error: the viewport has no light/],
  ['good.xaml --overlay axes --overlay normals,uv', /^$/],
])('render %s prints the top finding only if nothing shows but black', async (input, message) => {
  const { status, stderr } = await workspace(FILES).run(`render ${input} --size 40x40`);
  expect(status).toBe(0);
  expect(stderr).toMatch(message);
});
