import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { load, parse, render } from 'viewport3d/node';
import { describe, expect, test } from 'vitest';
import { pixelAt } from '../support/pictures.js';
import { hasLinks, isCaseSensitive, isPosix } from '../support/systems.js';
import { flatImage, squareScene, texturedScene, workspace, WPF_PROJECT } from '../support/workspace.js';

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
    const files = {
      'App.csproj': WPF_PROJECT,
      'Images/red wood.png': redPng,
      'Views/a.xaml': texturedScene(uri),
    };
    expect(await middleOf(load(workspace(files).path('Views/a.xaml')))).toEqual(RED);
  });

  test.runIf(isCaseSensitive)('by the exact name before one in another case', async () => {
    const blue = await flatImage('blue').png().toBuffer();
    const { path } = workspace({ 'A.png': blue, 'a.png': redPng, 'a.xaml': texturedScene('a.png') });
    expect(await middleOf(load(path('a.xaml')))).toEqual(RED);
  });

  test.runIf(hasLinks)('through a link, and by its full path, under the root', async () => {
    const { path } = workspace({ 'real/a.png': redPng });
    symlinkSync(path('real'), path('link'));
    for (const uri of ['link/a.png', path('real/a.png'), pathToFileURL(path('real/a.png')).href])
      expect(await middleOf(parse(texturedScene(uri), { root: path() }))).toEqual(RED);
  });
});

describe('a scene is refused', () => {
  test('every file, if it was parsed with no root', async () => {
    await expect(parse(texturedScene('package.json'))).rejects.toThrow('Give the option root');
  });

  test.runIf(isPosix)('a pipe, on which it would wait for ever', async () => {
    const { path } = workspace();
    execFileSync('mkfifo', [path('pipe.png')]);
    await expect(parse(texturedScene('pipe.png'), { root: path() })).rejects.toThrow('not a file');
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
