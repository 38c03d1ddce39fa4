// The tests start the command with no shell, so wildcards arrive unexpanded, as on Windows.
import { expect, test } from 'vitest';
import { NAMESPACES, squareScene, workspace } from '../support/workspace.js';

const scenes = (...names) => Object.fromEntries(names.map((name) => [name, squareScene()]));

test.each([
  ['*.xaml', ['B.png', 'a.png']],
  ['?.xaml in(x86)/*', ['B.png', '[c].png', 'a.png']],
  ['in(x86)/[c]*.xaml', ['[c].png']],
  ['*/*.xaml', ['[c].png']],
  ['**/d.xaml', ['d.png']],
  ['in(x86)/../a.*', ['a.png']],
])('render %s draws each file that matches', async (pattern, pictures) => {
  const { run, list } = workspace(
    scenes('a.xaml', 'B.XAML', '.hidden.xaml', 'in(x86)/[c].xaml', 'x/y/d.xaml'),
  );
  expect(await run(`render ${pattern} --size 4x4 -o out`)).toMatchObject({ status: 0, stderr: '' });
  expect(list('out')).toEqual(pictures);
});

test('a full path may have a wildcard, and one that matches nothing is an absent file', async () => {
  const { run, path } = workspace(scenes('a.xaml', 'b.xaml'));
  expect((await run(['check', path('*.xaml')])).stderr).toContain('in 2 files');
  expect(await run('render *.obj')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('cannot read *.obj'),
  });
});

test('a command with one input takes one match, and refuses several', async () => {
  const { run } = workspace(scenes('a.xaml', 'b.xaml'));
  expect((await run('convert a* -o out.stl')).status).toBe(0);
  expect(await run('convert *.xaml -o out.stl')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('*.xaml matches 2 files, but convert takes one'),
  });
});

test("a map's sources and --resources are expanded too", async () => {
  const { run } = workspace({
    'a.wkt': 'POLYGON((0 0, 1 0, 1 1, 0 0))',
    'a.xaml': squareScene({ brush: '<SolidColorBrush Color="{StaticResource tint}" />' }),
    'themes/red.xaml': `<ResourceDictionary ${NAMESPACES}><Color x:Key="tint">Red</Color></ResourceDictionary>`,
  });
  expect((await run('map *.wkt --format stl')).status).toBe(0);
  expect((await run('render a.xaml --size 4x4 --resources themes/*.xaml')).status).toBe(0);
});
