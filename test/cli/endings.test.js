// However the command is stopped, it says why, and leaves no part of a file.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasFullDevice, isPosix } from '../support/systems.js';
import { slidingScene, workspace } from '../support/workspace.js';
import { endOf, expectInterruptedFilmLeavesOldFile, inShell, STOPPED } from './support.js';

const square = (x, y) => `POLYGON((${x} ${y}, ${x + 1} ${y}, ${x + 1} ${y + 1}, ${x} ${y + 1}, ${x} ${y}))`;
const sliding = (files) => workspace({ 'a.xaml': slidingScene, 'a.wkt': square(0, 0), ...files });

const STREAMING = [
  'render a.xaml -o -',
  'render a.xaml --size 64x64 --turntable -o -',
  'convert a.xaml -o -',
  'map a.wkt -o -',
  'probe a.xaml --at 400,300 --at 401,300',
  'check a.xaml absent.xaml absent.xaml absent.xaml absent.xaml absent.xaml --json',
  'render --help',
];

describe.runIf(isPosix)('a full disk', () => {
  test.each([
    ['render a.xaml', 'old.png'],
    ['render a.xaml --size 64x64 --turntable', 'old.gif'],
    ['convert a.xaml', 'old.glb'],
    ['map a.wkt', 'old.html'],
  ])('leaves the file of "%s -o %s" as it was', (line, output) => {
    const folder = sliding({ [output]: 'old' });
    const before = folder.list();
    expect(inShell(folder, `ulimit -f 1; viewport3d ${line} -o ${output}`)).toEqual([
      1,
      expect.stringContaining(`cannot write ${output}: file too large`),
    ]);
    expect([folder.list(), readFileSync(folder.path(output), 'utf8')]).toEqual([before, 'old']);
  });

  test.each(STREAMING)('fails "%s" when it cuts standard output short', (line) => {
    expect(inShell(sliding(), `ulimit -f 1; viewport3d ${line} > out`)).toEqual([
      1,
      expect.stringContaining('cannot write to standard output: file too large'),
    ]);
  });

  test.runIf(hasFullDevice)('for the warnings does not cost the picture', () => {
    const folder = workspace({ 'empty.xaml': '<Viewport3D />' });
    expect(inShell(folder, 'viewport3d render empty.xaml 2> /dev/full')).toEqual([0, '']);
    expect(folder.list()).toEqual(['empty.png', 'empty.xaml']);
  });
});

test.each(STREAMING)('a closed pipe fails "%s"', async (line) => {
  const child = sliding().start(line);
  child.stdout.destroy();
  expect(await endOf(child)).toEqual([1, expect.stringContaining('cannot write to standard output: ')]);
});

describe.runIf(isPosix)('Ctrl-C', () => {
  test('during a film leaves the old file and no other', () => expectInterruptedFilmLeavesOldFile('gif'));

  test.each(['render - -o a.png', 'convert - -o a.glb', 'check -'])(
    'stops "%s" as it reads',
    async (line) => {
      const { start, list } = workspace();
      const child = start(line);
      // More than a pipe holds, so the write ends only once the command is reading.
      await new Promise((resolve) => child.stdin.write(' '.repeat(1 << 20), resolve));
      child.kill('SIGINT');
      expect([await endOf(child), list()]).toEqual([['SIGINT', ''], []]);
    },
  );

  test('during a batch keeps the finished pictures, also those that replace earlier ones', async () => {
    const inputs = Array.from({ length: 300 }, (_, i) => [`${i}.xaml`, slidingScene]);
    const { start, run, list, path } = workspace(Object.fromEntries(inputs));
    await run('render 0.xaml --size 4x4 -o out');
    const read = (name) => readFileSync(path('out', name), 'latin1');
    const earlier = read('0.png');
    const child = start('render *.xaml -o out');
    await expect.poll(() => read('0.png') !== earlier, { timeout: 60_000, interval: 5 }).toBe(true);
    child.kill('SIGINT');
    expect(await endOf(child)).toEqual(STOPPED);
    expect(new Set(list('out').map(read))).toEqual(new Set([read('0.png')]));
  });
});

test('a worker that runs out of memory fails its own input, and the batch goes on', async () => {
  const huge = `<Viewport3D>${'<ModelVisual3D />'.repeat(500_000)}</Viewport3D>`;
  const { run, list } = sliding({ 'huge.xaml': huge, 'b.xaml': slidingScene, 'c.xaml': slidingScene });
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=40' };
  const { status, stderr } = await run('render a.xaml huge.xaml b.xaml c.xaml --size 16x16 -o out', { env });
  expect([status, list('out')]).toEqual([1, ['a.png', 'b.png', 'c.png']]);
  expect(stderr).toMatch(/^huge.xaml ran out of memory\n.*NODE_OPTIONS.*\n.*1 of 4 inputs failed\n$/);
});
