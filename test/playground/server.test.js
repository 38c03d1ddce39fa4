import { once } from 'node:events';
import { readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { loadFiles } from '../formats/support.js';
import { workspace } from '../support/workspace.js';
import { startView } from './support.js';

const SCENE = 'site/scene.xaml';
const FILES = { [SCENE]: '<Page />', 'site/wood.png': 'wood', 'private.txt': 'private' };

/** Unlike `fetch`, it sends the path and the headers as they are given. */
async function ask({ url }, path, { body, ...options } = {}) {
  const [response] = await once(
    request(url, { path: new URL(url).pathname + path.slice(1), ...options }).end(body),
    'response',
  );
  return { status: response.statusCode, text: await text(response) };
}

const read = async (view) => JSON.parse((await ask(view, '/file')).text);
const save = (view, body, version, headers) =>
  ask(view, '/file', { method: 'PUT', body, headers: { 'if-match': version, ...headers } });
const locate = (view, path, from = SCENE) => ask(view, `/locate?${new URLSearchParams({ path, from })}`);
const linked = (view, file) => ask(view, `/linked?${new URLSearchParams({ file })}`);

test('it answers on loopback, and only its own page', async () => {
  const view = await startView(FILES, SCENE);
  const { hostname, port, origin } = new URL(view.url);
  expect(hostname).toBe('127.0.0.1');
  const statusWith = async (headers, path = '/file') => (await ask(view, path, { headers })).status;
  expect(await statusWith({ origin })).toBe(200);
  expect(await statusWith({ host: `localhost:${port}` })).toBe(200);
  expect(await statusWith({ 'sec-fetch-site': 'cross-site' }, '/')).toBe(200);
  for (const headers of [
    { host: `other.test:${port}` },
    { host: `127.0.0.1.other.test:${port}` },
    { origin: 'http://other.test' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
  ]) {
    expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
    expect((await save(view, 'changed', (await read(view)).version, headers)).status).toBe(403);
  }
  expect(readFileSync(view.path(SCENE), 'utf8')).toBe('<Page />');
});

test('it serves what the scene names under the root, and nothing outside', async () => {
  const view = await startView(FILES, SCENE);
  symlinkSync(view.path('private.txt'), view.path('site/link.txt'));
  const { file } = JSON.parse((await locate(view, 'WOOD.png')).text);
  expect(await linked(view, file)).toEqual({ status: 200, text: 'wood' });

  for (const path of ['../private.txt', 'link.txt', '/../private.txt'])
    expect((await locate(view, path)).text).toContain('is outside');
  expect((await locate(view, 'private.txt', 'other.xaml')).status).toBe(422);
  for (const name of ['private.txt', view.path('private.txt')])
    expect((await linked(view, name)).status).toBe(422);
  for (const path of ['/../index.js', '/%2e%2e/index.js', '/private.txt', `/${SCENE}`])
    expect((await ask(view, path)).status).toBe(404);

  rmSync(view.path(file));
  symlinkSync(view.path('private.txt'), view.path(file));
  expect((await linked(view, file)).text).toContain('is outside');
});

test('whoever lacks the printed address gets the gallery, and nothing of the file', async () => {
  const view = await startView(FILES, SCENE);
  const stranger = { url: new URL('/', view.url).href };
  expect((await ask(stranger, '/')).text).toContain('<viewport-3d');
  expect((await ask(stranger, '/session.json')).text).toBe('{}');
  const saved = await save(stranger, 'changed', (await read(view)).version);
  for (const answer of [saved, await ask(stranger, '/file'), await linked(stranger, SCENE)])
    expect(answer.status).toBe(404);
  expect(new URL((await startView(FILES, SCENE)).url).pathname).not.toBe(new URL(view.url).pathname);
});

test('with no file it serves only the application', async () => {
  const view = await startView(FILES);
  expect((await ask(view, '/')).text).toContain('<viewport-3d');
  for (const answer of [await ask(view, '/file'), await locate(view, 'private.txt')])
    expect(answer.status).toBe(404);
});

test('a save never replaces a version that it has not seen', async () => {
  const view = await startView(FILES, SCENE);
  const { version } = await read(view);
  const racing = await Promise.all(['one', 'two'].map((body) => save(view, body, version)));
  expect(racing.map(({ status }) => status).sort()).toEqual([200, 412]);

  const seen = await read(view);
  writeFileSync(view.path(SCENE), 'theirs');
  expect((await save(view, 'mine', seen.version)).status).toBe(412);
  expect((await save(view, 'mine', '')).status).toBe(422);
  expect(readFileSync(view.path(SCENE), 'utf8')).toBe('theirs');
  expect(view.list('site')).toEqual(['scene.xaml', 'wood.png']);
});

test('a save keeps the encoding and the line ends, or is refused', async () => {
  const view = await startView(FILES, SCENE);
  const latin = '<?xml version="1.0" encoding="iso-8859-1"?>';
  for (const [start, encoding] of [
    ['', 'utf8'],
    ['\ufeff', 'utf8'],
    ['\ufeff', 'utf16le'],
    [latin, 'latin1'],
  ]) {
    writeFileSync(view.path(SCENE), `${start}a\r\nb`, encoding);
    const { text, version } = await read(view);
    await save(view, `${text}\né`, version);
    expect(readFileSync(view.path(SCENE))).toEqual(Buffer.from(`${start}a\r\nb\r\né`, encoding));
  }
  expect((await save(view, `${latin}Ж`, (await read(view)).version)).text).toContain('in its encoding');
});

test('it tells of a save that renames another file into place', async () => {
  const view = await startView(FILES, SCENE);
  const [changes] = await once(request(`${view.url}changes`).end(), 'response');
  writeFileSync(view.path('draft'), '<Grid />');
  renameSync(view.path('draft'), view.path(SCENE));
  expect(String(await once(changes, 'data'))).toContain('changed');
  changes.destroy();
});

test('an absent file, and a port that is taken, are errors', async () => {
  const { run } = workspace();
  expect(await run('view absent.xaml')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('absent.xaml'),
  });
  const { port } = new URL((await startView({})).url);
  expect(await run(`view --port ${port}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('in use'),
  });
});

test('a STEP file reaches the page as triangles', async () => {
  const step = readFileSync(new URL('../formats/inputs/red-ball.step', import.meta.url));
  const view = await startView({ 'ball.step': step }, 'ball.step');
  const bytes = Buffer.from(await (await fetch(`${view.url}linked?file=ball.step`)).arrayBuffer());
  expect(bytes.toString('latin1', 0, 2)).toBe('PK');
  const scene = await loadFiles({ 'ball.step': bytes });
  expect(scene.root.bounds.sizeZ).toBeCloseTo(50.8);
});
