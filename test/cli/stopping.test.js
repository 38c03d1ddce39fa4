// --timeout and signals stop the command even while its event loop is blocked.
import { once } from 'node:events';
import sqlite from 'node-sqlite3-wasm';
import { describe, expect, test } from 'vitest';
import { endlessScene } from '../support/heavy-scenes.js';
import { descendantsOf, stillRunning } from '../support/processes.js';
import { isPosix } from '../support/systems.js';
import { NAMESPACES, slidingScene, workspace } from '../support/workspace.js';
import { endOf, inShell } from './support.js';

const ENDLESS_VIEW = `CREATE VIEW places AS
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) AS latitude, 1 AS longitude FROM n`;

/** The application's code blocks for ever, as loading.xaml loads or at the second frame of drawing.xaml. */
function blocking() {
  const window = (name) => `<Window ${NAMESPACES} x:Class="${name}" Width="8" Height="8" Background="Red" />`;
  return workspace({
    'a.xaml': slidingScene,
    'endless.xaml': endlessScene.replace('<Viewport3D ', '$&Width="2000" Height="2000" '),
    'loading.xaml': window('Loading'),
    'drawing.xaml': window('Drawing'),
    'code.js': `import { DispatcherTimer, Window } from 'viewport3d';
      function block() { console.log('blocked'); for (;;); }
      export class Loading extends Window { constructor() { super(); block(); } }
      export class Drawing extends Window {
        constructor() {
          super();
          this.initializeComponent();
          const timer = new DispatcherTimer({ interval: 0.1 });
          timer.tick.add(block);
          timer.start();
        }
      }`,
  });
}

describe('--timeout', () => {
  test('fails one input of a batch, and the rest go on', async () => {
    const { run, list } = blocking();
    const { status, stderr } = await run('render endless.xaml a.xaml --threads 1 --timeout 2 -o out');
    expect([status, list('out')]).toEqual([1, ['a.png']]);
    expect(stderr).toMatch(
      /^endless.xaml took longer than the timeout of 2 seconds\n.*\n.*1 of 2 inputs failed\n$/,
    );
  });

  test.each([
    'check loading.xaml --code code.js',
    'convert loading.xaml --code code.js -o a.glb',
    'probe endless.xaml --at 1,1',
    'render endless.xaml --duration 1',
  ])('stops "%s" and leaves no file', async (line) => {
    const { run, list } = blocking();
    const before = list();
    const { status, stdout, stderr } = await run(`${line} --timeout 0.5`);
    expect([status, stdout + stderr, list()]).toEqual([
      1,
      expect.stringContaining('timeout of 0.5 seconds'),
      before,
    ]);
  });

  test.each(['render - -o -', 'check - --json'])(
    'changes nothing in "%s" when there is time',
    async (line) => {
      const run = (more) => workspace().run(`${line} --size 16x16 ${more}`, { input: slidingScene });
      expect(await run('--timeout 100')).toEqual(await run(''));
    },
  );

  test.runIf(isPosix)('reads a descriptor that the shell opened', () => {
    const folder = blocking();
    expect(inShell(folder, 'viewport3d render /dev/fd/3 --timeout 100 -o a.png 3< a.xaml')).toEqual([0, '']);
  });
});

describe.runIf(isPosix)('a signal', () => {
  test.each([
    ['SIGINT', 'render loading.xaml'],
    ['SIGTERM', 'convert loading.xaml -o a.glb'],
    ['SIGINT', 'render drawing.xaml --duration 1'],
    ['SIGTERM', 'render drawing.xaml --duration 1'],
  ])('%s ends "%s", and leaves no file or process', async (signal, line) => {
    const { start, list } = blocking();
    const before = list();
    const child = start(`${line} --code code.js`);
    await once(child.stdout, 'data');
    const workers = descendantsOf(child.pid);
    child.kill(signal);
    expect([(await endOf(child))[0], list(), stillRunning(workers)]).toEqual([signal, before, []]);
  });

  test("ends an endless query, and removes the database's private copy", async () => {
    const { start, list, path } = workspace({ 'tmp/other': '' });
    const database = new sqlite.Database(path('a.sqlite'));
    database.exec(ENDLESS_VIEW);
    database.close();
    const child = start('map a.sqlite', { env: { ...process.env, TMPDIR: path('tmp') } });
    const isLocked = () => list('tmp').length > 1 && list(`tmp/${list('tmp')[1]}`).includes('copy.lock');
    await expect.poll(isLocked, { timeout: 60_000 }).toBe(true);
    child.kill('SIGINT');
    expect([(await endOf(child))[0], list('tmp')]).toEqual(['SIGINT', ['other']]);
  });
});
