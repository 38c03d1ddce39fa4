import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Color, InputError, Point3D } from 'viewport3d';
import { BoundError, createPool, load, Picture, render } from 'viewport3d/node';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { binaryStl, squareGlb } from '../formats/support.js';
import { ENDLESS_SIZE, endlessScene } from '../support/heavy-scenes.js';
import { descendantsOf, stillRunning } from '../support/processes.js';
import { isPosix } from '../support/systems.js';
import {
  flatImage,
  NAMESPACES,
  slidingScene,
  texturedScene,
  workspace,
  WPF_PROJECT,
} from '../support/workspace.js';

const SMALL = { size: '16x16' };
const ENDLESS = { size: ENDLESS_SIZE };
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const scenes = () => workspace({ 'a.xaml': slidingScene, 'endless.xaml': endlessScene }).path;

function poolOf(options) {
  const pool = createPool({ size: 1, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

/** A pool with one worker that is ready, and that worker's process id. */
async function startedPool(path, options) {
  const others = descendantsOf(process.pid);
  const pool = poolOf(options);
  await pool.render(path('a.xaml'), SMALL);
  return { pool, pid: descendantsOf(process.pid).find((pid) => !others.includes(pid)) };
}

describe('a job', () => {
  const pool = createPool({ size: 1 });
  afterAll(() => pool.close());

  test('gives the bytes that load and render give', async () => {
    const { path } = workspace({
      'a.xaml': slidingScene,
      'b.xaml': texturedScene('red.png'),
      'red.png': await flatImage('red').png().toBuffer(),
      'c.stl': binaryStl(),
      'd.glb': await squareGlb(),
      'e.xaml': `<TextBlock ${NAMESPACES} Width="60" Height="20" Text="{Binding name}" />`,
    });
    for (const [name, loading, drawing] of [
      ['a.xaml', { set: { 'paint.Color': 'Red' } }, { size: [33, 21], time: 0.5, scale: 2 }],
      ['b.xaml', { root: pathToFileURL(path()) }, { width: 40, background: Color.from('#80102030') }],
      ['c.stl', {}, { ...SMALL, view: 'top', color: 'Lime', overlay: 'wireframe' }],
      ['d.glb', {}, { size: '1x1cm', dpi: 150 }],
      ['e.xaml', { data: { name: 'Cube' } }, {}],
    ]) {
      const picture = await pool.render(pathToFileURL(path(name)), { ...loading, ...drawing });
      expect(picture).toBeInstanceOf(Picture);
      expect(picture.png(), name).toEqual((await render(await load(path(name), loading), drawing)).png());
    }
  });

  test('keeps the class, place and advice of an error, and passes warnings on', async () => {
    const file = workspace({ 'a.xaml': `<Grid ${NAMESPACES}>\n<Bordr />\n</Grid>` }).path('a.xaml');
    const [error, { message, reason, wayOut, location }] = await Promise.all(
      [pool.render(file), load(file)].map(failureOf),
    );
    expect(error).toBeInstanceOf(InputError);
    expect(error).toMatchObject({
      message,
      reason,
      wayOut,
      location: { file, line: 2, lineText: location.lineText },
    });
    const { warnings } = await pool.render(file, { ...SMALL, lenient: true });
    expect(warnings).toMatchObject([{ reason: expect.stringContaining('Bordr'), location: { line: 2 } }]);
    await expect(pool.render(`${file}-absent/a.stl`)).rejects.toThrow(/cannot read .*a.stl: no such file/);
  });

  test('reads only its own folder, even inside a WPF project, unless it is given a root', async () => {
    const { path } = workspace({
      'app.csproj': WPF_PROJECT,
      'secret.png': await flatImage('red').png().toBuffer(),
      'uploads/a.xaml': texturedScene('../secret.png'),
    });
    await load(path('uploads/a.xaml'));
    await expect(pool.render(path('uploads/a.xaml'))).rejects.toThrow('secret.png is outside');
    expect((await pool.render(path('uploads/a.xaml'), { ...SMALL, root: path() })).width).toBe(16);
  });

  test("may not choose a huge picture, and keeps to the caller's limits", async () => {
    const { path } = workspace({
      'wide.xaml': `<Grid ${NAMESPACES} Width="9000" Height="2" />`,
      'c.stl': binaryStl(),
    });
    await expect(pool.render(path('wide.xaml'))).rejects.toThrow('asks for a picture of 9000x2 pixels');
    expect((await pool.render(path('wide.xaml'), { width: 9000 })).width).toBe(9000);
    await expect(pool.render(path('c.stl'), { limits: { fileBytes: 9 } })).rejects.toThrow(
      'limit of 9 bytes',
    );
  });

  test.each([
    [{ code: {} }, 'does not take the option code'],
    [{ data: { at: [new Point3D(1, 2, 3)] } }, 'must be plain data'],
    [{ set: { 'a.B': () => 1 } }, 'whose values are plain data'],
    [{ sise: '1x1' }, 'size'],
  ])('refuses %o', (options, message) => expect(pool.render('a.xaml', options)).rejects.toThrow(message));
});

test.each([
  [{ timeout: 30_000 }, 'in seconds'],
  [{ memory: 2 }, 'in megabytes'],
  [{ memory: 2 ** 20 }, 'in megabytes'],
  [{ size: '256x256' }, 'the number of workers'],
])('createPool(%o) says what it expects', (options, message) => {
  expect(() => createPool(options)).toThrow(message);
});

test('a job past its timeout fails alone, and waiting does not count', async () => {
  const [path, pool] = [scenes(), poolOf({ timeout: 2 })];
  const [error, picture] = await Promise.all([
    failureOf(pool.render(path('endless.xaml'), ENDLESS)),
    pool.render(path('a.xaml'), SMALL),
  ]);
  expect(error).toBeInstanceOf(BoundError);
  expect(error).toMatchObject({ bound: 'timeout', message: expect.stringContaining('timeout of 2 seconds') });
  expect(picture.width).toBe(16);
});

test('a job past its memory fails alone, although the memory is outside the JavaScript heap', async () => {
  const [path, pool] = [scenes(), poolOf({ memory: 200 })];
  await expect(pool.render(path('a.xaml'), { size: '8000x8000' })).rejects.toThrow('would need');
  const error = await failureOf(pool.render(path('a.xaml'), { size: '8000x8000', limits: { memory: 9e9 } }));
  expect(error).toBeInstanceOf(InputError);
  expect(error).toMatchObject({ bound: 'memory', message: expect.stringContaining('200 megabytes') });
  expect((await pool.render(path('a.xaml'), SMALL)).width).toBe(16);
});

test('memory may be given in bytes, and a refusal says to raise it', async () => {
  const { reason, wayOut } = await failureOf(
    poolOf({ memory: 500e6 }).render(scenes()('a.xaml'), { size: '9000x9000' }),
  );
  expect(reason).toContain('limit of 300,000,000 bytes');
  expect(wayOut).toContain("createPool's option memory");
});

test('many jobs may share a signal without a warning', async () => {
  const [path, pool, { signal }, warnings] = [scenes(), poolOf(), new AbortController(), []];
  const listener = ({ name }) => warnings.push(name);
  process.on('warning', listener);
  onTestFinished(() => void process.off('warning', listener));
  await Promise.all(Array.from({ length: 12 }, () => pool.render(path('a.xaml'), { ...SMALL, signal })));
  expect(warnings).toEqual([]);
});

test('small jobs pass a heavy one, and a signal stops a job that is running or waiting', async () => {
  const [path, pool, stop] = [scenes(), poolOf({ size: 2, timeout: 600 }), new AbortController()];
  const startEndless = () =>
    failureOf(pool.render(path('endless.xaml'), { ...ENDLESS, signal: stop.signal }));
  const first = startEndless();
  await Promise.all([1, 2, 3].map(() => pool.render(path('a.xaml'), SMALL)));
  const failures = Promise.all([first, startEndless(), startEndless()]);
  await setTimeout(20);
  stop.abort('enough');
  expect([...(await failures), await startEndless()]).toEqual(Array(4).fill('enough'));
  expect((await pool.render(path('a.xaml'), SMALL)).width).toBe(16);
});

test('close waits for the jobs that were given, and refuses more', async () => {
  const [path, pool] = [scenes(), poolOf()];
  const jobs = [1, 2, 3].map(() => pool.render(path('a.xaml'), SMALL));
  const closed = pool.close();
  await expect(pool.render(path('a.xaml'))).rejects.toThrow('the pool is closed');
  await closed;
  expect((await Promise.all(jobs)).map(({ width }) => width)).toEqual([16, 16, 16]);
});

/** Starts a program that has a `pool`, and waits for its first output. */
async function startProgram(path, body) {
  const script = `import { createPool } from 'viewport3d/node';
    const pool = createPool({ size: 1, timeout: 600 });
    process.chdir(${JSON.stringify(path())});
    console.log((await pool.render('a.xaml', { size: '16x16' })).width);
    ${body}`;
  // `node --watch` sets this variable, which makes each worker report its imports to its parent.
  const env = { ...process.env, WATCH_REPORT_DEPENDENCIES: '1' };
  const child = spawn(process.execPath, ['--input-type=module', '--eval', script], { env });
  const ended = once(child, 'close');
  onTestFinished(() => (child.kill('SIGKILL'), ended));
  expect(String(await once(child.stdout, 'data')).trim()).toBe('16');
  return { child, ended };
}

test('a job keeps the process alive, and an idle pool does not', async () => {
  expect(await (await startProgram(scenes(), '')).ended).toEqual([0, null]);
});

describe.runIf(isPosix)('a worker', () => {
  test('that is killed fails only its job, and none if it is idle', async () => {
    const path = scenes();
    const { pool, pid } = await startedPool(path);
    const job = failureOf(pool.render(path('endless.xaml'), ENDLESS));
    await setTimeout(20);
    process.kill(pid, 'SIGKILL');
    expect((await job).message).toContain('ended with SIGKILL');
    expect(await job).not.toBeInstanceOf(InputError);
    await pool.render(path('a.xaml'), SMALL);
    const [idle] = descendantsOf(process.pid);
    process.kill(idle, 'SIGKILL');
    await expect.poll(() => stillRunning([idle])).toEqual([]);
    await setTimeout(50);
    expect((await pool.render(path('a.xaml'), SMALL)).width).toBe(16);
    await pool.close();
    expect(descendantsOf(process.pid)).toEqual([]);
  });

  test('outlasts a signal to its whole group, and is replaced after a large job', async () => {
    const path = scenes();
    const { pool, pid } = await startedPool(path);
    process.kill(pid, 'SIGINT');
    await pool.render(path('a.xaml'), SMALL);
    expect(stillRunning([pid])).toEqual([pid]);
    await pool.render(path('a.xaml'), { size: '7000x7000' });
    await expect.poll(() => stillRunning([pid]), { timeout: 20_000 }).toEqual([]);
  });

  test('does not outlive a parent that is killed during a job', async () => {
    const { child } = await startProgram(
      scenes(),
      `await pool.render('endless.xaml', { size: '${ENDLESS_SIZE}' });`,
    );
    const workers = descendantsOf(child.pid);
    expect(workers).toHaveLength(1);
    child.kill('SIGKILL');
    await expect.poll(() => stillRunning(workers), { timeout: 20_000 }).toEqual([]);
  });
});
