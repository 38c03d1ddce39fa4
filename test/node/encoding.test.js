import { readFileSync } from 'node:fs';
import { readModel } from 'viewport3d/formats';
import { load, parse } from 'viewport3d/node';
import { expect, test } from 'vitest';
import { startView } from '../playground/support.js';
import { NAMESPACES, workspace } from '../support/workspace.js';

const bytes = (text) => Buffer.from(text, 'latin1');
const label = (text) => `<TextBlock Text="${text}" />`;
const textOf = async (xaml, encoding) => (await parse(xaml, { encoding })).root.text;

test.each([
  ['windows-1252', '\x80 gr\xfcn', '€ grün'],
  ['1252', '\x80', '€'],
  ['CP1251', '\xc4\xee\xec', 'Дом'],
  ['windows-1250', '\xa3\xf3d\x9f', 'Łódź'],
  ['cp932', '\x93\xfa\x96\x7b', '日本'],
  ['gbk', '\xd6\xd0\xce\xc4', '中文'],
])('the encoding %s is read', async (encoding, written, text) => {
  expect(await textOf(bytes(label(written)), encoding)).toBe(text);
});

test('UTF-8, a byte order mark and a declaration all win over the option', async () => {
  const declared = `<?xml version="1.0" encoding="windows-1252"?>${label('ñ')}`;
  for (const xaml of [
    Buffer.from(label('ñ')),
    Buffer.from(`\ufeff${label('ñ')}`, 'utf16le'),
    bytes(declared),
  ])
    expect(await textOf(xaml, 'windows-1251')).toBe('ñ');
});

test('UTF-16 with no byte order mark is read when it is named', async () => {
  expect(await textOf(Buffer.from(label('a'), 'utf16le'), 'utf-16le')).toBe('a');
});

test('a refusal names the encoding that failed, and the option', async () => {
  await expect(parse(bytes(label('ñ')))).rejects.toThrow(/not UTF-8[^]*--encoding/);
  await expect(textOf(bytes(label('\x93 ')), 'shift_jis')).rejects.toThrow('not Shift_JIS');
  const wronglyDeclared = bytes(`<?xml version="1.0" encoding="utf-8"?>${label('ñ')}`);
  await expect(textOf(wronglyDeclared, 'latin1')).rejects.toThrow('which the file says that it is');
  await expect(parse(label('a'), { encoding: 'ansi' })).rejects.toThrow('no encoding named "ansi"');
});

test('the option serves the scene, its dictionaries and its data', async () => {
  const { path, run } = workspace({
    'a.xaml': bytes(`<TextBlock ${NAMESPACES} Text="{StaticResource grün}" Tag="{Binding größe}" />`),
    'b.xaml': bytes(
      `<ResourceDictionary ${NAMESPACES}><x:String x:Key="grün">\x80</x:String></ResourceDictionary>`,
    ),
    'a.json': bytes('{ "größe": 1 }'),
  });
  const scene = await load(path('a.xaml'), { resources: path('b.xaml'), encoding: 'windows-1252' });
  expect(scene.root.text).toBe('€');
  const { status, stderr } = await run('render a.xaml --resources b.xaml --data a.json --encoding cp1252');
  expect([status, stderr]).toEqual([0, expect.not.stringContaining('warning')]);
  expect((await run('render a.xaml --encoding ebcdic')).status).toBe(2);
});

test('view reads and saves in the named code page, and refuses to start without it', async () => {
  const { url, path, run } = await startView(
    { 'a.xaml': bytes(label('\xc4')) },
    'a.xaml',
    '--encoding',
    'cp1251',
  );
  const { text, version } = await (await fetch(`${url}file`)).json();
  expect(text).toBe(label('Д'));
  await fetch(`${url}file`, { method: 'PUT', headers: { 'if-match': version }, body: label('Дом') });
  expect(readFileSync(path('a.xaml'))).toEqual(bytes(label('\xc4\xee\xec')));
  expect(await run('view a.xaml')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--encoding'),
  });
});

test('readModel takes the option too', async () => {
  const obj = bytes('o \xc4\xee\xec\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
  const scene = await readModel(obj, { file: 'a.obj', files: {}, encoding: 'cp1251' });
  expect(scene.findName('Дом').name).toBe('Дом');
});
