import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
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

test('a save keeps the encoding, and every byte of the lines that were not edited', async () => {
  const view = await startView(FILES, SCENE);
  const declared = (name) => `<?xml version="1.0" encoding="${name}"?>`;
  const bytes = (text) => Buffer.from(text, 'latin1');
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const edit = async (old, from, to) => {
    writeFileSync(view.path(SCENE), old);
    const { text, version } = await read(view);
    const answer = await save(view, text.replace(from, to), version);
    return { ...answer, saved: readFileSync(view.path(SCENE)) };
  };
  const inCodePage = (name) => (text) => bytes(declared(name) + text);
  for (const [encode, letter, encoded = letter, kept = encoded] of [
    [Buffer.from, 'é'],
    [(text) => Buffer.from(`\ufeff${text}`), 'é'],
    [utf16, '\u0a0d😀'],
    [(text) => utf16(text).swap16(), '\u0a0d😀'],
    [bytes, 'e', 'e', '<!-- \xe9 -->'],
    [inCodePage('iso-8859-1'), 'é'],
    [inCodePage('windows-1252'), '€', '\x80'],
    [inCodePage('windows-1251'), 'Ж', '\xc6'],
    // Shift-JIS has the kept letter twice, and an encoder would write the other.
    [inCodePage('Shift_JIS'), '表', '\x95\x5c', '\xed\x40'],
    [inCodePage('gb2312'), '中', '\xd6\xd0'],
    [inCodePage('big5'), '中', '\xa4\xa4'],
    [inCodePage('euc-kr'), '한', '\xc7\xd1'],
  ]) {
    const file = (word) => encode(`${kept}\r\n1\n${word}\r\n1\r\n${kept}\r1\n${word}\n2`);
    expect((await edit(file('@'), /@/g, letter)).saved, letter).toEqual(file(encoded));
  }
  expect(String((await edit('a\r\nb', 'b', 'b\nc\nd')).saved)).toBe('a\r\nb\r\nc\r\nd');
  expect(String((await edit('a\rb\r\n@\n', '@', '')).saved)).toBe('a\rb\r\n\n');
  expect(String((await edit('a\r@\n', '@', '')).saved).replace(/\r\n?/g, '\n')).toBe('a\n\n');

  const cyrillic = inCodePage('windows-1251')('\n\xc6');
  expect(String((await edit(cyrillic, 'windows-1251', 'utf-8')).saved)).toBe(`${declared('utf-8')}\nЖ`);
  for (const [old, from, cause] of [
    [cyrillic, 'Ж', /line 2 has .*é/],
    [bytes('<!-- \xe9 @ -->'), '@', /could not be read/],
  ])
    expect(await edit(old, from, 'é')).toEqual({
      status: 422,
      text: expect.stringMatching(cause),
      saved: old,
    });
});

test('a save leaves a read-only file alone, and creates a deleted file again as it was encoded', async () => {
  const view = await startView({ [SCENE]: '\ufeffa\r\nb' }, SCENE);
  const { version } = await read(view);
  chmodSync(view.path(SCENE), 0o444);
  expect((await save(view, 'c', version)).text).toContain('read-only');
  expect((await read(view)).version).toBe(version);
  chmodSync(view.path(SCENE), 0o644);
  rmSync(view.path('site'), { recursive: true });
  expect(await read(view)).toEqual({ text: 'a\nb', version, isDeleted: true });
  expect((await save(view, 'a\nc', version)).status).toBe(200);
  expect(readFileSync(view.path(SCENE), 'utf8')).toBe('\ufeffa\r\nc');
});

test('it counts a file renamed into place, changed data, and a missing file that appears', async () => {
  const view = await startView({ ...FILES, 'data.json': '1' }, SCENE, '--data', 'data.json');
  const count = async () => Number((await ask(view, '/changes')).text);
  await locate(view, 'wood.png');
  await locate(view, 'new/Stone.png');
  expect(await count()).toBe(0);
  writeFileSync(view.path('draft'), '<Grid />');
  renameSync(view.path('draft'), view.path(SCENE));
  expect(await count()).toBe(1);
  writeFileSync(view.path('data.json'), '22');
  expect([await count(), (await ask(view, '/data.json')).text]).toEqual([2, '22']);
  mkdirSync(view.path('site/new'));
  writeFileSync(view.path('site/new/stone.png'), 'stone');
  expect([await count(), await count()]).toEqual([3, 3]);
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
