import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { load, parse, render } from 'viewport3d/node';
import { describe, expect, onTestFinished, test } from 'vitest';
import { pixelAt } from '../support/pictures.js';
import { flatImage, NAMESPACES, squareScene, texturedScene, workspace } from '../support/workspace.js';

const RED = [255, 0, 0, 255];
const redPng = await flatImage('red').png().toBuffer();
const middleOf = async (loading) => pixelAt(await render(await loading, { size: '16x16' }), 8, 8);

describe('text', () => {
  const xaml = squareScene().replace('x:Name="square"', 'x:Name="carréŠ"');
  const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>\r\n${xaml}`;
  const utf16 = (text) => Buffer.from(text, 'utf16le');

  test.each([
    ['UTF-8', Buffer.from(xaml)],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${xaml}`)],
    ['UTF-8 that claims to be UTF-16', Buffer.from(declared('utf-16'))],
    ['UTF-16LE with a mark', utf16(`\ufeff${xaml}`)],
    ['UTF-16BE with a mark', utf16(`\ufeff${xaml}`).swap16()],
    ['declared UTF-16LE', utf16(declared('utf-16'))],
    ['declared UTF-16BE', utf16(declared('utf-16')).swap16()],
    ['declared Windows-1252', Buffer.from(declared('windows-1252').replace('Š', '\x8a'), 'latin1')],
  ])('in %s loads', async (_, bytes) => {
    const { path } = workspace({ 'a.xaml': bytes });
    expect((await load(pathToFileURL(path('a.xaml')))).findName('carréŠ').typeName).toBe('GeometryModel3D');
  });

  test('in a declared multi-byte encoding loads', async () => {
    const bytes = Buffer.from(declared('shift_jis').replace('carréŠ', '\x8e\x6c\x8a\x70'), 'latin1');
    expect((await parse(bytes)).findName('四角').typeName).toBe('GeometryModel3D');
  });
});

describe('a scene finds an image', () => {
  test.each([
    '..\\IMAGES\\Red Wood.PNG',
    '../images/red%20wood.png',
    '/Images/red wood.png',
    'pack://application:,,,/images/red wood.png',
    '/App;component/images/red wood.png',
  ])('in its project as %s', async (uri) => {
    const files = { 'App.csproj': '', 'Images/red wood.png': redPng, 'Views/a.xaml': texturedScene(uri) };
    expect(await middleOf(load(workspace(files).path('Views/a.xaml')))).toEqual(RED);
  });

  test('by the exact name before one in another case', async () => {
    const blue = await flatImage('blue').png().toBuffer();
    const { path } = workspace({ 'A.png': blue, 'a.png': redPng, 'a.xaml': texturedScene('a.png') });
    expect(await middleOf(load(path('a.xaml')))).toEqual(RED);
  });

  test('through a link, and by its full path, under the root', async () => {
    const { path } = workspace({ 'real/a.png': redPng });
    symlinkSync(path('real'), path('link'));
    for (const uri of ['link/a.png', path('real/a.png'), pathToFileURL(path('real/a.png')).href])
      expect(await middleOf(parse(texturedScene(uri), { root: path() }))).toEqual(RED);
  });
});

describe('a scene is refused', () => {
  const confined = () => {
    const space = workspace({ 'secret.png': redPng, 'scene-2/a.png': redPng, 'scene/keep': '' });
    symlinkSync(space.path('secret.png'), space.path('scene/link.png'));
    symlinkSync(space.path(), space.path('scene/up'));
    return { ...space, open: (xaml) => parse(xaml, { root: space.path('scene') }) };
  };

  test.each([
    '../secret.png',
    '..\\SECRET.png',
    '%2e%2e/secret.png',
    '/../secret.png',
    '../absent.png',
    '../scene-2/a.png',
    'link.png',
    'up/secret.png',
    'up/absent.png',
    'pack://siteoforigin:,,,/../secret.png',
  ])('the file %s outside its root', async (uri) => {
    await expect(confined().open(texturedScene(uri))).rejects.toThrow(/:10:\d+: .* is outside /);
  });

  test('a full path outside its root', async () => {
    const { path, open } = confined();
    await expect(open(texturedScene(pathToFileURL(path('secret.png'))))).rejects.toThrow('--root');
    await expect(open(texturedScene(path('secret.png')))).rejects.toThrow('--root');
  });

  test('a dictionary outside its root', async () => {
    const xaml = `<Grid ${NAMESPACES}><Grid.Resources><ResourceDictionary Source="../d.xaml" /></Grid.Resources></Grid>`;
    const { path } = workspace({ 'scene/a.xaml': xaml, 'd.xaml': `<ResourceDictionary ${NAMESPACES} />` });
    await expect(load(path('scene/a.xaml'))).rejects.toThrow('is outside');
    await expect(load(path('scene/a.xaml'), { root: path() })).resolves.toBeDefined();
  });

  test('every file, if it was parsed with no root', async () => {
    await expect(parse(texturedScene('package.json'))).rejects.toThrow('Give the option root');
  });

  test('the network, with no request made', async () => {
    let connections = 0;
    const server = createServer((_, response) => response.end(redPng)).on('connection', () => connections++);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    const xaml = texturedScene(`http://127.0.0.1:${server.address().port}/a.png`);
    await expect(confined().open(xaml)).rejects.toThrow('is not fetched');
    expect((await parse(xaml, { lenient: true })).warnings[0].reason).toContain('is not fetched');
    expect(connections).toBe(0);
  });

  test('a pipe, on which it would wait for ever', async () => {
    const { path, open } = confined();
    execFileSync('mkfifo', [path('scene/pipe.png')]);
    await expect(open(texturedScene('pipe.png'))).rejects.toThrow('not a file');
  });

  test('a file past the size limit, unread', async () => {
    const { path } = workspace({ 'a.xaml': squareScene(), 'huge.xaml': '' });
    truncateSync(path('huge.xaml'), 500_000_001);
    await expect(load(path('huge.xaml'))).rejects.toThrow(
      'huge.xaml has more than the limit of 500,000,000 bytes',
    );
    await expect(load(path('a.xaml'), { limits: { fileBytes: 10 } })).rejects.toThrow('limit of 10 bytes');
  });
});
