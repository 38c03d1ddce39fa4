// However the command is stopped, it says why, and leaves no part of a file.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { COMMAND, slidingScene, workspace } from '../support/workspace.js';

const square = (x, y) => `POLYGON((${x} ${y}, ${x + 1} ${y}, ${x + 1} ${y + 1}, ${x} ${y + 1}, ${x} ${y}))`;
const sliding = (files) => workspace({ 'a.xaml': slidingScene, 'a.wkt': square(0, 0), ...files });

/** `script` calls the command as `viewport3d`. */
function inShell({ path }, script) {
  const prelude = 'viewport3d() { "$NODE" "$COMMAND" "$@"; };';
  const env = { ...process.env, NODE: process.execPath, COMMAND };
  const { status, stderr } = spawnSync('sh', ['-c', prelude + script], {
    cwd: path(),
    env,
    encoding: 'utf8',
  });
  return [status, stderr];
}

async function endOf(child) {
  const [stderr, [status, signal]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  return [signal ?? status, stderr];
}

const STREAMING = [
  'render a.xaml -o -',
  'render a.xaml --size 64x64 --turntable -o -',
  'render a.xaml --size 64x64 --turntable --format mp4 -o -',
  'convert a.xaml -o -',
  'map a.wkt -o -',
  'probe a.xaml --at 400,300 --at 401,300',
  'check a.xaml absent.xaml absent.xaml absent.xaml absent.xaml absent.xaml --json',
  'render --help',
];

describe('a full disk', () => {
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

  test.each(['mp4', 'webm'])('fails a short film in %s, which ffmpeg writes only as it ends', (format) => {
    const line = `viewport3d render a.xaml --size 16x16 --duration 0.2 --format ${format} -o /dev/full`;
    expect(inShell(sliding(), line)).toEqual([1, expect.stringContaining('No space left on device')]);
  });

  test.each(STREAMING)('fails "%s" when it cuts standard output short', (line) => {
    expect(inShell(sliding(), `ulimit -f 1; viewport3d ${line} > out`)).toEqual([
      1,
      expect.stringContaining('cannot write to standard output: file too large'),
    ]);
  });

  test('for the warnings does not cost the picture', () => {
    const folder = workspace({ 'empty.xaml': '<Viewport3D />' });
    expect(inShell(folder, 'viewport3d render empty.xaml 2> /dev/full')).toEqual([0, '']);
    expect(folder.list()).toEqual(['empty.png', 'empty.xaml']);
  });
});

test.each(STREAMING)('a closed pipe fails "%s"', async (line) => {
  const child = sliding().start(line);
  child.stdout.destroy();
  expect(await endOf(child)).toEqual([
    1,
    expect.stringContaining('cannot write to standard output: broken pipe'),
  ]);
});

describe('Ctrl-C', () => {
  const STOPPED = ['SIGINT', 'viewport3d: stopped by SIGINT; no unfinished file is left\n'];

  test.each(['gif', 'mp4'])('during a film in %s leaves the old file and no other', async (format) => {
    const { start, list, path } = sliding({ [`a.${format}`]: 'old' });
    const before = list();
    const child = start(`render a.xaml --size 64x64 --duration 3000 -o a.${format}`);
    const isWriting = () => list().some((name) => !before.includes(name) && statSync(path(name)).size > 0);
    await expect.poll(isWriting, { timeout: 60_000 }).toBe(true);
    child.kill('SIGINT');
    expect(await endOf(child)).toEqual(STOPPED);
    expect([list(), readFileSync(path(`a.${format}`), 'utf8')]).toEqual([before, 'old']);
  });

  test.each(['render - -o a.png', 'convert - -o a.glb', 'check -'])(
    'stops "%s" as it reads',
    async (line) => {
      const { start, list } = workspace();
      const child = start(line);
      // More than a pipe holds, so the write ends only once the command is reading.
      await new Promise((resolve) => child.stdin.write(' '.repeat(1 << 20), resolve));
      child.kill('SIGINT');
      expect([await endOf(child), list()]).toEqual([STOPPED, []]);
    },
  );

  test('during a batch leaves only whole pictures', async () => {
    const inputs = Array.from({ length: 300 }, (_, i) => [`${i}.xaml`, slidingScene]);
    const { start, list, path } = workspace({ ...Object.fromEntries(inputs), 'out/0.png': 'old' });
    const child = start(`render ${inputs.map(([name]) => name).join(' ')} -o out`);
    await expect.poll(() => list('out').includes('1.png'), { timeout: 60_000, interval: 5 }).toBe(true);
    child.kill('SIGINT');
    expect(await endOf(child)).toEqual(STOPPED);
    const contents = new Set(list('out').map((name) => readFileSync(path('out', name), 'latin1')));
    expect(contents).toEqual(new Set(['old', readFileSync(path('out/1.png'), 'latin1')]));
  });
});

test('a thread that runs out of memory fails its own input, and the batch goes on', async () => {
  const huge = `<Viewport3D>${'<ModelVisual3D />'.repeat(500_000)}</Viewport3D>`;
  const { run, list } = sliding({ 'huge.xaml': huge, 'b.xaml': slidingScene, 'c.xaml': slidingScene });
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=40' };
  const { status, stderr } = await run('render a.xaml huge.xaml b.xaml c.xaml --size 16x16 -o out', { env });
  expect([status, list('out')]).toEqual([1, ['a.png', 'b.png', 'c.png']]);
  expect(stderr).toMatch(/^huge.xaml: the thread that drew it died: .*memory[^]*1 of 4 inputs failed\n$/);
});
